"""Running a network: forward passes, their working, decision maps and sensitivity."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field

from neuronpad.analysis import sensitivity
from neuronpad.analysis.explanation import Explanation, explain_rows
from neuronpad.analysis.maps import Axis, Map, Plane, draw_maps
from neuronpad.analysis.painting import ROWS_PER_PIXEL, Painting, paint_classes, paint_nodes
from neuronpad.engine import prediction
from neuronpad.engine.checks import check_state
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Network, Number, Numbers
from neuronpad.engine.parameters import Parameter
from neuronpad.engine.rows import as_rows
from neuronpad.engine.state import state_of
from neuronpad.engine.ties import bound_state
from neuronpad.service.context import Context
from neuronpad.service.messages import (
    NetworkRequest,
    Reply,
    Request,
    check_rows,
    checked_saved_rows,
    max_rows,
    resolve,
)
from neuronpad.service.results import TRACE_COST, outputs_json, partial_trace_json, trace_json

Ids = Annotated[list[str], Meta(max_length=300)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class RowsRequest(NetworkRequest, kw_only=True):
    rows: list[list[Number]] | UnsetType = UNSET  # by default the saved sequence or values


class ForwardRequest(RowsRequest, kw_only=True):
    trace: bool = False
    partial: bool = False  # with `trace`: a sequence that cannot be finished gives its first ticks


class StateRequest(NetworkRequest, kw_only=True):
    """Its rows are independent: a recurrent network's memory is held fixed."""

    state: dict[str, Numbers] = field(default_factory=dict)  # by default the initial one


class ProbeRequest(StateRequest, kw_only=True):
    rows: list[list[Number]]
    ids: Ids


class Picture(Request, kw_only=True):
    size: Annotated[int, Meta(ge=2, le=400)]
    ids: Ids
    # These ask for a PNG of each id, or with `classes` for one PNG of them all.
    colours: Annotated[list[Colour], Meta(min_length=2, max_length=16)] | None = None
    bounds: dict[str, tuple[Number, Number]] = field(default_factory=dict)  # of the full colours
    classes: bool = False


class MapsRequest(StateRequest, kw_only=True):
    row: list[Number]
    axes: tuple[tuple[str, Number, Number], tuple[str, Number, Number]]  # id, low, high
    # For each axis, the inputs that move with it, as a column's other categories do.
    slopes: tuple[dict[str, Number], dict[str, Number]] = ({}, {})
    pictures: Annotated[list[Picture], Meta(max_length=2)]


class Change(Request, kw_only=True):
    neuron: str
    by: Number
    source: str | None = None
    index: int = 0
    delayed: bool = False


class NudgeRequest(StateRequest, kw_only=True):
    row: list[Number]
    output: str
    changes: Annotated[list[Change], Meta(min_length=1, max_length=50)]
    steepness: Annotated[float, Meta(gt=0, le=1000)] = 1


def forward(context: Context, request: ForwardRequest) -> Reply:
    entry = resolve(context, request)
    compiled = entry.compile()
    rows = rows_of(context, request, compiled.network)
    if request.trace and request.partial:
        check_rows(context, compiled, 1, TRACE_COST)
        reply = partial_trace_json(compiled, rows, max_rows(context, compiled, TRACE_COST))
    else:
        check_rows(context, compiled, len(rows), TRACE_COST if request.trace else 1)
        reply = trace_json(compiled, rows) if request.trace else outputs_json(compiled, rows)
    return reply | {"base": entry.hash} if entry.hash else reply


def explain(context: Context, request: RowsRequest) -> list[Explanation]:
    compiled = resolve(context, request).compile()
    return list(explain_rows(compiled, rows_of(context, request, compiled.network)))


def probe(context: Context, request: ProbeRequest) -> Reply:
    compiled = _holding(context, request)
    check_rows(context, compiled, len(request.rows))
    outputs, fires = prediction.probe(compiled, request.rows, _neurons(compiled, request.ids))
    return {"outputs": outputs.tolist(), "fires": fires.tolist()}


def maps(context: Context, request: MapsRequest) -> Reply:
    compiled = _holding(context, request)
    inputs = compiled.network.inputs
    single = {input_.id for input_ in inputs if not input_.shape and input_.feature is UNSET}

    def slot_of(id_: str) -> int:
        if id_ not in single:
            raise NeuronpadError("Each axis must be an input with one value of its own.")
        return compiled.slots[id_].start

    across, up = (
        Axis(slot_of(id_), low, high, {slot_of(k): v for k, v in slopes.items() if k != id_})
        for (id_, low, high), slopes in zip(request.axes, request.slopes, strict=True)
    )
    rows = sum(each.size**2 * (ROWS_PER_PIXEL if each.colours else 1) for each in request.pictures)
    check_rows(context, compiled, rows)
    plane = Plane(as_rows([request.row], inputs)[0], across, up)
    return {"pictures": [_draw(compiled, plane, each) for each in request.pictures]}


def nudge(context: Context, request: NudgeRequest) -> sensitivity.Sensitivity:
    compiled = _holding(context, request)
    check_rows(context, compiled, sensitivity.SWEEP_POINTS)
    changes = {Parameter(c.neuron, c.source, c.index, c.delayed): c.by for c in request.changes}
    return sensitivity.nudge(compiled, request.row, request.output, changes, request.steepness)


def _holding(context: Context, request: StateRequest) -> CompiledNetwork:
    compiled = resolve(context, request).compile()
    check_state(request.state, compiled.delayed_sources)
    state = state_of(compiled.delayed_sources, request.state)
    return compiled.holding(bound_state(compiled, state) if request.state else state)


def _draw(compiled: CompiledNetwork, plane: Plane, picture: Picture) -> list[Map] | list[Painting]:
    size, colours = picture.size, picture.colours
    inputs = {input_.id for input_ in compiled.network.inputs if not input_.shape}
    _neurons(compiled, [id_ for id_ in picture.ids if picture.classes or id_ not in inputs])
    ids = list(dict.fromkeys(picture.ids))
    if not picture.classes and not (colours and ids):
        return draw_maps(compiled, plane, size, ids)
    if not colours or len(colours) != (len(ids) if picture.classes else 2):
        raise NeuronpadError("A picture takes two colours, or one for each of its classes.")
    if picture.classes:
        return [paint_classes(compiled, plane, size, ids, colours)]
    return paint_nodes(compiled, plane, size, ids, colours, picture.bounds)


def rows_of(context: Context, request: RowsRequest, network: Network) -> list[list[float]]:
    return checked_saved_rows(context, network) if request.rows is UNSET else request.rows


def _neurons(compiled: CompiledNetwork, ids: list[str]) -> list[str]:
    if unknown := set(ids) - {neuron.id for neuron in compiled.network.neurons}:
        raise NeuronpadError(f"No neuron has the id {quote(min(unknown))}.")
    return list(dict.fromkeys(ids))
