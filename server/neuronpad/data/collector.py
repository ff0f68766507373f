"""Gathers rows into columns a chunk at a time, so that no cell is kept as an object of its own."""

import re
from contextlib import suppress
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from neuronpad.data.cells import (
    Mark,
    StoredNumber,
    could_be_either,
    marks_shown,
    only_mark,
    split_unit,
    tidy,
)
from neuronpad.data.kinds import guess_column, number_text
from neuronpad.data.table import Cells, Column

# No price in these currencies has three decimals, so its comma parts the thousands.
GROUPED_PRICE = re.compile(r"[-(]? ?[$£¥₹] ?-?\d{1,3},\d{3}\)?")


class _Runs:
    """One column so far. A run is plain numbers, or else int32 places in `texts`."""

    def __init__(self) -> None:
        self.runs: list[NDArray[np.floating] | NDArray[np.int32]] = []
        self.texts: dict[str, int] = {}

    def add_texts(self, cells: list[str]) -> None:
        self.runs.append(self._codes(cells))

    def cells(self) -> tuple[list[str], NDArray[np.int32]]:
        runs = [
            run if run.dtype == np.int32 else self._codes(_as_texts(run.tolist()))
            for run in self.runs
        ]
        return list(self.texts), np.concatenate(runs).astype(np.int32, copy=False)

    def _codes(self, cells: list[str]) -> NDArray[np.int32]:
        texts = self.texts
        places = {cell: texts.setdefault(tidy(cell), len(texts)) for cell in dict.fromkeys(cells)}
        return np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))


class Collector:
    def __init__(self, width: int, chosen: Mark, usual: Mark) -> None:
        """`usual` is the decimal mark to take where nothing in the file shows one."""
        self._columns = [_Runs() for _ in range(width)]
        self._chosen, self._usual = chosen, usual
        self._marks_of_plain_numbers: set[Mark] = set()
        self.mark: Mark = None  # the one mark that explains the whole file, if there is one
        self.deciding_mark: Mark = None  # the one that settled numbers such as 1,200

    def add(self, rows: list[list[str]]) -> None:
        # One row shows cheaply whether the whole chunk is worth trying.
        numeric = self._plain_numbers(rows[0]) is not None
        block = self._plain_numbers(list(chain.from_iterable(rows))) if numeric else None
        if block is not None:
            for own, run in zip(self._columns, block.reshape(len(rows), -1).T, strict=True):
                own.runs.append(run)
            return
        for own, cells in zip(self._columns, map(list, zip(*rows, strict=True)), strict=True):
            if (numbers := self._plain_numbers(cells)) is None:
                own.add_texts(cells)
            else:
                own.runs.append(numbers)

    def columns(self, names: list[str]) -> list[Column]:
        figures = [
            [split_unit(t)[0] for t in own.texts if "." in t or "," in t] for own in self._columns
        ]
        shown = [marks_shown(texts) for texts in figures]
        in_file = self._marks_of_plain_numbers.union(*shown)
        columns = []
        deciding: set[Mark] = set()
        for name, own, texts, marks in zip(names, self._columns, figures, shown, strict=True):
            if not own.texts:
                columns.append(Column(name, np.concatenate(own.runs)))
                continue
            doubtful = [] if len(marks) == 1 else list(filter(could_be_either, texts))
            mark = self._chosen or only_mark(marks) or self._infer(doubtful, in_file)
            deciding.update([mark] if doubtful else [])
            columns.append(guess_column(name, Cells(*own.cells(), mark, self._chosen is not None)))
        self.mark = self._chosen or only_mark(in_file | deciding)
        self.deciding_mark = only_mark(deciding)
        return columns

    def _infer(self, doubtful: list[str], in_file: set[Mark]) -> Mark:
        """For a column that does not show its own mark."""
        if doubtful and all(map(GROUPED_PRICE.fullmatch, doubtful)):
            return "."
        with_commas = any("," in text for text in doubtful)
        return only_mark(in_file) or (None if with_commas else self._usual)

    def _plain_numbers(self, cells: list[str]) -> NDArray[np.floating] | None:
        """NumPy reads these hundreds of times faster than `read_number` does."""
        with suppress(ValueError), np.errstate(over="ignore"):
            numbers = np.array(cells, dtype=np.float64)
            text = "".join(cells)
            # Python would take the code 1_2 for twelve.
            if np.isfinite(numbers).all() and "_" not in text and self._is_sure(cells, text):
                halved = numbers.astype(np.float32)
                return halved if (halved == numbers).all() else numbers
        return None

    def _is_sure(self, cells: list[str], text: str) -> bool:
        """That their points are decimal ones, whatever the rest of the file holds."""
        if "." not in text or self._chosen == ".":
            return True
        typed = (cell for cell in cells if "." in cell and not isinstance(cell, StoredNumber))
        if (first := next(typed, None)) is None:
            return True
        if self._chosen == "," or (
            could_be_either(first.strip()) and all(could_be_either(c.strip()) for c in typed)
        ):
            return False
        self._marks_of_plain_numbers.add(".")
        return True


def _as_texts(numbers: list[float]) -> list[str]:
    return [StoredNumber(number_text(number)) for number in numbers]
