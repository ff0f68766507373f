"""A deck: a talk or a worksheet, as pages. These classes are also the deck file's schema."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Id, Network, Number
from neuronpad.formats.view import View

FORMAT = "neuronpad-deck"
MAX_PAGES = 200
MAX_QUESTIONS = 100
DEFAULT_POINTS = 1.0
NOT_ONE_NETWORK = "This is a deck of pages, where one network is needed."


class Question(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Asks for one of a neuron's numbers, at the network's saved inputs."""

    neuron: Id
    ask: Literal["sum", "output"]


class Student(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whose work it is."""

    name: str | UnsetType = UNSET
    id: str | UnsetType = UNSET


class Page(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Some text, and a network as it is to be shown."""

    id: Id
    title: str | UnsetType = UNSET
    text: str | UnsetType = UNSET  # Markdown with TeX
    points: Annotated[float, Meta(ge=0, le=1e6)] | UnsetType = UNSET
    network: Network | UnsetType = UNSET
    view: View | UnsetType = UNSET
    hide: list[Literal["tools", "sentence", "answers"]] | UnsetType = UNSET
    training: bool | UnsetType = UNSET  # False forbids it
    questions: Annotated[list[Question], Meta(max_length=MAX_QUESTIONS)] | UnsetType = UNSET
    answers: list[Number | None] | UnsetType = UNSET  # the student's, question by question

    @property
    def is_exercise(self) -> bool:
        return self.network is not UNSET and self.network.task is not UNSET

    @property
    def is_marked(self) -> bool:
        return self.is_exercise or bool(self.questions)

    @property
    def worth(self) -> float:
        if not self.is_marked:
            return 0.0
        return DEFAULT_POINTS if self.points is UNSET else self.points


class Deck(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A Neuronpad deck: a talk, a course or a worksheet."""

    format: Literal["neuronpad-deck"]
    version: Literal[1]
    name: str | UnsetType = UNSET
    role: Literal["author", "student"] | UnsetType = UNSET  # whose copy it is; never shared
    student: Student | UnsetType = UNSET
    pages: Annotated[list[Page], Meta(min_length=1, max_length=MAX_PAGES)]

    @property
    def wire_count(self) -> int:
        return sum(network.wire_count for network in networks_of(self))


# Whatever is saved, listed and shared as one thing.
Document = Network | Deck
D = TypeVar("D", bound=Document)


def one_network(document: Document) -> Network:
    if isinstance(document, Deck):
        raise NeuronpadError(NOT_ONE_NETWORK)
    return document


def networks_of(document: Document) -> list[Network]:
    if isinstance(document, Network):
        return [document]
    return [page.network for page in document.pages if page.network is not UNSET]


def map_networks(document: D, change: Callable[[Network], Network]) -> D:
    if isinstance(document, Network):
        return cast("D", change(document))
    deck = cast("Deck", document)
    pages = []
    for number, page in enumerate(deck.pages, start=1):
        with naming_page(number, page.id):
            pages.append(replace(page, network=page.network and change(page.network)))
    return cast("D", replace(deck, pages=pages))


@contextmanager
def naming_page(number: int, id_: object) -> Iterator[None]:
    """Says in an error which page it is about."""
    try:
        yield
    except NeuronpadError as error:
        name = f" ({quote(id_)})" if id_ and isinstance(id_, str) else ""
        raise type(error)(f"Page {number}{name}: {error}") from None
