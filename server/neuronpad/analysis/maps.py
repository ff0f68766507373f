"""Decision maps: what neurons do over a plane of two inputs, with the others held."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.activations import ACTIVATIONS
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.prediction import probe
from neuronpad.engine.rows import as_rows

FIRES = 128  # added to a pixel's level, which is 0 to 127


@dataclass(frozen=True)
class Axis:
    slot: int
    low: float
    high: float
    slopes: dict[int, float]  # by slot: what a unit along it adds to other inputs


@dataclass(frozen=True)
class Map:
    low: float  # the outputs at levels 0 and 127
    high: float
    pixels: bytes  # row by row, from the top


def draw_maps(
    compiled: CompiledNetwork, held: list[float], axes: tuple[Axis, Axis], size: int, ids: list[str]
) -> list[Map]:
    across, up = axes
    centres = (np.arange(size) + 0.5) / size
    rows = np.tile(as_rows([held], compiled.network.inputs), (size * size, 1))
    rows[:, across.slot] = np.tile(across.low * (1 - centres) + across.high * centres, size)
    rows[:, up.slot] = np.repeat(up.high * (1 - centres) + up.low * centres, size)
    for axis in axes:
        for slot, slope in axis.slopes.items():
            rows[:, slot] += slope * rows[:, axis.slot]
    outputs, fires = probe(compiled, rows, ids)

    bounds = {n.id: ACTIVATIONS[n.activation].bounds for n in compiled.network.neurons}
    maps = []
    for id_, output, firing in zip(ids, outputs, fires, strict=True):
        low, high = bounds[id_] or (min(output.min(), 0), max(output.max(), 0))
        levels = np.rint(127 * ((output / 2 - low / 2) / ((high / 2 - low / 2) or 1)))
        maps.append(
            Map(float(low), float(high), (levels + FIRES * firing).astype(np.uint8).tobytes())
        )
    return maps
