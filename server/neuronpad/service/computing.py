"""Running a network: forward passes, their working, decision maps and sensitivity."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from neuronpad.analysis import sensitivity
from neuronpad.analysis.explanation import Explanation
from neuronpad.analysis.maps import Axis, draw_maps
from neuronpad.engine import prediction
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Number
from neuronpad.engine.parameters import Parameter
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, Request, check_rows, resolve
from neuronpad.service.results import TRACE_COST, outputs_json, trace_json

Ids = Annotated[list[str], Meta(max_length=300)]


class RowsRequest(NetworkRequest, kw_only=True):
    rows: list[list[Number]] | UnsetType = UNSET  # by default one, of the saved values


class ForwardRequest(RowsRequest, kw_only=True):
    trace: bool = False


class ProbeRequest(NetworkRequest, kw_only=True):
    rows: list[list[Number]]
    ids: Ids


class Picture(Request, kw_only=True):
    size: Annotated[int, Meta(ge=2, le=200)]
    ids: Ids


class MapsRequest(NetworkRequest, kw_only=True):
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


class NudgeRequest(NetworkRequest, kw_only=True):
    row: list[Number]
    output: str
    changes: Annotated[list[Change], Meta(min_length=1, max_length=50)]
    steepness: Annotated[float, Meta(gt=0, le=1000)] = 1


def forward(context: Context, request: ForwardRequest) -> Reply:
    entry = resolve(context, request)
    compiled = entry.compile()
    rows = _rows(request, compiled)
    check_rows(context, compiled, len(rows), TRACE_COST if request.trace else 1)
    reply = trace_json(compiled, rows) if request.trace else outputs_json(compiled, rows)
    return reply | {"base": entry.hash} if entry.hash else reply


def explain(context: Context, request: RowsRequest) -> list[Explanation]:
    compiled = resolve(context, request).compile()
    return [Explanation(compiled, list(map(float, row))) for row in _rows(request, compiled)]


def probe(context: Context, request: ProbeRequest) -> Reply:
    compiled = resolve(context, request).compile()
    check_rows(context, compiled, len(request.rows))
    outputs, fires = prediction.probe(compiled, request.rows, _neurons(compiled, request.ids))
    return {"outputs": outputs.tolist(), "fires": fires.tolist()}


def maps(context: Context, request: MapsRequest) -> Reply:
    compiled = resolve(context, request).compile()
    single = {input_.id for input_ in compiled.network.inputs if not input_.shape}

    def slot_of(id_: str) -> int:
        if id_ not in single:
            raise NeuronpadError("Each axis must be an input with one value.")
        return compiled.slots[id_].start

    across, up = (
        Axis(slot_of(id_), low, high, {slot_of(k): v for k, v in slopes.items() if k != id_})
        for (id_, low, high), slopes in zip(request.axes, request.slopes, strict=True)
    )
    check_rows(context, compiled, sum(picture.size**2 for picture in request.pictures))
    pictures = [
        draw_maps(compiled, request.row, (across, up), each.size, _neurons(compiled, each.ids))
        for each in request.pictures
    ]
    return {"pictures": pictures}


def nudge(context: Context, request: NudgeRequest) -> sensitivity.Sensitivity:
    compiled = resolve(context, request).compile()
    check_rows(context, compiled, sensitivity.SWEEP_POINTS)
    changes = {Parameter(c.neuron, c.source, c.index): c.by for c in request.changes}
    return sensitivity.nudge(compiled, request.row, request.output, changes, request.steepness)


def _rows(request: RowsRequest, compiled: CompiledNetwork) -> list[list[float]]:
    return [compiled.values.tolist()] if request.rows is UNSET else request.rows


def _neurons(compiled: CompiledNetwork, ids: list[str]) -> list[str]:
    if unknown := set(ids) - {neuron.id for neuron in compiled.network.neurons}:
        raise NeuronpadError(f"No neuron has the id {quote(min(unknown))}.")
    return list(dict.fromkeys(ids))
