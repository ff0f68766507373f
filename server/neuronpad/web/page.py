"""The page, and what it opens on."""

from flask import Blueprint, Response, render_template, request

from neuronpad.formats.sources import EXAMPLES, LESSONS, open_example
from neuronpad.web.assets import modules_behind
from neuronpad.web.library_api import opened
from neuronpad.web.messages import offered, remember, reply
from neuronpad.web.site import HOST, site, visitor

blueprint = Blueprint("page", __name__)

FIRST_EXAMPLE = "xor"


@blueprint.get("/")
def editor() -> str:
    return render_template("editor.html", modules=modules_behind("main.js"))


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
    return reply([{"id": name, "network": open_example(name)} for name in EXAMPLES + LESSONS])
