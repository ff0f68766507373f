"""What was worked out lately. Losing an entry costs only working it out, or sending it, again."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Generic, TypeVar

from cachetools import LRUCache

from neuronpad.data.table import Table
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.network import Network
from neuronpad.formats.deck import Deck
from neuronpad.training.samples import Samples

T = TypeVar("T")

MAX_WIRES = 2_000_000
MAX_CELLS = 5_000_000


class Cache(Generic[T]):
    """For any thread. It keeps the latest `min_count` values, however large they are."""

    def __init__(self, max_size: int, min_count: int) -> None:
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, tuple[T, int]] = LRUCache(max_size, itemgetter(1))
        self._max_entry_size = max_size // min_count

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: T, size: int) -> T:
        """Returns the value that the key already has, if it has one."""
        with self._lock:
            return self._entries.setdefault(key, (value, min(size, self._max_entry_size)))[0]


class NetworkEntry:
    """A checked network, compiled when first needed. A large one has a hash."""

    def __init__(
        self, network: Network, hash_: str | None = None, like: "NetworkEntry | None" = None
    ) -> None:
        self.network = network
        self.hash = hash_
        self._compiled: CompiledNetwork | None = None
        self._like: CompiledNetwork | None = (like._compiled or like._like) if like else None

    def compile(self) -> CompiledNetwork:
        if self._compiled is None:
            self._compiled, self._like = CompiledNetwork(self.network, self._like), None
        return self._compiled


@dataclass(frozen=True)
class Caches:
    """One for a whole host, shared by its users."""

    networks: Cache[NetworkEntry] = field(default_factory=lambda: Cache(MAX_WIRES, min_count=4))
    decks: Cache[Deck] = field(default_factory=lambda: Cache(MAX_WIRES, min_count=4))
    tables: Cache[Table] = field(default_factory=lambda: Cache(MAX_CELLS, min_count=1))
    samples: Cache[Samples] = field(default_factory=lambda: Cache(MAX_CELLS, min_count=1))
