"""Links, and the page that plays by itself."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.rows import case_row, case_rows
from neuronpad.formats import link
from neuronpad.formats.standalone import standalone_page
from neuronpad.formats.view import SharedView
from neuronpad.service.context import Context, EditorContext
from neuronpad.service.gallery import without_suggestions
from neuronpad.service.markup import recorded_markup
from neuronpad.service.messages import (
    NetworkRequest,
    Reply,
    Request,
    check_rows,
    checked_saved_rows,
    max_rows,
    remember,
    resolve,
    serialise,
)
from neuronpad.service.privacy import shareable
from neuronpad.service.results import TRACE_COST, partial_trace_json, trace_json
from neuronpad.service.tables import with_table_stored

# Longer links are cut short by some mail and chat programs.
MAX_FRAGMENT_LENGTH = 4_000
SHORT_PREFIX = "s="
# With this few switches every setting is recorded, so that a reader can flip them.
MAX_SWITCHES = 6
MAX_SWITCHES_OVER_TICKS = 8  # a switch counts once for each tick
MAX_RECORDED_SIGNALS = 50_000  # beyond this, the switches stay as they are in further cases


class ShareRequest(NetworkRequest, kw_only=True):
    view: SharedView = msgspec.field(default_factory=SharedView)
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
    recording: Reply = {"network": network, "view": request.view}
    recording["markup"] = recorded_markup([network.task, network.notes])
    if compiled.is_recurrent or network.sequence or any(c.ticks for c in network.cases or []):
        recording["sequences"] = _record_sequences(context, compiled)
    else:
        rows = _rows_to_record(context, compiled)
        recording |= {"inputs": rows} | trace_json(compiled, rows)
    return {"html": standalone_page(network.name or "A neural network", recording)}


def _record_sequences(context: Context, compiled: CompiledNetwork) -> list[Reply]:
    """The saved sequence and each case; and if they are few, every setting of the switches."""
    network = compiled.network
    ticks = sum(len(case.all_ticks) for case in network.cases or [])
    check_rows(context, compiled, ticks, TRACE_COST)
    saved = checked_saved_rows(context, network)
    starts = [saved, *(case_rows(case, network.inputs) for case in network.cases or [])]
    limit = max_rows(context, compiled, TRACE_COST)
    recorded = {str(saved): {"inputs": saved} | partial_trace_json(compiled, saved, limit)}
    signals = 0
    settings = (rows for start in starts for rows in _settings(compiled, start))
    for place, rows in enumerate(itertools.chain(starts, settings)):
        if str(rows) in recorded:
            continue
        signals += len(rows) * compiled.slot_count
        if place >= len(starts) and signals > MAX_RECORDED_SIGNALS:
            break
        with suppress(NeuronpadError):  # one that overflows at once has nothing to show
            recorded[str(rows)] = {"inputs": rows} | partial_trace_json(compiled, rows, limit)
    return list(recorded.values())


def _settings(compiled: CompiledNetwork, start: list[list[float]]) -> Iterator[list[list[float]]]:
    """Some rows with their switches set in every way, unless there are too many."""
    inputs = compiled.network.inputs
    slots = [compiled.slots[i.id].start for i in inputs if i.switch and not i.shape]
    switches = list(itertools.product(range(len(start)), slots))
    if len(switches) > (MAX_SWITCHES if len(start) == 1 else MAX_SWITCHES_OVER_TICKS):
        return
    for setting in itertools.product([0.0, 1.0], repeat=len(switches)):
        rows = [row.copy() for row in start]
        for (tick, slot), value in zip(switches, setting, strict=True):
            rows[tick][slot] = value
        yield rows


def _rows_to_record(context: Context, compiled: CompiledNetwork) -> list[list[float]]:
    """The current inputs and each case; and from each of those, every setting of the switches."""
    network = compiled.network
    starts = [compiled.values.tolist(), *(case_row(c, network.inputs) for c in network.cases or [])]
    check_rows(context, compiled, len(starts), TRACE_COST)
    rows = dict.fromkeys(map(tuple, starts))
    for start in starts:
        rows |= dict.fromkeys(tuple(row) for [row] in _settings(compiled, [start]))
        if len(rows) * compiled.slot_count > MAX_RECORDED_SIGNALS:
            break
    return list(map(list, rows))
