"""How a whole document, a network or a deck, travels in requests and replies."""

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.formats.deck import Deck, Document, networks_of
from neuronpad.formats.deck_file import deck_from_json, is_deck
from neuronpad.service.changes import apply_deck_changes
from neuronpad.service.context import Context, EditorContext
from neuronpad.service.messages import (
    LARGE_WIRES,
    UNKNOWN_BASE,
    NetworkRequest,
    Reply,
    UnknownBaseError,
    cache_size,
    find_base,
    remember,
    resolve,
    serialise,
)
from neuronpad.storage.networks import encode


def resolve_document(context: Context, request: NetworkRequest) -> Document:
    """The network or deck that a request is about."""
    if isinstance(request.network, Deck):
        return request.network
    if not is_deck(request.network):
        return resolve(context, request, computing=False).network
    if request.base is None:
        return deck_from_json(request.network, context.limits)
    base = context.caches.decks.get(request.base) or find_base(context, request.base)
    if not isinstance(base, Deck):
        raise UnknownBaseError(UNKNOWN_BASE)
    remember_deck(context, base, request.base)
    return apply_deck_changes(base, request.network, context.limits)


def serialise_document(context: Context, document: Document, hash_: str | None = None) -> Reply:
    """A deck's large networks have hashes of their own, for computing with them."""
    if not isinstance(document, Deck):
        return serialise(remember(context, document, hash_))
    hashes = {p.id: remember(context, p.network).hash for p in document.pages if p.network}
    return {
        "network": document,
        "base": remember_deck(context, document, hash_),
        "bases": {id_: each for id_, each in hashes.items() if each},
    }


def remember_deck(context: Context, deck: Deck, hash_: str | None = None) -> str | None:
    """Gives a large deck a hash, by which an editor's later requests can name it."""
    if not isinstance(context, EditorContext) or deck.wire_count < LARGE_WIRES:
        return None
    hash_ = hash_ or encode(deck)[1]
    if context.caches.decks.get(hash_) is None:
        rest = msgspec.json.encode([replace(page, network=UNSET) for page in deck.pages])
        size = sum(map(cache_size, networks_of(deck))) + len(rest) // 4
        context.caches.decks.put(hash_, deck, size)
    return hash_
