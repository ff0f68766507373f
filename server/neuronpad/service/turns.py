"""Users who share a host train one at a time, in the order that they asked.

A place in the queue is kept between requests, so that waiting ties up no thread: only whoever is
training, and whoever is next, have a request open.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ROUND_SECONDS = 1.0  # turns shorten as the queue grows, to get round it in about this long
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 0.03, 0.25
GRACE_SECONDS = 0.3  # how long the queue waits for somebody who is due back
PLACE_KEPT_SECONDS = 10  # a slow connection or a background tab still finds its place


class BusyError(Exception):
    def __init__(self, wait: float) -> None:
        self.wait = wait  # seconds until it is worth asking again


class Turns:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._due: dict[str, float] = {}  # in the queue's order: when each should ask again
        self._next_is_waiting = False
        self._training = threading.Lock()

    @contextmanager
    def take(self, user: str) -> Iterator[float]:
        """Gives the seconds that the turn may last, or raises BusyError."""
        seconds = self._become_next(user)
        with self._training:
            with self._lock:
                self._next_is_waiting = False
            yield seconds

    def _become_next(self, user: str) -> float:
        with self._lock:
            now = self._clock()
            self._due = {u: due for u, due in self._due.items() if now < due + PLACE_KEPT_SECONDS}
            self._due[user] = now
            present = [u for u, due in self._due.items() if now < due + GRACE_SECONDS]
            seconds = min(max(ROUND_SECONDS / len(present), MIN_TURN_SECONDS), MAX_TURN_SECONDS)
            ahead = present.index(user) + self._next_is_waiting
            if ahead:
                # Early rather than late, since the turns ahead may be short.
                wait = max(ahead * seconds / 2, MIN_TURN_SECONDS)
                self._due[user] = now + wait
                raise BusyError(wait)
            del self._due[user]
            self._next_is_waiting = True
            return seconds
