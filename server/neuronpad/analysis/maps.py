"""Decision maps: what neurons do over a plane of two inputs, with the others held."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.activations import ACTIVATIONS
from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.prediction import probe

FIRES = 128  # added to a pixel's level, which is 0 to 127


@dataclass(frozen=True)
class Axis:
    slot: int
    low: float
    high: float
    slopes: dict[int, float]  # by slot: what a unit along it adds to other inputs


@dataclass(frozen=True)
class Plane:
    held: Floats  # a row of input values
    across: Axis
    up: Axis

    def rows_at(self, right: Floats, down: Floats) -> Floats:
        """For places given as shares of the way from the top left corner."""
        across, up = self.across, self.up
        rows = np.tile(self.held, (len(right), 1))
        rows[:, across.slot] = across.low * (1 - right) + across.high * right
        rows[:, up.slot] = up.high * (1 - down) + up.low * down
        for axis in (across, up):
            for slot, slope in axis.slopes.items():
                rows[:, slot] += slope * rows[:, axis.slot]
        return rows

    def grid(self, size: int) -> Floats:
        """For the centres of a square picture's pixels, row by row from the top."""
        centres = (np.arange(size) + 0.5) / size
        return self.rows_at(np.tile(centres, size), np.repeat(centres, size))


@dataclass(frozen=True)
class Map:
    low: float  # the outputs at levels 0 and 127
    high: float
    pixels: bytes  # row by row, from the top


def draw_maps(compiled: CompiledNetwork, plane: Plane, size: int, ids: list[str]) -> list[Map]:
    outputs, fires = probe(compiled, plane.grid(size), ids)
    bounds = {n.id: ACTIVATIONS[n.activation].bounds for n in compiled.network.neurons}
    maps = []
    for id_, output, firing in zip(ids, outputs, fires, strict=True):
        low, high = bounds.get(id_) or (min(output.min(), 0), max(output.max(), 0))
        levels = np.rint(127 * ((output / 2 - low / 2) / ((high / 2 - low / 2) or 1)))
        maps.append(
            Map(float(low), float(high), (levels + FIRES * firing).astype(np.uint8).tobytes())
        )
    return maps
