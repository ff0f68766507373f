"""Reads the document back out of a page that plays by itself, which a student may hand in."""

from codecs import BOM_UTF8
from typing import Any

from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.formats.deck import Document
from neuronpad.formats.deck_file import document_from_json, parse_document, read_document
from neuronpad.formats.strict_json import parse_json

OPENING = b'<script type="application/json" id="recording">'


def read_file_or_page(data: bytes, limits: Limits) -> Document:
    if not _is_page(data):
        return read_document(data, limits)
    return document_from_json(parse_file_or_page(data, limits), limits)


def parse_file_or_page(data: bytes, limits: Limits) -> Any:
    """The document as JSON, not yet checked."""
    limits.check_bytes(len(data))
    if not _is_page(data):
        return parse_document(data, limits)
    text, closing, _ = data.partition(OPENING)[2].partition(b"</script>")
    if not closing:
        raise NeuronpadError("This web page holds no Neuronpad network, or it is cut short.")
    recording = parse_json(text, limits)
    return recording.get("network") if isinstance(recording, dict) else None


def _is_page(data: bytes) -> bool:
    return data[:100].removeprefix(BOM_UTF8).lstrip().lower().startswith(b"<!doctype html")
