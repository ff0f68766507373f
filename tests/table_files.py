"""Tables as people save them, and what was read from them."""

import io
import math

import openpyxl

from neuronpad.data.reader import read_table
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Reading


def as_bytes(file):
    return file if isinstance(file, bytes) else file.encode()


def read(file, **choices):
    return read_table(as_bytes(file), DEFAULT_LIMITS, Reading(**choices))


def cells(column):
    """A gap is None."""
    return [
        None if math.isnan(value) else column.categories[int(value)] if column.categories else value
        for value in column.values.tolist()
    ]


def contents(table):
    return {column.name: cells(column) for column in table.columns}


def csv_of(**columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
