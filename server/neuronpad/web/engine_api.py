"""Reading and running networks over HTTP. Nothing here keeps state."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from neuronpad.core.errors import LimitError
from neuronpad.core.feedforward import Feedforward
from neuronpad.core.network import Number
from neuronpad.formats.network_file import (
    network_from_json,
    network_schema,
    read_network,
    write_network,
)
from neuronpad.formats.results import outputs_json, trace_json
from neuronpad.formats.strict_json import convert, parse_json

blueprint = Blueprint("engine", __name__, url_prefix="/api")

# Rows × (inputs + neurons). A small request could otherwise ask for gigabytes of reply.
MOST_SIGNALS = 20_000_000
MOST_TRACED_SIGNALS = 1_000_000


class ForwardRequest(msgspec.Struct, forbid_unknown_fields=True):
    network: Any
    rows: list[list[Number]] | msgspec.UnsetType = msgspec.UNSET
    trace: bool = False


@blueprint.post("/forward")
def forward() -> dict[str, Any]:
    body = convert(parse_json(request.get_data()), ForwardRequest)
    engine = Feedforward(network_from_json(body.network))
    rows = [engine.values.tolist()] if body.rows is msgspec.UNSET else body.rows

    most_rows = (MOST_TRACED_SIGNALS if body.trace else MOST_SIGNALS) // (engine.slot_count + 1)
    if len(rows) > most_rows:
        raise LimitError(f"The limit for this network is {most_rows:,} rows in one request.")
    return trace_json(engine, rows) if body.trace else outputs_json(engine, rows)


@blueprint.post("/read")
def read() -> Response:
    """Checks a file's bytes, so that the page and the commands share one reader."""
    network = read_network(request.get_data())
    return Response(write_network(network), mimetype="application/json")


@blueprint.get("/schema")
def schema() -> dict[str, Any]:
    return network_schema()
