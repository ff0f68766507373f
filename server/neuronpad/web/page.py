"""The page, and what it opens on."""

from functools import cache
from typing import Any

from flask import Blueprint, Response, render_template, request
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.assets import modules_behind
from neuronpad.engine.graph import layer_sizes
from neuronpad.loading import EXAMPLES, LESSONS, open_example
from neuronpad.web.library_api import opened
from neuronpad.web.messages import LARGE_WIRES, offered, remember, reply
from neuronpad.web.site import HOST, site, visitor

blueprint = Blueprint("page", __name__)

FIRST_EXAMPLE = "xor"


@blueprint.get("/")
def editor() -> str:
    return render_template("editor.html", assets="static", modules=modules_behind("main.js"))


@blueprint.get("/api/site")
def about() -> Response:
    url = site().public_url
    return reply(
        {"limits": visitor().limits, "private": visitor() != HOST, "url": url and url.geturl()}
    )


@blueprint.get("/api/start")
def start() -> Response:
    """The network that a reloaded tab had, else the served file, else the latest, else XOR."""
    wanted = request.args.get("id")
    latest = visitor().networks.latest_id(preferred=wanted)
    served = site().start_network
    if latest and (latest == wanted or not served):
        return reply(opened(visitor().networks.read(latest)))
    return reply(offered(remember(served or open_example(FIRST_EXAMPLE))))


@blueprint.get("/api/examples")
def examples() -> Response:
    return reply(_gallery())


@blueprint.get("/api/examples/<name>")
def example(name: str) -> Response:
    return reply(offered(remember(open_example(name))))


@cache
def _gallery() -> list[dict[str, Any]]:
    """A large example is listed without its neurons, and fetched when it is chosen."""
    listed = []
    for name in EXAMPLES + LESSONS:
        network = open_example(name)
        entry = {"id": name, "network": network, "layers": layer_sizes(network)}
        if network.wire_count >= LARGE_WIRES:
            entry["network"] = replace(network, inputs=[], neurons=[], outputs=UNSET, cases=UNSET)
        listed.append(entry)
    return listed
