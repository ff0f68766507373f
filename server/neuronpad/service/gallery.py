"""The examples and the course's lessons."""

import re
from functools import cache

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.engine.graph import layer_sizes
from neuronpad.engine.network import Network
from neuronpad.formats.deck import Deck, networks_of
from neuronpad.loading import EXAMPLES, LESSONS, example_decks, open_any_example, open_example
from neuronpad.service.context import Context
from neuronpad.service.documents import serialise_document
from neuronpad.service.messages import LARGE_WIRES, Reply, Request


class ExampleRequest(Request, kw_only=True):
    name: str


def examples(context: Context, request: Request) -> list[Reply]:
    return [_listing(name) for name in EXAMPLES + LESSONS + example_decks()]


def example(context: Context, request: ExampleRequest) -> Reply:
    return serialise_document(context, open_any_example(request.name))


def without_suggestions(notes: str) -> str:
    """An example's notes end with a paragraph of things to try, which need the editor."""
    for suggestion in _suggestions():
        notes = notes.replace(suggestion, "")
    return notes.strip()


@cache
def _suggestions() -> list[str]:
    """By sentence, so that they are still known in notes that the user has added to."""
    paragraphs = [(open_example(name).notes or "").partition("\n\n")[2] for name in EXAMPLES]
    return [one for text in paragraphs if text for one in re.split(r"(?<=[.?]) ", text)]


@cache
def _listing(name: str) -> Reply:
    """A large example is listed without its neurons, and fetched when it is chosen."""
    document = open_any_example(name)
    network = _cover(document) if isinstance(document, Deck) else document
    layers = layer_sizes(network)
    if network.wire_count >= LARGE_WIRES:
        network = replace(network, inputs=[], neurons=[], outputs=UNSET, cases=UNSET)
    pages = {"pages": len(document.pages)} if isinstance(document, Deck) else {}
    return {"id": name, "network": network, "layers": layers, **pages}


def _cover(deck: Deck) -> Network:
    """The deck's first network, under the deck's name."""
    first = networks_of(deck)[0].at_start()
    return replace(first, name=deck.name, notes=f"{len(deck.pages)} pages", task=UNSET, cases=UNSET)
