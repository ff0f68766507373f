"""Reads the document back out of a page that plays by itself, which a student may hand in."""

from codecs import BOM_UTF8

from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.formats.deck import Document
from neuronpad.formats.deck_file import document_from_json, read_document
from neuronpad.formats.strict_json import parse_json

OPENING = b'<script type="application/json" id="recording">'


def read_file_or_page(data: bytes, limits: Limits) -> Document:
    limits.check_bytes(len(data))
    if not data[:100].removeprefix(BOM_UTF8).lstrip().lower().startswith(b"<!doctype html"):
        return read_document(data, limits)
    text, closing, _ = data.partition(OPENING)[2].partition(b"</script>")
    if not closing:
        raise NeuronpadError("This web page holds no Neuronpad network, or it is cut short.")
    recording = parse_json(text, limits)
    network = recording.get("network") if isinstance(recording, dict) else None
    return document_from_json(network, limits)
