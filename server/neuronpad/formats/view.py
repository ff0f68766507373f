"""What somebody was looking at, as a link or a deck's page keeps it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from neuronpad.engine.network import Number

Tool = Literal["arithmetic", "truth-table", "map", "nudge", "training", "anatomy"]


class Playhead(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    index: Annotated[int, Meta(ge=0, le=2**31)]
    progress: Annotated[float, Meta(ge=0, le=1)]


class View(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How one network is shown."""

    grain: Literal["layer", "neuron", "term"] = "neuron"
    playhead: Playhead | None = None  # None is the finished pass
    tick: Annotated[int, Meta(ge=0, le=2**31)] | None = None  # from 0; None is the last
    selected: list[str] = []
    tab: Literal["inspect", "explore", "check", "train"] = "inspect"
    area: tuple[Number, Number, Number, Number] | None = None  # left, top, right, bottom
    tool: Tool | None = None  # what stands beside the network in Present


class SharedView(View, frozen=True):
    """How a link or a recorded page opens."""

    page: str | None = None  # the id of a deck's page
