"""The examples and the course's lessons."""

import re
from functools import cache

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.engine.graph import layer_sizes
from neuronpad.loading import EXAMPLES, LESSONS, open_example
from neuronpad.service.context import Context
from neuronpad.service.messages import LARGE_WIRES, Reply, Request, remember, serialise


class ExampleRequest(Request, kw_only=True):
    name: str


def examples(context: Context, request: Request) -> list[Reply]:
    return [_listing(name) for name in EXAMPLES + LESSONS]


def example(context: Context, request: ExampleRequest) -> Reply:
    return serialise(remember(context, open_example(request.name)))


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
    network = open_example(name)
    layers = layer_sizes(network)
    if network.wire_count >= LARGE_WIRES:
        network = replace(network, inputs=[], neurons=[], outputs=UNSET, cases=UNSET)
    return {"id": name, "network": network, "layers": layers}
