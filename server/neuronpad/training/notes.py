"""What a user must be told of their samples, in the page and by the command alike."""

from msgspec import UNSET

from neuronpad.engine.errors import quote
from neuronpad.engine.network import Data
from neuronpad.training.samples import Samples

MAX_COLUMNS_NAMED = 5


def notes_on(samples: Samples, data: Data) -> list[str]:
    notes = []
    if samples.skipped and data.skip:
        notes.append(f"Left out {_count(samples.skipped, 'incomplete row')}.")
    elif samples.skipped:
        notes.append(f"Left out {_count(samples.skipped, 'row')} with no target.")
    if samples.filled:
        counts = [f"{count:,} in {quote(name)}" for name, count in samples.filled.items()]
        listed = ", ".join(counts[:MAX_COLUMNS_NAMED]) + ", …" * (len(counts) > MAX_COLUMNS_NAMED)
        notes.append(
            f"Filled {_count(sum(samples.filled.values()), 'missing or unreadable cell')} with the "
            f"training rows' median or commonest category: {listed}."
        )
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
    if not samples.split and len(samples.test):
        notes.append(
            "Nothing records which of these rows the weights have learnt from, so the test may "
            "flatter them. With new weights it cannot."
        )
    return notes


def _count(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"
