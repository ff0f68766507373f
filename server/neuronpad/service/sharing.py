"""Links, and the page that plays by itself."""

import itertools
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.rows import case_row
from neuronpad.formats import link
from neuronpad.formats.standalone import standalone_page
from neuronpad.service.context import Context, EditorContext
from neuronpad.service.gallery import without_suggestions
from neuronpad.service.messages import (
    NetworkRequest,
    Reply,
    Request,
    check_rows,
    remember,
    resolve,
    serialise,
)
from neuronpad.service.privacy import shareable
from neuronpad.service.results import TRACE_COST, trace_json
from neuronpad.service.tables import with_table_stored

# Longer links are cut short by some mail and chat programs.
MAX_FRAGMENT_LENGTH = 4_000
SHORT_PREFIX = "s="
# With this few switches every setting is recorded, so that a reader can flip them.
MAX_SWITCHES = 6
MAX_RECORDED_SIGNALS = 50_000  # beyond this, the switches stay as they are in further cases


class ShareRequest(NetworkRequest, kw_only=True):
    view: link.View = msgspec.field(default_factory=link.View)
    with_data: bool = False


class LinkRequest(ShareRequest, kw_only=True):
    store: bool = True  # if False, a network that needs a short link gets no link
    id: Annotated[str, Meta(max_length=64)] | None = None  # the network's, in My networks


class FragmentRequest(Request, kw_only=True):
    fragment: str


class TokenRequest(Request, kw_only=True):
    token: str


def make_link(context: EditorContext, request: LinkRequest) -> Reply:
    network = resolve(context, request, computing=False).network
    packed = link.pack(shareable(context, network, with_data=request.with_data), request.view)
    fragment = link.to_fragment(packed) if len(packed) <= link.MAX_BYTES else None
    token = None
    if fragment is None or len(fragment) > MAX_FRAGMENT_LENGTH:
        if request.store:
            token = context.shares.create(network.name or "", packed, request.id)
        fragment = token and SHORT_PREFIX + token
    tokens = context.shares.tokens_of(request.id) if request.id else []
    return {"fragment": fragment, "token": token, "tokens": tokens}


def read_link(context: EditorContext, request: FragmentRequest) -> Reply:
    if request.fragment.startswith(SHORT_PREFIX):
        token = request.fragment.removeprefix(SHORT_PREFIX)[:32]
        network, view = link.unpack(context.shares.read(token))
    else:
        network, view = link.read_fragment(request.fragment, context.limits)
    return {**serialise(remember(context, with_table_stored(context, network))), "view": view}


def list_links(context: EditorContext, request: Request) -> list[Reply]:
    return context.shares.all()


def withdraw_link(context: EditorContext, request: TokenRequest) -> Reply:
    context.shares.withdraw(request.token)
    return {}


def make_page(context: Context, request: ShareRequest) -> Reply:
    network = resolve(context, request, computing=False).network
    network = shareable(context, network, with_data=False)
    if network.notes:
        network = replace(network, notes=without_suggestions(network.notes))
    compiled = CompiledNetwork(network)
    rows = _rows_to_record(context, compiled)
    recording = {"network": network, "view": request.view, "inputs": rows}
    recording |= trace_json(compiled, rows)
    return {"html": standalone_page(network.name or "A neural network", recording)}


def _rows_to_record(context: Context, compiled: CompiledNetwork) -> list[list[float]]:
    """The current inputs and each case; and from each of those, every setting of the switches."""
    network = compiled.network
    starts = [compiled.values.tolist(), *(case_row(c, network.inputs) for c in network.cases or [])]
    check_rows(context, compiled, len(starts), TRACE_COST)
    rows = dict.fromkeys(map(tuple, starts))
    switches = [compiled.slots[i.id].start for i in network.inputs if i.switch and not i.shape]
    if len(switches) > MAX_SWITCHES:
        return list(map(list, rows))

    for start in starts:
        for setting in itertools.product([0.0, 1.0], repeat=len(switches)):
            row = start.copy()
            for slot, value in zip(switches, setting, strict=True):
                row[slot] = value
            rows[tuple(row)] = None
        if len(rows) * compiled.slot_count > MAX_RECORDED_SIGNALS:
            break
    return list(map(list, rows))
