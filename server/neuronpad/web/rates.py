"""Token buckets, one for each sender."""

import threading
import time

from cachetools import LRUCache

MAX_SENDERS = 20_000


class RateLimit:
    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second = per_second
        self._burst = burst
        self._lock = threading.Lock()
        # Each sender's tokens, and when they were counted.
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(MAX_SENDERS)

    def allows(self, sender: str, cost: float) -> bool:
        now = time.monotonic()
        with self._lock:
            tokens, then = self._buckets.get(sender, (self._burst, now))
            tokens = min(self._burst, tokens + (now - then) * self.per_second)
            allowed = tokens >= cost
            self._buckets[sender] = (tokens - cost if allowed else tokens, now)
        return allowed
