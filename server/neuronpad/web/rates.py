"""Token buckets, one for each sender."""

import threading
import time

MAX_SENDERS = 20_000


class RateLimit:
    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second = per_second
        self._burst = burst
        self._lock = threading.Lock()
        self._buckets: dict[str, tuple[float, float]] = {}  # tokens, and when they were counted

    def allows(self, sender: str, cost: float) -> bool:
        now = time.monotonic()
        with self._lock:
            tokens, then = self._buckets.pop(sender, (self._burst, now))
            tokens = min(self._burst, tokens + (now - then) * self.per_second)
            allowed = tokens >= cost
            self._buckets[sender] = (tokens - cost if allowed else tokens, now)
            if len(self._buckets) > MAX_SENDERS:
                del self._buckets[next(iter(self._buckets))]  # the longest silent
        return allowed
