"""Decision maps as finished pictures, with smooth boundaries in white."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from neuronpad.analysis.maps import Plane
from neuronpad.analysis.png import indexed_png
from neuronpad.engine.activations import ACTIVATIONS, log_softmax
from neuronpad.engine.arrays import Flags, Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.prediction import predict, probe

MAX_TINTS = 52  # of one colour, from white; each is then within 1% of the truth
JUMP = 0.6  # between neighbouring pixels, in full colours, that would show as a stair
MAX_SAMPLES = 13  # in a pixel at a jump
ROWS_PER_PIXEL = 3  # at most, over a whole picture
GOLDEN_RATIO = (1 + 5**0.5) / 2

Bounds = tuple[float, float]
Shades = NDArray[np.float32]


@dataclass(frozen=True)
class Painting:
    low: float  # the outputs that have the two full colours; white is halfway
    high: float
    png: bytes


def paint_nodes(
    compiled: CompiledNetwork,
    plane: Plane,
    size: int,
    ids: list[str],
    colours: list[str],
    bounds: dict[str, Bounds],
) -> list[Painting]:
    """One picture for each neuron or input, from the first colour through white to the second."""
    neurons = {neuron.id: neuron for neuron in compiled.network.neurons}
    activations = [neurons[id_].activation if id_ in neurons else "linear" for id_ in ids]
    logged = [at for at, name in enumerate(activations) if name == "log_softmax"]

    def outputs_at(rows: Floats) -> Floats:
        outputs = _signals(compiled, rows, ids)
        outputs[logged] = np.exp(outputs[logged])
        return outputs

    outputs = outputs_at(plane.grid(size))
    ends = [bounds.get(id_) or _bounds(activations[at], outputs[at]) for at, id_ in enumerate(ids)]
    lows, highs = np.array(ends, dtype=np.float64).T[..., np.newaxis] / 2

    @np.errstate(over="ignore")
    def shade(outputs: Floats) -> Floats:
        reach = np.where(highs == lows, 1, highs - lows)
        shades: Floats = (outputs - (lows + highs)) / reach
        return np.clip(shades, -1, 1)

    shades = _smoothed(shade(outputs), lambda rows: shade(outputs_at(rows)), plane, size)
    palette = _Palette(colours)
    return [
        Painting(low, high, palette.paint(each > 0, np.abs(each)))
        for (low, high), each in zip(ends, shades, strict=True)
    ]


def paint_classes(
    compiled: CompiledNetwork, plane: Plane, size: int, ids: list[str], colours: list[str]
) -> Painting:
    """The colour of the largest output, as strong as its lead over the next."""
    activations = [ACTIVATIONS[n.activation] for n in compiled.network.neurons if n.id in ids]
    bounded = all(activation.bounds for activation in activations)

    @np.errstate(over="ignore")
    def scores_at(rows: Floats) -> Floats:
        outputs = _signals(compiled, rows, ids)
        return outputs if bounded else np.exp(log_softmax(outputs))

    scores = _smoothed(scores_at(plane.grid(size)), scores_at, plane, size)
    largest = second = np.full((size, size), -np.inf, np.float32)
    for score in scores:
        largest, second = np.maximum(largest, score), np.maximum(second, np.minimum(largest, score))
    lead = np.minimum(largest - second, 1)
    return Painting(0, 1, _Palette(colours).paint(scores.argmax(axis=0), lead))


def _signals(compiled: CompiledNetwork, rows: Floats, ids: list[str]) -> Floats:
    """Indexed by [node, row]."""
    if min(compiled.slots_of(ids)) < compiled.input_count:
        return probe(compiled, rows, ids)[0]
    return predict(compiled.with_outputs(ids), rows).T


def _bounds(activation: str, outputs: Floats) -> Bounds:
    """An output with no bounds of its own is never stretched, so that a weak one looks weak."""
    if activation == "log_softmax":
        return 0, 1
    if bounds := ACTIVATIONS[activation].bounds:
        return bounds
    reach = float(max(1, outputs.max(), -outputs.min()))
    return -reach, reach


def _smoothed(
    at_centres: Floats, shades_at: Callable[[Floats], Floats], plane: Plane, size: int
) -> Shades:
    """Indexed by [picture, down, right]. A pixel at a jump is the mean of points spread over it."""
    shades = at_centres.astype(np.float32).reshape(-1, size, size)
    down, right = np.nonzero(_at_jumps(shades))
    if len(down):
        count = min(MAX_SAMPLES, (ROWS_PER_PIXEL - 1) * size**2 // len(down))
        steps = np.arange(count)[:, np.newaxis] + 0.5
        rows = plane.rows_at(
            (right + steps / count).ravel() / size, (down + steps * GOLDEN_RATIO % 1).ravel() / size
        )
        shades[:, down, right] = shades_at(rows).reshape(len(shades), count, -1).mean(axis=1)
    # Without a little blur, a boundary would be white only where it crosses a pixel's centre.
    shades[:, 1:-1] = (shades[:, :-2] + shades[:, 2:]) / 4 + shades[:, 1:-1] / 2
    shades[..., 1:-1] = (shades[..., :-2] + shades[..., 2:]) / 4 + shades[..., 1:-1] / 2
    return shades


def _at_jumps(shades: Shades) -> Flags:
    """Whether each pixel differs sharply from a neighbour, in any of the pictures."""
    below, beside = ((np.abs(np.diff(shades, axis=axis)) > JUMP).any(axis=0) for axis in (1, 2))
    jumps = np.zeros(shades.shape[1:], np.bool_)
    jumps[1:] |= below
    jumps[:-1] |= below
    jumps[:, 1:] |= beside
    jumps[:, :-1] |= beside
    return jumps


class _Palette:
    """The tints of some colours, each given as "#rrggbb"."""

    def __init__(self, colours: list[str]) -> None:
        self._tints = min(MAX_TINTS, 256 // len(colours))
        full = np.array([list(bytes.fromhex(colour[1:])) for colour in colours])[:, np.newaxis]
        strengths = np.linspace(0, 1, self._tints)[:, np.newaxis]
        self._bytes = np.rint(255 + (full - 255) * strengths).astype(np.uint8).tobytes()

    def paint(self, colours: Flags | NDArray[np.intp], strengths: Shades) -> bytes:
        """Takes each pixel's place among the colours, and its strength from 0 to 1."""
        tints = np.rint(strengths * (self._tints - 1)).astype(np.uint8)
        return indexed_png(colours.astype(np.uint8) * np.uint8(self._tints) + tints, self._bytes)
