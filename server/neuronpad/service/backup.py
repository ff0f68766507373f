"""All of an owner's networks and decks, with their data, as one zip file."""

import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import PureWindowsPath
from typing import IO

from neuronpad.engine.errors import NotFoundError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.engine.network import Network
from neuronpad.formats.deck import Deck, Document, map_networks, networks_of
from neuronpad.formats.deck_file import write_document
from neuronpad.service.context import EditorContext
from neuronpad.service.messages import Request
from neuronpad.service.privacy import with_table_inside


def download_all(context: EditorContext, request: Request) -> IO[bytes]:
    """The caller closes the file."""
    file = tempfile.SpooledTemporaryFile(64 * MEGABYTE)  # noqa: SIM115
    uses: Counter[str] = Counter()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for document in context.networks.all():
            nameless = "deck" if isinstance(document, Deck) else "network"
            stem = "-".join(re.findall(r"\w+", (document.name or "").lower()))[:60] or nameless
            uses[stem] += 1
            number = f" ({uses[stem]})" if uses[stem] > 1 else ""
            for suffix, content in _files_of(context, document):
                archive.writestr(stem + number + suffix, content)
    file.seek(0)
    return file


def _files_of(context: EditorContext, document: Document) -> Iterator[tuple[str, bytes]]:
    """Tables go beside a document where all together would be too large to open."""
    whole = map_networks(document, partial(_with_table_if_here, context))
    content = write_document(whole).encode()
    if len(content) <= context.limits.file_bytes:
        yield ".json", content
        return
    yield ".json", write_document(document).encode()
    tables = {
        saved.data.stored: full.data
        for saved, full in zip(networks_of(document), networks_of(whole), strict=True)
        if saved.data and saved.data.stored and full.data and full.data.file
    }
    for number, data in enumerate(tables.values(), start=1):
        extension = re.sub(r"\W", "", PureWindowsPath(data.name or "").suffix)[:8]
        yield f".table{number if number > 1 else ''}.{extension or 'csv'}", data.file or b""


def _with_table_if_here(context: EditorContext, network: Network) -> Network:
    try:
        return with_table_inside(context, network)
    except NotFoundError:  # the network came from another server, without it
        return network
