"""What My networks lists and searches, kept beside each network so that it need not be read."""

import json
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from neuronpad.engine.graph import layer_sizes
from neuronpad.engine.network import Network
from neuronpad.formats.deck import Deck, Document, networks_of

MAX_WORDS = 4_000
MAX_DECK_WORDS = 40_000
# A network up to this size is listed whole, so that the page can draw its thumbnail.
SMALL_BYTES = 12_000


def summarise(document: Document) -> dict[str, Any]:
    first = next(iter(networks_of(document)), None)
    layers = layer_sizes(first) if first else []
    is_deck = isinstance(document, Deck)
    words = " ".join(text for text in _texts(document) if text)
    return {
        "name": (document.name or "")[:200],
        "words": words[: MAX_DECK_WORDS if is_deck else MAX_WORDS].casefold(),
        "layers": json.dumps(layers if len(layers) <= 12 else layers[:11] + layers[-1:]),
        "pages": len(document.pages) if isinstance(document, Deck) else None,
        "cover": _if_small(first) if is_deck and first else None,
    }


def _texts(document: Document) -> list[str | UnsetType]:
    """What is likeliest to be searched for comes first."""
    if isinstance(document, Network):
        return [document.name, document.notes, *(node.label for node in document.nodes)]
    return [
        document.name,
        document.student.name if document.student else UNSET,
        *(page.title for page in document.pages),
        *(page.text for page in document.pages),
        *(text for network in networks_of(document) for text in _texts(network)),
    ]


def _if_small(network: Network) -> bytes | None:
    if network.wire_count > SMALL_BYTES:
        return None
    body = msgspec.json.encode(network)
    return body if len(body) <= SMALL_BYTES else None
