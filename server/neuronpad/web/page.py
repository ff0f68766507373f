"""The page, and the networks that it can open with."""

import msgspec
from flask import Blueprint, Response, current_app, render_template

from neuronpad.formats.network_file import write_network
from neuronpad.formats.sources import EXAMPLES, open_example

blueprint = Blueprint("page", __name__)

FIRST_EXAMPLE = "xor"


@blueprint.get("/")
def editor() -> str:
    return render_template("editor.html")


@blueprint.get("/api/start")
def start() -> Response:
    network = current_app.config["START_NETWORK"] or open_example(FIRST_EXAMPLE)
    return Response(write_network(network), mimetype="application/json")


@blueprint.get("/api/examples")
def examples() -> Response:
    return Response(
        msgspec.json.encode([{"id": name, "network": open_example(name)} for name in EXAMPLES]),
        mimetype="application/json",
    )
