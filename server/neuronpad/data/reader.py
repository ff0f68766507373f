"""Reads a file as a table, by the user's choices and otherwise by guesses."""

import itertools
from collections import Counter
from collections.abc import Generator, Iterator

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.cells import Mark, is_number
from neuronpad.data.collector import Collector
from neuronpad.data.footer import is_footer, may_be_footer
from neuronpad.data.layout import Layout, extent, find_layout, guess_first_row, guess_header_rows
from neuronpad.data.sheets import ReadingError, Row, Sheet
from neuronpad.data.table import Column, Table
from neuronpad.data.text_file import open_text
from neuronpad.data.workbook import is_workbook, open_workbook
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.limits import MEGABYTE, Limits
from neuronpad.engine.network import Reading

MAX_ROWS = 100_000
CELLS_AT_ONCE = 50_000
HEAD_ROWS = 60
MAX_FOOTER_ROWS = 50
MAX_NOTES = 10
GUESS = Reading()


def read_table(file: bytes, limits: Limits, reading: Reading = GUESS) -> Table:
    steps = reading_table(file, limits, reading)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        table: Table = done.value
        return table


def reading_table(
    file: bytes, limits: Limits, reading: Reading = GUESS
) -> Generator[float, None, Table]:
    """Yields its progress, from 0 to 1."""
    if len(file) > limits.table_bytes:
        raise LimitError(
            f"The data is larger than the limit of {limits.table_bytes // MEGABYTE} MB."
        )
    if not file.strip():
        raise NeuronpadError("There is nothing in the file.")
    sheet = open_sheet(file, limits, reading)
    try:
        return (yield from _read_sheet(sheet, limits))
    except LimitError as error:
        if len(sheet.names) > 1:
            raise sheet.error(str(error), "sheet") from None
        raise


def open_sheet(file: bytes, limits: Limits, reading: Reading) -> Sheet:
    if is_workbook(file):
        return open_workbook(file, limits.table_bytes, reading)
    return open_text(file, reading)


