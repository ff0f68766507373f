"""The rows of one sheet of an xlsx file."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.cells import StoredNumber
from neuronpad.data.sheets import ReadingError, Row, Sheet, check_width
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.network import Reading

UNPACKING = 8  # how many times the file limit a workbook may be inside
TOP_ROWS = 50
# Fewer rows than these, with numbers or without, may be a cover sheet or a list of the columns.
MIN_ROWS_OF_NUMBERS, MIN_ROWS_OF_TEXT = 4, 30


def is_workbook(file: bytes) -> bool:
    if file.startswith(b"\xd0\xcf\x11\xe0"):
        raise NeuronpadError("This is an old or protected Excel file. Save it as .xlsx or CSV.")
    return file.startswith(b"PK\x03\x04")


def open_workbook(file: bytes, max_bytes: int, reading: Reading) -> Sheet:
    with _reporting_damage():
        sheets = _visible_sheets(file, max_bytes)
        heights = {name: sheet.max_row or 1 for name, sheet in sheets.items()}
        name = reading.sheet or _first_with_a_table(sheets)
    reading = replace(reading, sheet=name, encoding=UNSET, separator=UNSET)
    if name not in sheets:
        listed = ", ".join(map(quote, list(sheets)[:12]))
        message = f"The workbook has no sheet {quote(name)}. It has {listed}."
        raise ReadingError(message, "sheet", reading, list(sheets))
    return Sheet(_rows(sheets[name], heights[name]), reading, list(sheets))


def fullest_sheet(file: bytes, max_bytes: int) -> str:
    with _reporting_damage():
        return _fullest(_visible_sheets(file, max_bytes))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except NeuronpadError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged file makes it raise
        raise NeuronpadError("This is not a workbook that can be read. Save it as CSV.") from error


def _visible_sheets(file: bytes, max_bytes: int) -> dict[str, Any]:
    import openpyxl  # slow to load

    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        if sum(member.file_size for member in archive.infolist()) > UNPACKING * max_bytes:
            raise LimitError("The workbook is too large once unpacked. Save its sheet as CSV.")
    workbook = openpyxl.load_workbook(io.BytesIO(file), read_only=True, data_only=True)
    return {sheet.title: sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"}


def _top(sheet: Any) -> list[list[object]]:
    """The filled cells of its first rows."""
    sheet.reset_dimensions()  # some programs write them wrongly
    rows = sheet.iter_rows(max_row=TOP_ROWS, values_only=True)
    return [[cell for cell in row if cell is not None] for row in rows]


def _fullest(sheets: dict[str, Any]) -> str:
    return max(sheets, key=lambda name: sum(map(len, _top(sheets[name]))))


def _first_with_a_table(sheets: dict[str, Any]) -> str:
    for name, sheet in sheets.items():
        rows = [row for row in _top(sheet) if len(row) > 1]
        with_numbers = sum(any(isinstance(cell, int | float) for cell in row) for row in rows)
        if with_numbers >= MIN_ROWS_OF_NUMBERS or len(rows) >= MIN_ROWS_OF_TEXT:
            return name
    return _fullest(sheets)


def _rows(sheet: Any, height: int) -> Iterator[Row]:
    with _reporting_damage():
        sheet.reset_dimensions()
        for line, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
            check_width(len(cells))
            yield Row(line, [_as_text(cell) for cell in cells], min(line / height, 1))


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell % 1 > 0:
        return StoredNumber(cell)
    return "" if cell is None else str(cell)
