"""Reading and running networks over HTTP."""

from flask import Blueprint, Response, request
from msgspec import UNSET, UnsetType

from neuronpad.core.network import Number
from neuronpad.formats.network_file import network_schema, read_network
from neuronpad.formats.results import TRACE_COST, outputs_json, trace_json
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


@blueprint.post("/forward")
def forward() -> Response:
    body = read_body(ForwardRequest)
    known = network_of(body)
    engine = known.engine
    rows = [engine.values.tolist()] if body.rows is UNSET else body.rows
    check_rows(engine, len(rows), TRACE_COST if body.trace else 1)
    answer = trace_json(engine, rows) if body.trace else outputs_json(engine, rows)
    return reply(answer | {"base": known.hash} if known.hash else answer)


@blueprint.post("/read")
def read() -> Response:
    """Checks a file's bytes, so that the page and the commands share one reader."""
    return reply(offered(remember(read_network(request.get_data(cache=False), visitor().limits))))


@blueprint.get("/schema")
def schema() -> Response:
    return reply(network_schema())
