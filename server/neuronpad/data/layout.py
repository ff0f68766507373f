"""Where a sheet's table is, judged by its first rows: title, header, and notes at the side."""

import itertools
from collections import Counter
from dataclasses import dataclass

from msgspec import UNSET, UnsetType

from neuronpad.data.cells import is_date, is_missing, is_number, read_number, split_unit, tidy
from neuronpad.data.sheets import Row

YEARS = range(1600, 2101)
MAX_COLUMNS_JUDGED, MAX_CELLS_JUDGED = 200, 30

Grid = list[list[str]]


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each cell of a row; empty where the header gives none
    margin: int  # how many empty columns are to its left
    padding: int  # a row with more cells than this has a separator inside a value
    row_names: bool | UnsetType  # unset unless the header is one cell short
    has_units: bool  # in the row under the header


def guess_first_row(head: list[Row]) -> int:
    """The place in `head` of the first row that is no title or remark."""
    grid = _grid(head)
    usual = _commonest([_filled(cells) for cells in grid])
    width = _commonest([extent(cells) for cells in grid])

    def is_title(place: int) -> bool:
        cells = grid[place]
        first = next(filter(None, cells), "")
        if first.startswith("sep="):
            return True
        if first.startswith(("#", "//")):  # a remark, unless it is the only header
            rest = grid[place + 1 :]
            over_header = len(rest) > 1 and _numeric_places(rest) and _is_header(rest[0], rest[1:])
            return extent(cells) != width or usual == 1 or bool(over_header)
        sparse = _filled(cells) <= usual / 2 or (usual > 2 and extent(cells) < width - 1)
        return sparse and not is_number(first)

    start = next((place for place in range(len(grid)) if not is_title(place)), 0)
    if start == 0:
        return 0
    above, top, below = grid[start - 1], grid[start], grid[start + 1 :]
    if not _is_header(top, below):
        # Sparse rows over the data are its header, or data with gaps, unless they are one cell.
        while start and _filled(grid[start - 1]) > 1 and _is_as_wide(head[start - 1], head[start]):
            start -= 1
        return start
    names_groups = _filled(above) > 1 and head[start - 1].line + 1 == head[start].line
    return start - 1 if names_groups and not _names_every_column(top, below) else start


def guess_header_rows(head: list[Row]) -> int:
    top, *below = _grid(head)
    if _is_short(head) and _names_rows(below):
        top = ["", *top[:-1]]
    if len(below) > 1 and _is_second_header(top, below):
        return 2
    return int(_is_header(top, below))


def find_layout(head: list[Row], header_rows: int, row_names: bool | UnsetType) -> Layout:
    grid = _grid(head)
    header, body = grid[:header_rows], grid[header_rows:]
    if header_rows != 1 or not _is_short(head):
        row_names = UNSET
    elif row_names is UNSET:
        row_names = _names_rows(body)
    names = _joined([["", *header[0][:-1]]] if row_names else header)

    # Past the last name, only a well-filled column is part of the table.
    rows_filled = [_filled(list(column)) for column in zip(*body, strict=True)]
    full = [place + 1 for place, count in enumerate(rows_filled) if 2 * count > len(body)]
    width = max(extent(names), *full, 1)
    padding = max(len(head[0].cells), width)
    if not header:
        padding = max(_commonest([len(row.cells) for row in head]), width)
        width = padding
    names = (names + [""] * width)[:width]
    margin = min(next((p for p, cell in enumerate(cells) if cell), width - 1) for cells in grid)
    has_units = bool(header) and len(body) > 1 and _is_units(body[0], body[1:])
    return Layout(names, min(margin, width - 1), padding, row_names, has_units)


def extent(cells: list[str]) -> int:
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip()), 0)


def _grid(head: list[Row]) -> Grid:
    """Tidy rows of one length, without a note that stands beyond an empty column."""
    width = max(extent(row.cells) for row in head)
    tidied = {cell: tidy(cell) for cell in set().union(*(row.cells for row in head))} | {"": ""}
    grid = [[tidied[cell] for cell in (row.cells + [""] * width)[:width]] for row in head]
    filled = [_filled(list(column)) for column in zip(*grid, strict=True)]
    well_filled = [place for place, count in enumerate(filled) if 2 * count > len(grid)]
    gaps = (place for place in range(max(well_filled, default=width), width) if not filled[place])
    end = next(gaps, width)
    return [cells[:end] for cells in grid]


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _commonest(sizes: list[int]) -> int:
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size))


def _is_as_wide(row: Row, other: Row) -> bool:
    return len(row.cells) == len(other.cells) and not row.cells[0].startswith("#")


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_number(split_unit(cell)[0])


def _columns(rows: Grid) -> Grid:
    """Without their gaps."""
    columns = itertools.islice(zip(*rows, strict=True), MAX_COLUMNS_JUDGED)
    return [[cell for cell in column if not is_missing(cell)] for column in columns]


def _numeric_places(rows: Grid) -> list[int]:
    return [
        place
        for place, column in enumerate(_columns(rows))
        if 2 * sum(map(_is_value, column[:MAX_CELLS_JUDGED])) > len(column[:MAX_CELLS_JUDGED])
    ]


