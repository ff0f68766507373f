"""A table of data, as read from a user's file."""

import unicodedata
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from neuronpad.engine.errors import NeuronpadError, did_you_mean, quote


def plain(text: str) -> str:
    """Names and categories that differ only in this much are the same one."""
    visible = "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
    words = " ".join(visible.split()).casefold()
    return words.removesuffix(".") if words[-2:-1].isalpha() else words


@dataclass
class Column:
    name: str
    # Numbers, or places in `categories`. NaN where a cell is missing or cannot be read.
    values: NDArray[np.floating]
    categories: list[str] | None = None
    faults: dict[int, str] = field(default_factory=dict)  # what is wrong, for some of the NaNs


@dataclass
class Table:
    columns: list[Column]
    lines: list[int]  # each row's number in the file
    has_header: bool
    notes: list[str]  # what was passed over, so that nothing is dropped unseen

    def find(self, name: str) -> Column | None:
        alike = [column for column in self.columns if plain(column.name) == plain(name)]
        return next(
            (column for column in alike if column.name == name), alike[0] if alike else None
        )

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        names = [column.name for column in self.columns]
        listed = ", ".join(map(quote, names[:12])) + (", …" if len(names) > 12 else "")
        raise NeuronpadError(
            f"The data has no column {quote(name)}.{did_you_mean(name, names)} It has {listed}."
        )

    def incomplete(self, columns: list[Column]) -> NDArray[np.bool_]:
        rows = np.zeros(len(self.lines), dtype=np.bool_)
        for column in columns:
            rows |= np.isnan(column.values)
        return rows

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
