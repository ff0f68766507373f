"""Reading and running networks over HTTP."""

from pathlib import PureWindowsPath

from flask import Blueprint, Response, request
from msgspec import UNSET, UnsetType

from neuronpad.engine.network import Number
from neuronpad.formats.network_file import network_schema, read_network
from neuronpad.formats.targets import Target, export
from neuronpad.loading import missing_file, read_any
from neuronpad.service.results import TRACE_COST, outputs_json, trace_json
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

blueprint = Blueprint("engine", __name__, url_prefix="/api")


class ForwardRequest(WithNetwork, kw_only=True):
    rows: list[list[Number]] | UnsetType = UNSET
    trace: bool = False


class ExportRequest(WithNetwork, kw_only=True):
    format: Target
    with_data: bool = False


@blueprint.post("/forward")
def forward() -> Response:
    body = read_body(ForwardRequest)
    known = network_of(body)
    compiled = known.compiled
    rows = [compiled.values.tolist()] if body.rows is UNSET else body.rows
    check_rows(compiled, len(rows), TRACE_COST if body.trace else 1)
    answer = trace_json(compiled, rows) if body.trace else outputs_json(compiled, rows)
    return reply(answer | {"base": known.hash} if known.hash else answer)


@blueprint.post("/read")
def read() -> Response:
    """Checks a file's bytes, so that the page and the commands share one reader."""
    limits = visitor().limits
    if request.mimetype != "multipart/form-data":
        return reply(offered(remember(stowed(read_network(request.get_data(cache=False), limits)))))

    file = request.files["file"]
    others = {each.filename: each.read() for each in request.files.getlist("beside")}

    def side_file(location: str) -> bytes:
        """Only ever from the upload. A lone second file will do under any name."""
        name = PureWindowsPath(location).name
        if name not in others and len(others) != 1:
            raise missing_file(location)
        data: bytes = others[name if name in others else next(iter(others))]
        return data

    return reply(offered(remember(read_any(file.filename or "", file.read(), side_file, limits))))


@blueprint.post("/export")
def export_network() -> Response:
    body = read_body(ExportRequest)
    network = for_others(network_of(body, computing=False).network, with_data=body.with_data)
    return reply({"file": export(network, body.format)})


@blueprint.get("/schema")
def schema() -> Response:
    return reply(network_schema())
