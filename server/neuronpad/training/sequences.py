"""How samples that are ticks follow one another, and the windows that they are learnt in."""

import math
from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Flags, Indices

WINDOW = 16  # the ticks that δ goes back through, in a table


@dataclass(frozen=True)
class Sequences:
    bounds: Indices  # each one's first row, and last the number of rows
    names: list[str]
    is_table: bool = False  # one long sequence, of which the test is the end

    def holding(self, rows: Indices) -> Indices:
        """The sequence that each row is in."""
        return np.searchsorted(self.bounds, rows, side="right") - 1

    def spans(self, rows: Indices) -> tuple[Indices, Indices]:
        """The start and end of all that leads up to some rows, by sequence, in the rows' order."""
        holders = self.holding(rows)
        ends = np.zeros(len(self.names), dtype=np.intp)
        np.maximum.at(ends, holders, rows + 1)
        used = holders[np.sort(np.unique(holders, return_index=True)[1])]
        return self.bounds[used], ends[used]


class Windows:
    """What a recurrent network learns from as one example: a sequence, or a stretch of a table."""

    def __init__(self, sequences: Sequences, rows: Indices) -> None:
        """Only `rows` are learnt from, though other ticks may lead up to them."""
        self.starts, self.ends = sequences.spans(rows)
        self.consecutive = sequences.is_table
        if self.consecutive:
            end = self.ends[0]
            self.starts = np.arange(0, end, WINDOW)
            self.ends = np.minimum(self.starts + WINDOW, end)
        self._learnt = np.zeros(sequences.bounds[-1], dtype=np.bool_)
        self._learnt[rows] = True

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def longest(self) -> int:
        return int((self.ends - self.starts).max())

    def ticks_of(self, windows: Indices) -> tuple[Indices, Flags]:
        """The rows of some windows, and whether each is learnt from, by [tick, window]."""
        starts, ends = self.starts[windows], self.ends[windows]
        places = starts + np.arange((ends - starts).max())[:, np.newaxis]
        rows = np.minimum(places, ends - 1)  # a short one repeats its last tick
        return rows, (places < ends) & self._learnt[rows]

    def in_lanes(self, batch_size: int) -> Indices:
        """An order in which each batch takes up where the last left off, in each of its places."""
        batches = math.ceil(len(self) / batch_size)
        return np.argsort(np.arange(len(self)) % batches, kind="stable")
