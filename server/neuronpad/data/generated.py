"""Made-up data, within -2 to 2 on every axis."""

from collections.abc import Callable

import numpy as np

from neuronpad.data.table import Column, Table
from neuronpad.engine.arrays import Floats

Random = np.random.Generator


def _blobs(rng: Random, sides: Floats) -> Floats:
    return (2 * sides[:, np.newaxis] - 1) * 0.8 + rng.normal(0, 0.3, (len(sides), 2))


def _circle(rng: Random, sides: Floats) -> Floats:
    radius = np.where(
        sides, 0.8 * np.sqrt(rng.random(len(sides))), rng.uniform(1.2, 1.7, len(sides))
    )
    return _polar(radius, rng.uniform(0, 2 * np.pi, len(sides)))


def _xor(rng: Random, sides: Floats) -> Floats:
    first = rng.choice([-1, 1], len(sides))
    corners: Floats = np.column_stack([first, first * (1 - 2 * sides)])
    return corners * rng.uniform(0.15, 1.7, corners.shape)


def _spirals(rng: Random, sides: Floats) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, len(sides)))
    return _polar(1.8 * along, np.pi * (2.5 * along + sides))


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


SHAPES: dict[str, Callable[[Random, Floats], Floats]] = {
    "blobs": _blobs,
    "circle": _circle,
    "xor": _xor,
    "spirals": _spirals,
}
GENERATED = (*SHAPES, "curve")


def generate(name: str, size: int, noise: float, seed: int) -> Table:
    """`noise` is the standard deviation of what is added to each point."""
    rng = np.random.default_rng(seed)
    if name == "curve":
        x = rng.uniform(-2, 2, size)
        named = {"across": x, "target": np.sin(2.5 * x) + x / 3 + rng.normal(0, noise, size)}
    else:
        sides = (np.arange(size) % 2).astype(np.float64)
        points = SHAPES[name](rng, sides) + rng.normal(0, noise, (size, 2))
        named = {"across": points[:, 0], "up": points[:, 1], "target": sides}
    columns = [Column(title, values.round(3)) for title, values in named.items()]
    return Table(columns, lines=list(range(1, size + 1)), has_header=False, notes=[])
