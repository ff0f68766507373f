"""Made-up sequences, whose targets cannot be told from one tick's input alone."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats

TASKS = ("parity", "echo", "wave")
DEFAULT_DELAY = 2
MIN_TICKS = 12
MIN_ECHOED_TICKS = 8
MIN_PERIOD, MAX_PERIOD = 6, 12  # of a wave, in ticks


@dataclass(frozen=True)
class Task:
    """Each array is indexed by [sequence, tick]. No two sequences are alike."""

    inputs: Floats
    targets: Floats  # NaN at a tick whose answer cannot be known yet
    clean_inputs: Floats  # without noise, which makes no sequence a new one
    classes: list[str] | None


def generate_task(name: str, size: int, noise: float, delay: int, seed: int) -> Task:
    """Only a wave has `noise`, and only an echo a `delay`."""
    rng = np.random.default_rng(seed)
    if name == "parity":
        bits = _distinct_bits(rng, size, MIN_TICKS)
        return Task(bits, bits.cumsum(axis=1) % 2, bits, ["0", "1"])
    if name == "echo":
        bits = _distinct_bits(rng, size, max(MIN_TICKS, delay + MIN_ECHOED_TICKS))
        targets = np.full(bits.shape, np.nan)
        targets[:, delay:] = bits[:, :-delay]
        return Task(bits, targets, bits, ["0", "1"])

    low, high = (0.5, MIN_PERIOD, 0), (1, MAX_PERIOD, 1)
    height, period, phase = rng.uniform(low, high, (size, 3)).T[:, :, np.newaxis]
    wave = (height * np.sin(2 * np.pi * (np.arange(MIN_TICKS + 1) / period + phase))).round(2) + 0.0
    clean, targets = wave[:, :-1], wave[:, 1:].copy()
    targets[:, :2] = np.nan  # it takes three points to tell a wave's height, period and phase
    return Task((clean + rng.normal(0, noise, clean.shape)).round(2) + 0.0, targets, clean, None)


def _distinct_bits(rng: np.random.Generator, size: int, ticks: int) -> Floats:
    numbers = rng.choice(2**ticks, min(size, 2**ticks), replace=False)
    bits: Floats = (numbers[:, np.newaxis] >> np.arange(ticks) & 1).astype(np.float64)
    return bits
