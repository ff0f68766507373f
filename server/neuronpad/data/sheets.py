"""What a text file and a workbook's sheet have in common: rows of cells, as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from neuronpad.engine.errors import LimitError, NeuronpadError
from neuronpad.engine.network import Reading

MAX_COLUMNS = 20_000


class ReadingError(NeuronpadError):
    """A refusal that another choice may mend. `choice` is the likeliest field of `Reading`."""

    def __init__(
        self, message: str, choice: str, reading: Reading, sheets: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.choice = choice
        self.reading = reading  # as far as it had got
        self.sheets = list(sheets)


class Row(NamedTuple):
    line: int
    cells: list[str]
    progress: float  # from 0 to 1


class Sheet(NamedTuple):
    rows: Iterator[Row]
    reading: Reading  # with the guesses that opening it took
    names: list[str]  # of all of a workbook's sheets; a text file has none

    def error(self, message: str, choice: str) -> ReadingError:
        return ReadingError(message, choice, self.reading, self.names)


def check_width(count: int) -> None:
    if count > MAX_COLUMNS:
        raise LimitError(f"The data has {count:,} columns; the limit is {MAX_COLUMNS:,}.")