def _comes_again(top: list[str], below: Grid) -> bool:
    """Whether its words are mostly among the categories under them, as a row of data's are."""
    numeric = _numeric_places(below)
    # A header may be repeated whole, where files were joined. Over text alone, so may any row.
    others = [cells for cells in below if cells != top or not numeric]
    found = [
        word in column
        for place, (word, column) in enumerate(zip(top, _columns(others), strict=False))
        if place not in numeric and not is_missing(word)
        if word in column or len(set(column)) < len(column)
    ]
    return 2 * sum(found) > len(found)


def _is_header(top: list[str], below: Grid) -> bool:
    """One stray word among numbers is a bad cell to report, not a header to pass over."""
    numeric = _numeric_places(below)
    if numeric == [0] and not top[0] and all(top[1:]):
        numeric = []  # numbered rows, with no heading
    cells = [top[place] for place in numeric] or top
    numbers = [cell for cell in cells if _is_value(cell)]
    words = [cell for cell in cells if not _is_value(cell) and not is_missing(cell)]
    if len(words) > len(numbers):
        if numeric:
            return len(words) > 1 or not _comes_again(top, below)
        dated = any(map(is_date, top)) and any(is_date(cell) for row in below[:1] for cell in row)
        return not dated and not _comes_again(top, below)
    columns = _columns(below)
    labelled = [(top[place], columns[place]) for place in numeric if top[place].isdecimal()]
    if not numbers or len(labelled) != len(numbers) or _comes_again(top, below):
        return not below and _counts(numbers) and len(numbers) > 4
    named = any(cell and not _is_value(cell) for cell in top) or not top[0]
    return _are_years(labelled, named) or _are_column_numbers(labelled, named)


def _counts(cells: list[str]) -> bool:
    if not cells or not cells[0].isdecimal():
        return False
    return cells == [str(int(cells[0]) + step) for step in range(len(cells))]


def _are_column_numbers(labelled: list[tuple[str, list[str]]], named: bool) -> bool:
    """As pixels have, and as pandas writes for columns with no names."""
    if not _counts([label for label, _ in labelled]):
        return False
    cells = [cell for _, column in labelled for cell in column]
    over_fractions = len(cells) > 5 * len(labelled) and not any(map(str.isdecimal, cells))
    return len(labelled) > (1 if over_fractions and labelled[0][0] == "0" else 2 if named else 4)


def _are_years(labelled: list[tuple[str, list[str]]], named: bool) -> bool:
    years = [int(label) for label, _ in labelled]
    if not all(year in YEARS for year in years) or len(set(years)) < len(years):
        return False
    values = [read_number(cell, ".") or 0 for _, column in labelled for cell in column]
    if not any(value % 1 == 0 and 1000 <= value <= 4000 for value in values):
        return named or len(years) > 1
    # Among values of the same size, only years in small steps stand out.
    steps = {later - earlier for earlier, later in itertools.pairwise(years)}
    over_years = all(value % 1 == 0 and int(value) in YEARS for value in values)
    return bool(steps) and steps <= {1, 2, 5, 10, -1} and not over_years


def _is_short(head: list[Row]) -> bool:
    """Whether the first row has one cell fewer than the rest."""
    count = len(head[0].cells)
    longer = sum(extent(row.cells) == count + 1 for row in head[1:])
    return longer > 0 and all(len(row.cells) > count for row in head[1:-1] or head[1:])


def _names_rows(body: Grid) -> bool:
    """R and pandas leave the heading off a first column that names the rows."""
    firsts = [cells[0] for cells in body]
    measured = any(is_number(cell) and not cell.isdecimal() for cell in firsts)
    return 2 * len(set(firsts)) > len(firsts) and not measured


def _names_every_column(top: list[str], below: Grid) -> bool:
    """Each by a different name. The first may go without, as row names do."""
    full = [2 * len(column) > len(below) for column in _columns(below)]
    names = [name for name, is_full in zip(top, full, strict=False) if is_full]
    return all(names[1:]) and len(set(names)) == len(names)


def _is_second_header(top: list[str], below: Grid) -> bool:
    second, body = below[0], below[1:]
    if _names_every_column(top, body) or any(map(_is_value, top)) or second == top:
        return False
    return bool(_numeric_places(body)) and _is_header(second, body)


def _is_units(row: list[str], body: Grid) -> bool:
    cells = [row[place] for place in _numeric_places(body)]
    words = [cell for cell in cells if not is_missing(cell)]
    if not words or any(map(_is_value, words)) or _comes_again(row, body):
        return False
    return len(cells) > 1 or words[0].startswith(("(", "["))


def _own_or_left(left: str, own: str) -> str:
    return own or left


def _joined(header: Grid) -> list[str]:
    """A group's name is written once, in a merged cell, and holds for the columns after it."""
    if not header:
        return []
    *groups, last = header
    spread = [list(itertools.accumulate(row, _own_or_left)) for row in groups]
    names = []
    for place, own in enumerate(last):
        parts = [row[place] for row in (spread if own else groups)] + [own]
        names.append(" ".join(" ".join(dict.fromkeys(parts)).split()))
    return names
