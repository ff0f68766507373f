"""What a user must be told of their samples, in the page and by the command alike."""

import numpy as np
from msgspec import UNSET

from neuronpad.engine.errors import quote
from neuronpad.engine.network import Data
from neuronpad.training.samples import Samples

MAX_COLUMNS_NAMED = 5


def notes_on(samples: Samples, data: Data) -> list[str]:
    notes = []
    in_time = samples.sequences is not None
    if samples.skipped and in_time:
        rows = _count(samples.skipped, "incomplete row" if data.skip else "row")
        notes.append(
            f"Ran through {rows}{'' if data.skip else ' with no target'} without learning."
        )
    elif samples.skipped and data.skip:
        notes.append(f"Left out {_count(samples.skipped, 'incomplete row')}.")
    elif samples.skipped:
        notes.append(f"Left out {_count(samples.skipped, 'row')} with no target.")
    if samples.filled:
        counts = [f"{count:,} in {quote(name)}" for name, count in samples.filled.items()]
        listed = ", ".join(counts[:MAX_COLUMNS_NAMED]) + ", …" * (len(counts) > MAX_COLUMNS_NAMED)
        cells = _count(sum(samples.filled.values()), "missing or unreadable cell")
        filler = "last value before" if in_time else "training rows' median or commonest category"
        notes.append(f"Filled {cells} with the {filler}: {listed}.")
    if samples.split and data.test is not UNSET and data.test > samples.split.test:
        notes.append(
            f"The test stays at {samples.split.test:.0%} of the rows, because these weights have "
            "learnt from the rest. A larger one needs new weights."
        )
    if samples.split and data.source == "table" and samples.targets.shape[1] > 1:
        lone = int((samples.targets.clip(0).sum(axis=0) == 1).sum())
        if lone:
            notes.append(
                f"{_count(lone, 'class')} with only one row cannot be both learnt and tested."
            )
    if in_time and data.source == "table" and len(samples.test):
        notes.append(_on_repeating(samples))
    if not samples.split and len(samples.test):
        notes.append(
            "Nothing records which of these rows the weights have learnt from, so the test may "
            "flatter them. With new weights it cannot."
        )
    return notes


def _on_repeating(samples: Samples) -> str:
    """What changes slowly is easy to forecast, so the mean is too low a bar."""
    targets = samples.targets[np.append(samples.training[-1], samples.test)]
    changes = np.diff(targets, axis=0)
    if samples.classes:
        figure = f"an accuracy of {1 - changes.any(axis=1).mean():.1%}"
    else:
        figure = f"an RMSE of {np.sqrt((changes**2).mean()):.4g}"
    return f"Merely repeating the last target would give {figure} on the test."


def _count(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"
