"""Feature inputs: fixed functions of other inputs' signals, which let a straight line bend."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.layers import Slots
from neuronpad.engine.network import Input


@dataclass(frozen=True)
class Feature:
    function: Callable[..., Floats]
    arity: int
    periodic: bool = False  # the others are products


FEATURES = {
    "square": Feature(np.square, arity=1),
    "product": Feature(np.multiply, arity=2),
    "sin": Feature(np.sin, arity=1, periodic=True),
    "cos": Feature(np.cos, arity=1, periodic=True),
}


@dataclass(frozen=True)
class FeatureGroup:
    """Features of one kind, so that one call serves them all."""

    name: str
    slots: list[int]
    arguments: list[list[int]]  # for each argument, its slot in each feature

    @property
    def feature(self) -> Feature:
        return FEATURES[self.name]


def group_features(inputs: list[Input], slots: Slots) -> list[FeatureGroup]:
    groups: dict[str, FeatureGroup] = {}
    for input_ in inputs:
        if name := input_.feature:
            empty = FeatureGroup(name, [], [[] for _ in range(FEATURES[name].arity)])
            group = groups.setdefault(name, empty)
            group.slots.append(slots[input_.id].start)
            for argument, source in zip(group.arguments, input_.of or [], strict=True):
                argument.append(slots[source].start)
    return list(groups.values())


@np.errstate(all="ignore")  # the pass that reads them says which overflowed
def with_features(plain: Floats, groups: list[FeatureGroup]) -> Floats:
    """Rows of the plain inputs' signals, with a column more for each feature."""
    width = plain.shape[1]
    signals = np.empty((len(plain), width + sum(len(group.slots) for group in groups)))
    signals[:, :width] = plain
    for group in groups:
        arguments = (signals[:, slots] for slots in group.arguments)
        signals[:, group.slots] = group.feature.function(*arguments) + 0.0  # never −0
    return signals
