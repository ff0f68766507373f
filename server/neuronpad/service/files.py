"""Reading and writing networks as files."""

from functools import partial

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.formats import targets
from neuronpad.formats.deck import map_networks
from neuronpad.formats.network_file import network_schema
from neuronpad.formats.side_files import Uploads
from neuronpad.loading import read_any
from neuronpad.service.context import Context
from neuronpad.service.documents import serialise_document
from neuronpad.service.messages import NetworkRequest, Reply, Request, resolve
from neuronpad.service.privacy import shareable
from neuronpad.service.tables import with_table_stored


class ReadFileRequest(Request, kw_only=True):
    file: bytes
    name: str = ""
    beside: dict[str, bytes] = msgspec.field(default_factory=dict)  # a model's other files, by name


class ExportRequest(NetworkRequest, kw_only=True):
    format: targets.Target
    with_data: bool = False


def read_file(context: Context, request: ReadFileRequest) -> Reply:
    """Checks a file's bytes, so that the page and the commands share one reader."""
    document = read_any(request.name, request.file, Uploads(request.beside), context.limits)
    return serialise_document(context, map_networks(document, partial(with_table_stored, context)))


def export(context: Context, request: ExportRequest) -> Reply:
    """Only a network file can hold the user's data."""
    network = resolve(context, request, computing=False).network
    if request.format != "json":  # a model or a program is of the network, not of its exercise
        network = replace(network, role=UNSET, start=UNSET)
    with_data = request.with_data and request.format == "json"
    return {
        "file": targets.export(shareable(context, network, with_data=with_data), request.format)
    }


def schema(context: Context, request: Request) -> Reply:
    return network_schema()
