"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import io
import itertools
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from neuronpad.engine.errors import LimitError, NeuronpadError

DELIMITERS = "\t;,| "  # in order of preference, where they fit equally well
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MAX_COLUMNS = 20_000
UNPACKING = 8  # how many times the file limit a workbook may be inside


class Row(NamedTuple):
    line: int
    cells: list[str]
    progress: float  # from 0 to 1


def read_rows(data: bytes, max_bytes: int) -> Iterator[Row]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise NeuronpadError("This is an old or protected Excel file. Save it as .xlsx or CSV.")
    return _workbook_rows(data, max_bytes) if data.startswith(b"PK\x03\x04") else _text_rows(data)


def _text_rows(data: bytes) -> Iterator[Row]:
    from charset_normalizer import from_bytes  # slow to load

    # What reads as UTF-8 is UTF-8, however unlike a language a table of numbers looks.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    decoded = min(
        readings, key=lambda one: one.encoding != "utf_8" or b"\0" in data[:99], default=None
    )
    text = "\0" if decoded is None else str(decoded).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise NeuronpadError("This is not a CSV, TSV or xlsx file. Save it as CSV, in UTF-8.")

    size = 0

    def lines() -> Iterator[str]:
        nonlocal size
        for found in re.finditer(r"[^\r\n]*(?:\r*\n|\r|$)", text):
            size = found.end()
            yield found[0]

    sample = [line for line in itertools.islice(lines(), 200) if line.strip()][:60]
    delimiter = max(DELIMITERS, key=lambda each: _fit(sample, each))
    source = (line.strip() for line in lines()) if delimiter == " " else lines()
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            _check_width(len(cells))
            yield Row(reader.line_num, cells, size / (len(text) or 1))
    except csv.Error as error:
        raise NeuronpadError(
            f"Row {reader.line_num} cannot be read: {error}. Is a quote left open?"
        ) from None


def _fit(lines: list[str], delimiter: str) -> float:
    """The share of lines that a delimiter cuts into the usual number of cells."""
    try:
        rows = csv.reader(
            (line.strip("\r\n ") for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        widths = Counter(len(row) for row in rows)
    except csv.Error:
        return -1
    width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    # A word alone at the top, over cells like 0,5, is one column of decimals.
    lone = (
        delimiter == ","
        and width == 2
        and "," not in lines[0]
        and all(re.fullmatch(r"\s*-?\d+(,\d+)?\s*", x) for x in lines[1:])
    )
    if width == 1 or lone:
        return 0.3 if delimiter == "\t" else 0
    # Commas and spaces are found inside cells too, so they must fit better to be chosen.
    return count / len(lines) * {",": 0.7, " ": 0.5}.get(delimiter, 1)


def _workbook_rows(data: bytes, max_bytes: int) -> Iterator[Row]:
    import openpyxl  # slow to load

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKING * max_bytes:
                raise LimitError("The workbook is too large once unpacked. Save its sheet as CSV.")
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        heights = {sheet.title: sheet.max_row for sheet in sheets}
        # A cover sheet or a page of notes is smaller than the data.
        sheet = max(sheets, key=_filled)
        height = heights[sheet.title] or 1
        for line, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
            _check_width(len(cells))
            yield Row(line, [_as_text(cell) for cell in cells], min(line / height, 1))
    except NeuronpadError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged file makes it raise
        raise NeuronpadError("This is not a workbook that can be read. Save it as CSV.") from error


def _filled(sheet: Any) -> int:
    sheet.reset_dimensions()  # some programs write them wrongly
    return sum(
        cell is not None for row in sheet.iter_rows(max_row=50, values_only=True) for cell in row
    )


def _as_text(cell: object) -> str:
    # An exponent shows that the point is a decimal one, whatever text cells nearby are like.
    return (
        ""
        if cell is None
        else f"{cell:.16e}"
        if isinstance(cell, float) and cell % 1
        else str(cell)
    )


def _check_width(count: int) -> None:
    if count > MAX_COLUMNS:
        raise LimitError(f"The data has {count:,} columns; the limit is {MAX_COLUMNS:,}.")
