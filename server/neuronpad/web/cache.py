"""Large networks that were sent lately, by hash. Losing one costs only sending it again."""

import threading

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.network import Network

MIN_KEPT = 4
MAX_WIRES = 2_000_000


class Known:
    """A checked network, compiled when first needed."""

    def __init__(
        self, network: Network, hash_: str | None = None, like: "Known | None" = None
    ) -> None:
        self.network = network
        self.hash = hash_
        self._compiled: CompiledNetwork | None = None
        self._like: CompiledNetwork | None = (like._compiled or like._like) if like else None

    @property
    def compiled(self) -> CompiledNetwork:
        # Not cached_property: in Python 3.11 that has one lock for all instances.
        if self._compiled is None:
            self._compiled, self._like = CompiledNetwork(self.network, self._like), None
        return self._compiled


class Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._oldest_first: dict[str, tuple[Known, int]] = {}

    def get(self, key: str) -> Known | None:
        with self._lock:
            if key not in self._oldest_first:
                return None
            self._oldest_first[key] = entry = self._oldest_first.pop(key)
            return entry[0]

    def put(self, key: str, known: Known, size: int) -> Known:
        with self._lock:
            entries = self._oldest_first
            entries[key] = entries.pop(key, (known, size))
            while len(entries) > MIN_KEPT and sum(n for _, n in entries.values()) > MAX_WIRES:
                del entries[next(iter(entries))]
            return entries[key][0]
