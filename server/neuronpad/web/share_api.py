"""Links, and the page that plays by itself."""

import itertools

import msgspec
from flask import Blueprint, Response

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.rows import case_row
from neuronpad.formats import link
from neuronpad.formats.standalone import standalone_page
from neuronpad.service.results import TRACE_COST, trace_json
from neuronpad.web.data import for_others, stowed
from neuronpad.web.messages import (
    WithNetwork,
    check_rows,
    network_of,
    offered,
    read_body,
    remember,
    reply,
)
from neuronpad.web.site import visitor

blueprint = Blueprint("share", __name__, url_prefix="/api")

# Longer links are cut short by some mail and chat programs.
MAX_FRAGMENT_LENGTH = 4_000
SHORT_PREFIX = "s="
# With this few switches every setting is recorded, so that a reader can flip them.
MAX_SWITCHES = 6


class ShareRequest(WithNetwork, kw_only=True):
    view: link.View = msgspec.field(default_factory=link.View)
    with_data: bool = False


class ReadRequest(msgspec.Struct, forbid_unknown_fields=True):
    fragment: str


@blueprint.post("/links")
def make_link() -> Response:
    body = read_body(ShareRequest)
    network = for_others(network_of(body, computing=False).network, with_data=body.with_data)
    packed = link.pack(network, body.view)
    if len(packed) <= link.MAX_BYTES:
        fragment = link.to_fragment(packed)
        if len(fragment) <= MAX_FRAGMENT_LENGTH:
            return reply({"fragment": fragment, "token": None})
    token = visitor().shares.create(network.name or "", packed)
    return reply({"fragment": SHORT_PREFIX + token, "token": token})


@blueprint.post("/links/read")
def read_link() -> Response:
    fragment = read_body(ReadRequest).fragment
    if fragment.startswith(SHORT_PREFIX):
        network, view = link.unpack(visitor().shares.read(fragment.removeprefix(SHORT_PREFIX)[:32]))
    else:
        network, view = link.read_fragment(fragment, visitor().limits)
    return reply({**offered(remember(stowed(network))), "view": view})


@blueprint.get("/links")
def list_links() -> Response:
    return reply(visitor().shares.all())


@blueprint.delete("/links/<token>")
def withdraw(token: str) -> Response:
    visitor().shares.withdraw(token)
    return reply({})


@blueprint.post("/page")
def make_page() -> Response:
    body = read_body(ShareRequest)
    network = for_others(network_of(body, computing=False).network, with_data=False)
    compiled = CompiledNetwork(network)
    check_rows(compiled, len(network.cases or []) + 1, TRACE_COST)
    rows = [
        compiled.values.tolist(),
        *(case_row(case, network.inputs) for case in network.cases or []),
    ]
    if len(network.inputs) <= MAX_SWITCHES and all(input_.switch for input_ in network.inputs):
        rows += map(list, itertools.product([0.0, 1.0], repeat=len(network.inputs)))
    recording = {
        "network": network,
        "view": body.view,
        "inputs": rows,
        **trace_json(compiled, rows),
    }
    return reply({"html": standalone_page(network.name or "A neural network", recording)})
