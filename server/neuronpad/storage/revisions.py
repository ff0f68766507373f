"""Which earlier revisions are worth their room."""

from typing import NamedTuple

from neuronpad.engine.limits import MEGABYTE

RECENT = 20
OLDER_SPACING = 10 * 60  # seconds
MAX_REVISIONS = 100
# The page sends a large network as changes to the last revision that it heard of, which is
# the one before the latest if an answer was lost.
MIN_REVISIONS = 2
MAX_BYTES = 64 * MEGABYTE


class Revision(NamedTuple):
    revision: int
    saved: float
    bytes: int
    only_inputs: bool = False  # it differs from the one before only in the inputs' values


def surplus(newest_first: list[Revision], max_bytes: int) -> list[int]:
    """Keeps every recent edit, and before those the last of each ten minutes.

    Setting the inputs is no edit: it would soon push the real ones out.
    """
    dropped = []
    kept = edits = total = 0
    previous_period = None
    for place, (revision, saved, size, only_inputs) in enumerate(newest_first):
        period = saved // OLDER_SPACING
        worth_keeping = not only_inputs and (edits < RECENT or period != previous_period)
        fits = kept < MAX_REVISIONS and total + size <= max_bytes
        if not only_inputs:
            edits, previous_period = edits + 1, period
        if place < MIN_REVISIONS or (worth_keeping and fits):
            kept += 1
            total += size
        else:
            dropped.append(revision)
    return dropped
