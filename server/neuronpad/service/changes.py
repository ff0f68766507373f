"""A large network or deck told as its differences from one that the server has already."""

from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network, Neuron
from neuronpad.formats.deck import Deck, naming_page
from neuronpad.formats.deck_checks import check_deck
from neuronpad.formats.deck_file import unchecked_deck
from neuronpad.formats.network_file import unchecked_network
from neuronpad.formats.strict_json import convert


class _Loan(Struct, forbid_unknown_fields=True):
    page: int
    changes: Any = None


def apply_changes(base: Network, document: Any, limits: Limits) -> Network:
    """Reads a network whose list of neurons may borrow from `base`.

    An item [start, stop] stands for that run of the base's neurons, and "weights": index
    for the weights, delayed ones too, of the base's neuron at that index.
    """
    items = document.get("neurons") if isinstance(document, dict) else None
    if not isinstance(items, list):
        raise NeuronpadError('The changes need a list of "neurons".')
    written = [_without_borrowed_weights(item) for item in items if not isinstance(item, list)]
    outline = unchecked_network({**document, "neurons": written})

    own = iter(outline.neurons)
    neurons: list[Neuron] = []
    for item in items:
        if isinstance(item, list):
            neurons += _run(base, item)
        elif type(index := item.get("weights")) is int:
            neurons.append(_with_wires_of(_run(base, [index, index + 1])[0], next(own)))
        else:
            neurons.append(next(own))
        limits.check_counts(wires=0, neurons=len(neurons), inputs=0)

    network = replace(outline, neurons=neurons)
    check_network(network, limits, like=base)
    return network


def apply_deck_changes(base: Deck, parsed: dict[str, Any], limits: Limits) -> Deck:
    """Reads a deck whose pages may borrow their networks from `base`.

    A "network" of {"page": index} stands for that of the base's page, and one with "changes" too
    for those changes to it.
    """
    items = parsed.get("pages")
    if not isinstance(items, list):
        raise NeuronpadError('The changes need a list of "pages".')
    written = [
        {key: value for key, value in item.items() if key != "network"} if _borrows(item) else item
        for item in items
    ]
    outline = unchecked_deck({**parsed, "pages": written})

    pages, borrowed, wires = [], set(), 0
    for number, (item, page) in enumerate(zip(items, outline.pages, strict=True), start=1):
        if not _borrows(item):
            pages.append(page)
            continue
        with naming_page(number, page.id):
            network = _borrowed_network(base, item["network"], limits)
        pages.append(replace(page, network=network))
        borrowed.add(page.id)
        wires += network.wire_count  # a few bytes can borrow a great many
        limits.check_counts(wires=wires, neurons=0, inputs=0, whole="deck")

    deck = replace(outline, pages=pages)
    check_deck(deck, limits, checked=borrowed)
    return deck


def _borrows(item: Any) -> bool:
    network = item.get("network") if isinstance(item, dict) else None
    return isinstance(network, dict) and "page" in network


def _borrowed_network(base: Deck, fields: dict[str, Any], limits: Limits) -> Network:
    loan = convert(fields, _Loan)
    network = base.pages[loan.page].network if 0 <= loan.page < len(base.pages) else UNSET
    if network is UNSET:
        raise NeuronpadError(f"The base has no network on a page at index {quote(loan.page)}.")
    return network if loan.changes is None else apply_changes(network, loan.changes, limits)


def _without_borrowed_weights(item: Any) -> Any:
    borrows = isinstance(item, dict) and type(item.get("weights")) is int
    return {**item, "weights": {}} if borrows else item


def _with_wires_of(lender: Neuron, neuron: Neuron) -> Neuron:
    if neuron.delayed is not UNSET:
        raise NeuronpadError(
            f'Neuron {quote(neuron.id)} borrows its "weights", and with them its "delayed".'
        )
    return replace(neuron, weights=lender.weights, delayed=lender.delayed)


def _run(base: Network, ends: list[Any]) -> list[Neuron]:
    match ends:
        case [int(start), int(stop)] if 0 <= start < stop <= len(base.neurons):
            return base.neurons[start:stop]
    shown = ", ".join(map(quote, ends[:2]))
    raise NeuronpadError(f"[{shown}] is not a run of the base's {len(base.neurons)} neurons.")
