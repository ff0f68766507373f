"""Finds the table in a sheet's rows: its header, its columns of numbers, and its categories."""

import itertools
import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from neuronpad.data.cells import (
    AmbiguousError,
    Mark,
    decimal_mark,
    is_missing,
    read_number,
    tidy,
)
from neuronpad.data.sheets import Row, read_rows
from neuronpad.data.table import Column, Table, plain
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.limits import MEGABYTE, Limits

MAX_ROWS = 100_000
CELLS_AT_ONCE = 200_000
HEAD_ROWS = 60
TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|average|mean", re.IGNORECASE)

# A run of one column's cells: numbers if all were plain ones, else text.
Run = NDArray[np.floating] | list[str]


def read_table(data: bytes, limits: Limits) -> Table:
    reading = reading_table(data, limits)
    try:
        while True:
            next(reading)
    except StopIteration as done:
        table: Table = done.value
        return table


def reading_table(data: bytes, limits: Limits) -> Generator[float, None, Table]:
    """Yields its progress, from 0 to 1."""
    if len(data) > limits.table_bytes:
        raise LimitError(
            f"The data is larger than the limit of {limits.table_bytes // MEGABYTE} MB."
        )
    rows = (row for row in read_rows(data, limits.table_bytes) if any(map(str.strip, row.cells)))
    head = list(itertools.islice(rows, HEAD_ROWS))
    notes: list[str] = []
    header, start = _find_header(head, notes)
    width = (
        max(_extent(row.cells) for row in head[max(start - 1, 0) :][:1] + head[start:][:1])
        if header
        else _usual_width(head)
    )
    mark = decimal_mark(tidy(cell) for row in head[start:] for cell in row.cells[:200])

    runs: list[list[Run]] = [[] for _ in range(width)]
    lines: list[int] = []
    body = _data_rows(itertools.chain(head[start:], rows), header, width, notes)
    while chunk := list(itertools.islice(body, max(1, CELLS_AT_ONCE // width))):
        lines += [row.line for row in chunk]
        if len(lines) > MAX_ROWS or len(lines) * width > limits.table_bytes // 2:
            raise LimitError(
                "The data has more than the limit of "
                f"{min(MAX_ROWS, limits.table_bytes // 2 // width):,} rows."
            )
        for own, run in zip(runs, _split([row.cells for row in chunk], mark), strict=True):
            own.append(run)
        yield chunk[-1].progress
    if not lines:
        raise NeuronpadError("The data has a header but no rows.")

    names = [tidy(cell) for cell in (header or [])] + [""] * width
    columns = [
        _column(" ".join(name.split()), own, mark) for name, own in zip(names, runs, strict=False)
    ]
    columns = [c for c in columns if c.name or c.faults or not np.isnan(c.values).all()]
    if not columns:
        raise NeuronpadError("There are no values in the file.")
    seen: Counter[str] = Counter()
    for number, column in enumerate(columns, start=1):
        seen[column.name] += 1
        repeat = f" ({seen[column.name]})" if seen[column.name] > 1 else ""
        column.name = column.name + repeat if column.name else f"column {number}"
    return Table(columns, lines, header is not None, notes[:10])


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _extent(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, start=1) if cell.strip())


def _usual_width(rows: list[Row]) -> int:
    counts = Counter(_extent(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _is_number(cell: str) -> bool:
    return read_number(tidy(cell), ".") is not None


def _find_header(head: list[Row], notes: list[str]) -> tuple[list[str] | None, int]:
    """The header's cells if there is one, and where the data starts."""
    if not head:
        raise NeuronpadError("There is nothing in the file.")
    counts = Counter(_filled(row.cells) for row in head)
    usual = max(counts, key=lambda count: (counts[count], count))

    def is_title(row: Row) -> bool:
        first = row.cells[0].strip()
        remark = first.startswith(("#", "sep=", "//")) and (len(first) > 1 or usual == 1)
        sparse = _filled(row.cells) <= usual / 2 or (
            usual > 2 and _extent(row.cells) < _usual_width(head) - 1
        )
        return (remark and _filled(row.cells) != usual) or (sparse and not _is_number(first))

    start = next((place for place, row in enumerate(head) if not is_title(row)), 0)
    if start:
        notes.append(f"Passed over the title above row {head[start].line}.")
    top, below = head[start].cells, [row.cells for row in head[start + 1 :]]
    numeric = [
        place
        for place in range(len(top))
        if 2 * sum(place < len(cells) and _is_number(cells[place]) for cells in below) > len(below)
    ]
    if not _is_header(top, below, numeric):
        return None, start
    units = [tidy(below[0][place]) for place in numeric if place < len(below[0])]
    if len(units) > 1 and not any(map(_is_number, units)) and not all(map(is_missing, units)):
        notes.append(f"Passed over row {head[start + 1].line}, which looks like units.")
        return top, start + 2
    return top, start + 1


def _is_header(top: list[str], below: list[list[str]], numeric: list[int]) -> bool:
    """One stray word among numbers is a bad cell to report, not a header to pass over."""
    cells = [tidy(top[place]) for place in numeric or range(len(top))]
    numbers = [cell for cell in cells if _is_number(cell)]
    words = [cell for cell in cells if not _is_number(cell) and not is_missing(cell)]
    if len(words) > len(numbers):
        return True
    # Columns may be numbered, as pixels and years are.
    first = int(numbers[0]) if numbers and numbers[0].isdecimal() else 0
    counting = numbers == [str(first + step) for step in range(len(numbers))]
    named = any(
        cell.strip() and not _is_number(cell) and all(row[place:][:1] != [cell] for row in below)
        for place, cell in enumerate(top)
    )
    return counting and len(numbers) > (2 if named else 4)


def _data_rows(
    rows: Iterator[Row], header: list[str] | None, width: int, notes: list[str]
) -> Iterator[Row]:
    """Remarks and totals under the table are passed over; the same amid it are rows, with gaps."""
    held: list[Row] = []
    for row in rows:
        cells, first = row.cells, row.cells[0].strip()
        if len(cells) > width and _extent(cells) > width:
            if not first.startswith("#"):
                raise NeuronpadError(
                    f"Row {row.line} has {_extent(cells)} cells, where the table has {width}. "
                    "Is there a separator inside a value?"
                )
            cells = cells[:1]
        row = (
            row._replace(cells=cells[:width] + [""] * (width - len(cells)))
            if len(cells) != width
            else row
        )
        lone = width > 1 and not any(map(str.strip, cells[1:])) and not _is_number(first)
        if cells == header or (lone and first.startswith("#")):
            notes.append(f"Passed over row {row.line}, which is not data.")
        elif lone or TOTAL.fullmatch(first):
            held.append(row)
        else:
            yield from held
            held = []
            yield row
    notes += [f"Passed over row {row.line} under the table: {quote(row.cells[0])}." for row in held]


def _split(rows: list[list[str]], mark: Mark) -> list[Run]:
    """Into columns. NumPy reads plain numbers hundreds of times faster than `read_number`."""

    def plain_numbers(cells: list[str] | list[list[str]]) -> NDArray[np.floating] | None:
        with suppress(ValueError), np.errstate(over="ignore"):
            numbers = np.array(cells, dtype=np.float64)
            if np.isfinite(numbers).all():
                halved = numbers.astype(np.float32)
                return halved if (halved == numbers).all() else numbers
        return None

    if mark != "," and (block := plain_numbers(rows)) is not None:
        return list(block.T)
    columns = [list(column) for column in zip(*rows, strict=True)]
    runs = [None if mark == "," and "." in "".join(c) else plain_numbers(c) for c in columns]
    return [column if run is None else run for column, run in zip(columns, runs, strict=True)]


def _column(name: str, runs: list[Run], file_mark: Mark) -> Column:
    if not any(isinstance(run, list) for run in runs):
        return Column(name, np.concatenate(runs))
    texts = [
        tidy(cell) if isinstance(cell, str) else f"{cell:.17g}" for run in runs for cell in run
    ]
    distinct = Counter(text for text in texts if not is_missing(text))
    # Without a sign from the column itself, 1.234 is as doubtful as 1,234 among decimal commas.
    mark = decimal_mark(distinct) or file_mark
    numbers: dict[str, float] = {}
    faults = {
        text: f"is {quote(text)}, which is no value"
        for text in set(texts) - distinct.keys()
        if text
    }
    doubtful = 0
    for text, count in distinct.items():
        try:
            number = read_number(text, mark)
        except AmbiguousError as error:
            faults[text] = f"is {quote(text)}, which {error}; write the one that you mean"
            doubtful += count
            continue
        if number is not None:
            numbers[text] = number

    categories = None
    if 2 * (doubtful + sum(distinct[text] for text in numbers)) >= distinct.total():
        unread = distinct.keys() - numbers.keys() - faults.keys()
        faults |= {text: f"is {quote(text)}, which is not a number" for text in unread}
    else:
        # Each category goes by its commonest spelling.
        spellings = {plain(text): text for text, _ in reversed(distinct.most_common())}
        places = {key: place for place, key in enumerate(sorted(spellings))}
        categories = [spellings[key] for key in places]
        numbers = {text: places[plain(text)] for text in distinct}
    values = np.array([numbers.get(text, np.nan) for text in texts], dtype=np.float64)
    unread_rows = np.flatnonzero(np.isnan(values))[:1000].tolist()
    told = {row: faults.get(texts[row], "is empty") for row in unread_rows if distinct or name}
    return Column(name, values, categories, told)
