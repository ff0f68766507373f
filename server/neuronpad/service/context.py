"""What an operation knows of its host, and of whoever is asking."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from neuronpad.engine.limits import Limits
from neuronpad.formats.deck import Document
from neuronpad.service.cache import Caches
from neuronpad.storage.networks import Networks
from neuronpad.storage.shares import Shares
from neuronpad.storage.tables import MemoryTables, Tables


@dataclass(frozen=True, kw_only=True)
class Context:
    """This much is enough for a command, which saves nothing."""

    limits: Limits
    owner: str = ""  # one owner's cached data is never given to another
    caches: Caches = field(default_factory=Caches)
    tables: Tables | MemoryTables = field(default_factory=MemoryTables)
    take_turn: Callable[[], AbstractContextManager[float]] | None = None  # where users share a host


@dataclass(frozen=True, kw_only=True)
class EditorContext(Context):
    """For a host of the editor, which keeps its user's networks and links."""

    networks: Networks
    shares: Shares
    private: bool  # each browser has its own list
    public_url: str | None = None
    start_network: Document | None = None
