"""Reading and writing networks as files."""

from pathlib import PureWindowsPath

import msgspec

from neuronpad.formats import targets
from neuronpad.formats.network_file import network_schema
from neuronpad.loading import missing_file, read_any
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, Request, remember, resolve, serialise
from neuronpad.service.privacy import shareable
from neuronpad.service.tables import with_table_stored


class ReadRequest(Request, kw_only=True):
    file: bytes
    name: str = ""
    beside: dict[str, bytes] = msgspec.field(default_factory=dict)  # a model's other files, by name


class ExportRequest(NetworkRequest, kw_only=True):
    format: targets.Target
    with_data: bool = False


def read_file(context: Context, request: ReadRequest) -> Reply:
    """Checks a file's bytes, so that the page and the commands share one reader."""
    others = request.beside

    def side_file(location: str) -> bytes:
        """Only ever from the request. A lone second file will do under any name."""
        name = PureWindowsPath(location).name
        if name not in others and len(others) != 1:
            raise missing_file(location)
        return others[name if name in others else next(iter(others))]

    network = read_any(request.name, request.file, side_file, context.limits)
    return serialise(remember(context, with_table_stored(context, network)))


def export(context: Context, request: ExportRequest) -> Reply:
    """Only a network file can hold the user's data."""
    network = resolve(context, request, computing=False).network
    with_data = request.with_data and request.format == "json"
    return {
        "file": targets.export(shareable(context, network, with_data=with_data), request.format)
    }


def schema(context: Context, request: Request) -> Reply:
    return network_schema()
