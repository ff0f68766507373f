"""What the Explore and Check tabs ask of the engine."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response
from msgspec import Meta

from neuronpad.analysis.maps import Axis, draw_maps
from neuronpad.analysis.sensitivity import SWEEP_POINTS, nudge
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.network import Number
from neuronpad.engine.parameters import Parameter
from neuronpad.engine.prediction import probe
from neuronpad.exercises.marking import mark, refused, try_cases
from neuronpad.formats.network_file import read_network
from neuronpad.web.messages import WithNetwork, check_rows, network_of, read_body, reply
from neuronpad.web.site import visitor

blueprint = Blueprint("explore", __name__, url_prefix="/api")

Ids = Annotated[list[str], Meta(max_length=300)]


class ProbeRequest(WithNetwork, kw_only=True):
    rows: list[list[Number]]
    ids: Ids


class Picture(msgspec.Struct, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=2, le=200)]
    ids: Ids


class MapRequest(WithNetwork, kw_only=True):
    row: list[Number]
    axes: tuple[tuple[str, Number, Number], tuple[str, Number, Number]]  # id, low, high
    pictures: Annotated[list[Picture], Meta(max_length=2)]


class Change(msgspec.Struct, forbid_unknown_fields=True):
    neuron: str
    by: Number
    source: str | None = None
    index: int = 0


class NudgeRequest(WithNetwork, kw_only=True):
    row: list[Number]
    output: str
    changes: Annotated[list[Change], Meta(min_length=1, max_length=50)]
    steepness: Annotated[float, Meta(gt=0, le=1000)] = 1


class MarkRequest(WithNetwork, kw_only=True):
    file: bytes  # in base64, because it may be anything


@blueprint.post("/probe")
def probe_neurons() -> Response:
    body = read_body(ProbeRequest)
    compiled = network_of(body).compiled
    check_rows(compiled, len(body.rows))
    outputs, fires = probe(compiled, body.rows, _neurons(compiled, body.ids))
    return reply({"outputs": outputs.tolist(), "fires": fires.tolist()})


@blueprint.post("/maps")
def maps() -> Response:
    body = read_body(MapRequest)
    compiled = network_of(body).compiled
    plain = {input_.id for input_ in compiled.network.inputs if not input_.shape}
    if not plain.issuperset(id_ for id_, _, _ in body.axes):
        raise NeuronpadError("Each axis must be an input with one value.")
    across, up = (Axis(compiled.slots[id_].start, low, high) for id_, low, high in body.axes)
    check_rows(compiled, sum(picture.size**2 for picture in body.pictures))
    drawn = [
        draw_maps(compiled, body.row, (across, up), picture.size, _neurons(compiled, picture.ids))
        for picture in body.pictures
    ]
    return reply({"pictures": drawn})


@blueprint.post("/nudge")
def nudge_weights() -> Response:
    body = read_body(NudgeRequest)
    compiled = network_of(body).compiled
    check_rows(compiled, SWEEP_POINTS)
    changes = {Parameter(c.neuron, c.source, c.index): c.by for c in body.changes}
    return reply(nudge(compiled, body.row, body.output, changes, body.steepness))


@blueprint.post("/cases")
def cases() -> Response:
    known = network_of(read_body(WithNetwork))
    check_rows(known.compiled, len(known.network.cases or []))
    return reply({"outcomes": try_cases(known.network, known.compiled)})


@blueprint.post("/mark")
def mark_file() -> Response:
    body = read_body(MarkRequest)
    exercise, limits = network_of(body).network, visitor().limits
    try:
        submission = read_network(body.file, limits)
    except NeuronpadError as error:
        return reply(refused(exercise, str(error)))
    width = sum(input_.size for input_ in submission.inputs) + len(submission.neurons)
    if width * len(exercise.cases or []) > limits.signals:
        raise LimitError("The exercise has too many cases for a network of this size.")
    return reply(mark(exercise, submission))


def _neurons(compiled: CompiledNetwork, ids: list[str]) -> list[str]:
    if unknown := set(ids) - {neuron.id for neuron in compiled.network.neurons}:
        raise NeuronpadError(f"No neuron has the id {quote(min(unknown))}.")
    return list(dict.fromkeys(ids))
