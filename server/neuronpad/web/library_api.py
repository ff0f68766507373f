"""My networks, over HTTP."""

import re
import tempfile
import zipfile
from collections import Counter
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, request, send_file
from msgspec import Meta

from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.engine.network import Network
from neuronpad.formats.network_file import write_network
from neuronpad.storage.database import StorageError
from neuronpad.storage.networks import PAGE, Origin, Stored
from neuronpad.web.data import for_others
from neuronpad.web.messages import WithNetwork, network_of, offered, read_body, remember, reply
from neuronpad.web.site import site, visitor

blueprint = Blueprint("library", __name__, url_prefix="/api")

Count = Annotated[int, Meta(ge=0, le=2**53)]
MAX_COUNT = 2**53


class SaveRequest(WithNetwork, kw_only=True):
    writer: Annotated[str, Meta(min_length=1, max_length=64)]
    sequence: Count
    revision: Count


class RenameRequest(msgspec.Struct, forbid_unknown_fields=True):
    name: str


def opened(stored: Stored) -> dict[str, Any]:
    known = site().cache.get(stored.hash) or remember(stored.network(), stored.hash)
    return {"id": stored.id, "revision": stored.revision, **offered(known)}


@blueprint.get("/networks")
def search() -> Response:
    found = visitor().networks.search(
        request.args.get("search", ""),
        deleted="deleted" in request.args,
        skip=min(max(request.args.get("skip", 0, type=int), 0), MAX_COUNT),
    )
    return reply({"networks": found, "more": len(found) == PAGE})


@blueprint.put("/networks/<id_>")
def save(id_: str) -> Response:
    if not re.fullmatch(r"[\w-]{1,64}", id_, re.ASCII):
        raise NeuronpadError("An id is up to 64 letters, digits, hyphens and underscores.")
    body = read_body(SaveRequest)
    known = network_of(body, computing=False)
    network = known.network
    stored = visitor().networks.save(
        id_, network, Origin(body.writer, body.sequence, body.revision)
    )
    # A save that had landed before has no body, and its hash may be that of a later one.
    base = remember(network, stored.hash, like=known).hash if stored.body else None
    return reply({"id": stored.id, "revision": stored.revision, "base": base})


@blueprint.get("/networks/<id_>")
@blueprint.get(f"/networks/<id_>/revisions/<int(max={MAX_COUNT}):revision>")
def read(id_: str, revision: int | None = None) -> Response:
    return reply(opened(visitor().networks.read(id_, revision)))


@blueprint.post("/networks/<id_>/open")
def open_network(id_: str) -> Response:
    with suppress(StorageError):  # a full disk must not keep anyone from their work
        visitor().networks.mark_opened(id_)
    return read(id_)


@blueprint.get("/networks/<id_>/revisions")
def revisions(id_: str) -> Response:
    return reply(visitor().networks.revisions(id_))


@blueprint.post("/networks/<id_>/rename")
def rename(id_: str) -> Response:
    return reply({"id": visitor().networks.rename(id_, read_body(RenameRequest).name.strip()).id})


@blueprint.post("/networks/<id_>/duplicate")
def duplicate(id_: str) -> Response:
    return reply({"id": visitor().networks.duplicate(id_).id})


@blueprint.post("/networks/<id_>/<any(delete, restore, purge):change>")
def move(id_: str, change: str) -> Response:
    networks = visitor().networks
    {"delete": networks.delete, "restore": networks.restore, "purge": networks.purge}[change](id_)
    return reply({})


def _whole(network: Network) -> Network:
    """This is the owner's backup, so the data goes too wherever a file can hold it."""
    try:
        return for_others(network, with_data=True)
    except NeuronpadError:
        return network


@blueprint.get("/networks.zip")
def download_all() -> Response:
    file = tempfile.SpooledTemporaryFile(64 * MEGABYTE)  # noqa: SIM115 (the response closes it)
    uses: Counter[str] = Counter()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for network in visitor().networks.all():
            stem = "-".join(re.findall(r"\w+", (network.name or "").lower()))[:60] or "network"
            uses[stem] += 1
            number = f" ({uses[stem]})" if uses[stem] > 1 else ""
            archive.writestr(f"{stem}{number}.json", write_network(_whole(network)))
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name="my-networks.zip")
