"""A table of data, as read from a user's file."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from neuronpad.data.cells import Mark
from neuronpad.engine.errors import NeuronpadError, did_you_mean, quote
from neuronpad.engine.network import Reading


def plain(text: str) -> str:
    """Without letter case, spacing or a last full stop, for finding what was typed loosely."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    words = " ".join(text.split()).casefold()
    return words.removesuffix(".") if words[-2:-1].isalpha() else words


def comparable(*lists: Collection[str]) -> Callable[[str], str]:
    """How to compare their values: plainly, unless some differ by no more, as AA and aa do."""
    return plain if all(len(set(map(plain, one))) == len(set(one)) for one in lists) else str


@dataclass(frozen=True)
class Cells:
    """A column as it was written: its distinct texts, and each row's place among them."""

    texts: list[str]
    codes: NDArray[np.int32]
    mark: Mark = None  # the decimal mark of the column, or failing that of its file
    mark_is_chosen: bool = False

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.codes, minlength=len(self.texts)).tolist()
        return dict(zip(self.texts, counts, strict=True))


@dataclass
class Column:
    name: str
    # Numbers, or places in `categories`. NaN where a cell is missing or cannot be read.
    values: NDArray[np.floating]
    categories: list[str] | None = None
    faults: dict[int, str] = field(default_factory=dict)  # what is wrong, for some of the NaNs
    cells: Cells | None = None  # to read it again as the other kind, unless the values suffice
    notes: list[str] = field(default_factory=list)  # what was merged or taken off
    # The first row, and its text, that cannot be read until the user names the decimal mark.
    ambiguous: tuple[int, str] | None = None


@dataclass
class Table:
    columns: list[Column]
    lines: list[int]  # each row's number in the file
    has_header: bool
    notes: list[str]  # what was passed over, so that nothing is dropped unseen
    reading: Reading = field(default_factory=Reading)  # the choices and guesses that gave it
    sheets: list[str] = field(default_factory=list)  # all of its workbook's
    deciding_mark: Mark = None  # the decimal mark, if the other would give other numbers

    def find(self, name: str) -> Column | None:
        exact = (column for column in self.columns if column.name == name)
        alike = (column for column in self.columns if plain(column.name) == plain(name))
        return next(exact, None) or next(alike, None)

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        names = [column.name for column in self.columns]
        listed = ", ".join(map(quote, names[:12])) + (", …" if len(names) > 12 else "")
        raise NeuronpadError(
            f"The data has no column {quote(name)}.{did_you_mean(name, names)} It has {listed}."
        )

    def replacing(self, columns: list[Column]) -> "Table":
        by_name = {column.name: column for column in columns}
        return replace(self, columns=[by_name.get(old.name, old) for old in self.columns])

    def incomplete(self, columns: list[Column]) -> NDArray[np.bool_]:
        rows = np.zeros(len(self.lines), dtype=np.bool_)
        for column in columns:
            rows |= np.isnan(column.values)
        return rows

    def describe_skipped_lines(self) -> str | None:
        """For rows that are ticks. In a file of one column, a missing value is a blank line."""
        skips = np.flatnonzero(np.diff(self.lines) > 1)
        if len(skips) == 0:
            return None
        before, after = self.lines[skips[0] : skips[0] + 2]
        return f"A blank line is not a tick: row {after} is the next tick after row {before}."

    def describe_faults(self, columns: list[Column], limit: int = 3) -> str | None:
        rows = np.flatnonzero(self.incomplete(columns))
        told = []
        for row in rows[:limit].tolist():
            column = next(column for column in columns if np.isnan(column.values[row]))
            fault = column.faults.get(row, "is empty or unreadable")
            told.append(f"Row {self.lines[row]}, column {quote(column.name)} {fault}.")
        if len(rows) > limit:
            told.append(f"{len(rows) - limit:,} more rows are incomplete.")
        return " ".join(told) or None