def _read_sheet(sheet: Sheet, limits: Limits) -> Generator[float, None, Table]:
    rows = (row for row in sheet.rows if any(map(str.strip, row.cells)))
    notes: list[str] = []
    head = _head(sheet, rows, notes)
    header_rows = sheet.reading.header_rows
    if header_rows is UNSET:
        header_rows = guess_header_rows(head)
    sheet = sheet._replace(
        reading=replace(sheet.reading, first_row=head[0].line, header_rows=header_rows)
    )
    if len(head) <= header_rows:
        raise sheet.error("The data has a header but no rows.", "header_rows")
    layout = find_layout(head, header_rows, sheet.reading.row_names)
    if layout.has_units:
        notes.append(f"Passed over row {head[header_rows].line}, which looks like units.")

    names = layout.names
    max_rows = min(MAX_ROWS, limits.table_bytes // 2 // len(names))
    collector = Collector(len(names), sheet.reading.decimal or None, _usual_mark(sheet.reading))
    below = itertools.chain(head[header_rows + layout.has_units :], rows)
    body = _fitted_rows(sheet, below, head[:header_rows], layout, notes)
    lines: list[int] = []

    def add(chunk: list[Row]) -> None:
        lines.extend(row.line for row in chunk)
        if len(lines) > max_rows:
            raise LimitError(f"The data has more than the limit of {max_rows:,} rows.")
        if chunk:
            collector.add([row.cells for row in chunk])

    held: list[Row] = []  # the latest rows, if they may turn out to be the footer
    while chunk := list(itertools.islice(body, max(1, CELLS_AT_ONCE // len(names)))):
        sure, held = _hold_back(held + chunk, layout.margin, keep_first=not lines)
        add(sure)
        yield chunk[-1].progress
    if not lines:
        raise sheet.error("The data has a header but no rows.", "header_rows")

    columns = collector.columns(names)
    margin = layout.margin
    footer: list[Row] = []
    while held and is_footer(held[-1].cells[margin:], columns[margin:], collector.mark):
        footer.insert(0, held.pop())
    if held:
        add(held)
        columns = collector.columns(names)
    for row in footer:
        label = next(filter(str.strip, row.cells))
        notes.append(f"Passed over row {row.line} under the table: {quote(label)}.")

    columns = _named([column for column in columns if column.name or _has_content(column)], names)
    if not columns:
        raise sheet.error("There are no values in the file.", "first_row")
    reading = replace(sheet.reading, row_names=layout.row_names, decimal=collector.mark or UNSET)
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"Passed over {len(notes) - MAX_NOTES:,} more rows."]
    return Table(
        columns, lines, header_rows > 0, notes, reading, sheet.names, collector.deciding_mark
    )


def _head(sheet: Sheet, rows: Iterator[Row], notes: list[str]) -> list[Row]:
    """The table's first rows, from its header on."""
    head = list(itertools.islice(rows, HEAD_ROWS))
    if not head:
        raise sheet.error("There is nothing in the file.", "sheet" if sheet.names else "separator")
    first_row = sheet.reading.first_row or head[guess_first_row(head)].line
    if head[0].line < first_row:
        notes.append(f"Passed over the title above row {first_row}.")
    later = (row for row in itertools.chain(head, rows) if row.line >= first_row)
    if not (head := list(itertools.islice(later, HEAD_ROWS))):
        raise sheet.error(f"There is nothing from row {first_row} on.", "first_row")
    return head


def _usual_mark(reading: Reading) -> Mark:
    """Spreadsheets write semicolons where the comma is taken, so 1.200 may then be a thousand."""
    return None if reading.separator == ";" else "."


def _fitted_rows(
    sheet: Sheet, rows: Iterator[Row], header: list[Row], layout: Layout, notes: list[str]
) -> Iterator[Row]:
    """Each as wide as the table, without remarks, repeated headers or notes at the side."""
    width = len(layout.names)
    headings = [row.cells for row in header]
    side_note_told = False
    for row in rows:
        cells = row.cells
        if cells in headings or _is_remark(cells, width):
            notes.append(f"Passed over row {row.line}, which is not data.")
            continue
        if len(cells) > width and extent(cells) > width:
            if not sheet.names and len(cells) > layout.padding and cells[width].strip():
                raise _too_many_cells(sheet, row, width)
            if not side_note_told:
                note = next(filter(str.strip, cells[width:]))
                notes.append(f"Passed over what is beside the table, such as {quote(note)}.")
            side_note_told = True
            if not any(map(str.strip, cells[:width])):
                continue
        if len(cells) != width:
            row = row._replace(cells=cells[:width] + [""] * (width - len(cells)))
        yield row


def _is_remark(cells: list[str], width: int) -> bool:
    if not cells[0].lstrip().startswith("#") or is_number(cells[0].lstrip(" #")):
        return False
    return extent(cells) > width or extent(cells) == 1 < width or cells[0] == "#" != cells[-1]


def _too_many_cells(sheet: Sheet, row: Row, width: int) -> ReadingError:
    return sheet.error(
        f"Row {row.line} has {extent(row.cells)} cells, where the table has {width}. "
        "If a value holds the separator, put it in quotes.",
        "separator",
    )


def _hold_back(rows: list[Row], margin: int, *, keep_first: bool) -> tuple[list[Row], list[Row]]:
    end, earliest = len(rows), max(len(rows) - MAX_FOOTER_ROWS, int(keep_first))
    while end > earliest and may_be_footer(rows[end - 1].cells[margin:]):
        end -= 1
    return rows[:end], rows[end:]


def _has_content(column: Column) -> bool:
    return not np.isnan(column.values).all() or bool(column.cells and any(column.cells.texts))


def _named(columns: list[Column], names: list[str]) -> list[Column]:
    """Gives every column a name that no other has."""
    seen: Counter[str] = Counter()
    taken = set(names)
    for number, column in enumerate(columns, start=1):
        given = column.name
        column.name = name = given or f"column {number}"
        seen[name] += 1
        while (seen[name] > 1 or not given) and column.name in taken:
            column.name = f"{name} ({max(seen[name], 2)})"
            seen[name] += column.name in taken
        taken.add(column.name)
    return columns
