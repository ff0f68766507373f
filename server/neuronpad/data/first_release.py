"""Release 0.1.0 saved no choices with a table. Its networks go on reading the rows they learnt."""

import re
from dataclasses import replace

import numpy as np
from msgspec import UNSET

from neuronpad.data.cells import is_missing, marks_shown, only_mark
from neuronpad.data.kinds import category_column, number_column, read_numbers
from neuronpad.data.spellings import group_spellings
from neuronpad.data.table import Column, Table
from neuronpad.data.workbook import fullest_sheet, is_workbook
from neuronpad.engine.network import Data, Reading

TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|average|mean", re.IGNORECASE)


def is_from_first_release(data: Data) -> bool:
    """Its page always saved these three fields; every later one saves a reading too."""
    return data.reading is UNSET and UNSET not in (data.name, data.inputs, data.target)


def first_release_reading(file: bytes, data: Data, max_bytes: int) -> Reading:
    names = [*(data.inputs or []), data.target or ""]
    unnamed = all(re.fullmatch(r"column \d+", name) for name in names)
    header_rows = 0 if unnamed else 1
    if is_workbook(file):
        return Reading(sheet=fullest_sheet(file, max_bytes), header_rows=header_rows)
    # It knew only Unicode and Windows-1252.
    wide = b"\0" in file[:99]
    is_utf_8 = file.decode(errors="ignore").encode() == file
    encoding = UNSET if wide else "utf-8" if is_utf_8 else "cp1252"
    return Reading(encoding=encoding, header_rows=header_rows, row_names=False)


def as_first_release(table: Table) -> Table:
    """It knew no units, merged every letter case, and took any last "Average" for a total."""
    first, count = table.columns[0].cells, len(table.lines)
    while first and count > 1 and TOTAL.fullmatch(first.texts[first.codes[count - 1]]):
        count -= 1
    file_has_mark = any(
        marks_shown(c.cells.texts) if c.cells else np.any(c.values % 1 > 0) for c in table.columns
    )
    columns = [_column(column, count, file_has_mark) for column in table.columns]
    return replace(table, columns=columns, lines=table.lines[:count])


def _column(column: Column, count: int, file_has_mark: bool) -> Column:
    if column.cells is None:
        return replace(column, values=column.values[:count])
    cells = replace(column.cells, codes=column.cells.codes[:count])
    if not file_has_mark and not only_mark(marks_shown(cells.texts)):
        cells = replace(cells, mark=None if any("," in text for text in cells.texts) else ".")
    counts = {text: n for text, n in cells.counts().items() if n and not is_missing(text)}
    numbers = read_numbers(cells, with_unit=False)
    if 2 * sum(counts.get(text, 0) for text in numbers.words) <= sum(counts.values()):
        # A cell that could be read two ways was a gap.
        return replace(number_column(column.name, cells, numbers), ambiguous=None)
    groups = group_spellings(counts).values()
    return category_column(column.name, cells, {t: group[0] for group in groups for t in group})
