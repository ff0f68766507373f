"""All of an owner's networks, with their data, as one zip file."""

import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import IO

from neuronpad.engine.errors import NotFoundError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.engine.network import Network
from neuronpad.formats.network_file import write_network
from neuronpad.service.context import EditorContext
from neuronpad.service.messages import Request
from neuronpad.service.privacy import with_table_inside


def download_all(context: EditorContext, request: Request) -> IO[bytes]:
    """The caller closes the file."""
    file = tempfile.SpooledTemporaryFile(64 * MEGABYTE)  # noqa: SIM115
    uses: Counter[str] = Counter()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for network in context.networks.all():
            stem = "-".join(re.findall(r"\w+", (network.name or "").lower()))[:60] or "network"
            uses[stem] += 1
            number = f" ({uses[stem]})" if uses[stem] > 1 else ""
            for suffix, content in _files_of(context, network):
                archive.writestr(stem + number + suffix, content)
    file.seek(0)
    return file


def _files_of(context: EditorContext, network: Network) -> Iterator[tuple[str, bytes]]:
    """A table goes beside its network where the two together would be too large to open."""
    try:
        whole = with_table_inside(context, network)
    except NotFoundError:  # the network came from another server, without it
        whole = network
    content = write_network(whole).encode()
    if whole is network or len(content) <= context.limits.file_bytes or not whole.data:
        yield ".json", content
        return
    yield ".json", write_network(network).encode()
    extension = re.sub(r"\W", "", PureWindowsPath(whole.data.name or "").suffix)[:8]
    yield f".table.{extension or 'csv'}", whole.data.file or b""
