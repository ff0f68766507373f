"""The rules of a deck that its schema cannot state."""

from collections.abc import Container

from msgspec import UNSET

from neuronpad.engine.checks import check_network, first_repeat
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.formats.deck import MAX_PAGES, Deck, Document, Page, naming_page, networks_of


def check_document(document: Document, limits: Limits) -> None:
    if isinstance(document, Deck):
        check_deck(document, limits)
    else:
        check_network(document, limits)


def check_deck(deck: Deck, limits: Limits, checked: Container[str] = ()) -> None:
    """`checked` has the ids of the pages whose networks need no second look."""
    check_page_count(len(deck.pages))
    networks = networks_of(deck)
    limits.check_counts(
        wires=deck.wire_count,
        neurons=sum(len(network.neurons) for network in networks),
        inputs=sum(input_.size for network in networks for input_ in network.inputs),
        whole="deck",
    )
    if (id_ := first_repeat(page.id for page in deck.pages)) is not None:
        raise NeuronpadError(f"Two pages have the id {quote(id_)}; every id must be different.")
    for number, page in enumerate(deck.pages, start=1):
        with naming_page(number, page.id):
            if page.network is not UNSET and page.id not in checked:
                check_network(page.network, limits)
            _check_questions(page)


def check_page_count(count: int) -> None:
    if count == 0:
        raise NeuronpadError('The deck needs at least one page in "pages".')
    if count > MAX_PAGES:
        raise LimitError(f"The deck has {count:,} pages; the limit is {MAX_PAGES}.")


def _check_questions(page: Page) -> None:
    questions, answers = page.questions or [], page.answers or []
    if len(answers) > len(questions):
        raise NeuronpadError(
            f'It has more "answers" ({len(answers)}) than "questions" ({len(questions)}).'
        )
    if not questions:
        return
    if page.network is UNSET:
        raise NeuronpadError('It has "questions", so it needs a "network".')
    ids = {neuron.id for neuron in page.network.neurons}
    for number, question in enumerate(questions, start=1):
        if question.neuron not in ids:
            raise NeuronpadError(
                f"Question {number} asks about {quote(question.neuron)}, but no neuron has that id."
            )
