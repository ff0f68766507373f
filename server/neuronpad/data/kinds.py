"""Reads a column's cells as numbers or as categories, and guesses which they are."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from neuronpad.data.cells import AmbiguousError, is_missing, is_number, read_number, split_unit
from neuronpad.data.spellings import merge_spellings, values_among
from neuronpad.data.table import Cells, Column, plain
from neuronpad.engine.errors import quote

MAX_FAULTS = 1000
MAX_CODES = 20  # numbers of so few kinds may be codes, and stand beside words
MAX_STRAY_WORDS = 5
MAX_KEPT_TEXTS = 200  # clean numbers of more kinds than this will never be categories
MAX_MERGES_TOLD = 3
MULTIPLIERS = {"k", "m", "b", "bn", "mn", "mio", "thousand", "million", "billion"}
INFINITE = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE)
BOUND = re.compile(r"[<>≤≥]=? ?\d.*|\d+ ?(\+|(-|to) ?\d+|or [a-z]+)", re.IGNORECASE)


@dataclass
class Numbers:
    """What came of reading each distinct text as a number."""

    read: dict[str, float] = field(default_factory=dict)
    ambiguous: set[str] = field(default_factory=set)
    words: list[str] = field(default_factory=list)
    unit: str = ""


def guess_column(name: str, cells: Cells) -> Column:
    counts = cells.counts()
    numbers = read_numbers(cells, with_unit=True)
    if _holds_numbers(numbers, counts):
        return number_column(name, cells, numbers)
    return _guessed_categories(name, cells)


def as_numbers(column: Column) -> Column:
    if column.categories is None:
        return column
    cells = cells_of(column)
    return number_column(column.name, cells, read_numbers(cells, with_unit=True))


def as_categories(column: Column) -> Column:
    if column.categories is not None:
        return column
    return _guessed_categories(column.name, cells_of(column))


def has_numbers(column: Column) -> bool:
    """Whether reading it as numbers would give some, to judge by a sample."""
    if column.categories is None:
        return True
    sample = column.categories[:: len(column.categories) // MAX_KEPT_TEXTS + 1]
    return any(is_number(split_unit(text)[0]) for text in sample)


def cells_of(column: Column) -> Cells:
    if column.cells:
        return column.cells
    distinct, codes = np.unique(column.values, return_inverse=True)
    names = column.categories
    texts = [
        "" if np.isnan(value) else names[int(value)] if names else number_text(value)
        for value in distinct.tolist()
    ]
    return Cells(texts, codes.astype(np.int32), ".")


def number_text(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def read_numbers(cells: Cells, *, with_unit: bool) -> Numbers:
    counts = {text: count for text, count in cells.counts().items() if not is_missing(text)}
    numbers = Numbers()
    for text in counts:
        _read_into(numbers, text, text, cells)
    if not with_unit or 2 * sum(counts[text] for text in numbers.words) <= sum(counts.values()):
        return numbers

    # A unit is taken off only if most cells have it: 1.6 m among centimetres is a fault.
    split = {text: split_unit(text) for text in numbers.words}
    units: Counter[str] = Counter()
    for text, (_, unit) in split.items():
        units[_singular(unit)] += counts[text] if unit else 0
    usual, count = units.most_common(1)[0]
    if 2 * count <= sum(counts.values()):
        return numbers
    numbers.words = []
    if usual in MULTIPLIERS:  # 900 and 1.2k are not in one unit
        numbers = Numbers(words=[*numbers.read, *numbers.ambiguous])
    for text, (figure, unit) in split.items():
        if _singular(unit) == usual:
            numbers.unit = numbers.unit or unit
            _read_into(numbers, text, figure, cells)
        else:
            numbers.words.append(text)
    return numbers


def number_column(name: str, cells: Cells, numbers: Numbers) -> Column:
    column = _column(name, cells, numbers.read)
    if numbers.unit:
        column.notes.append(f"Read {quote(name)} as numbers, in {numbers.unit}.")
    if numbers.ambiguous:
        doubtful = np.array([text in numbers.ambiguous for text in cells.texts])
        row = int(doubtful[cells.codes].argmax())
        column.ambiguous = row, cells.texts[cells.codes[row]]
        for row in column.faults:
            if (text := cells.texts[cells.codes[row]]) in numbers.ambiguous:
                column.faults[row] = f"is {quote(text)}, which could have either decimal mark"
    elif not numbers.words and len(cells.texts) > MAX_KEPT_TEXTS:
        column.cells = None
    return column


def category_column(name: str, cells: Cells, spellings: Mapping[str, str]) -> Column:
    """`spellings` gives the category of each text that is not a gap."""
    # Each as a plain str, since JSON cannot be made of a StoredNumber.
    categories = sorted(set(map(str, spellings.values())), key=lambda text: (plain(text), text))
    places = {category: place for place, category in enumerate(categories)}
    column = _column(name, cells, {text: places[own] for text, own in spellings.items()})
    column.categories = categories or None
    merges = [(text, own) for text, own in spellings.items() if text != own]
    if merges:
        told = [f"{quote(text)} as {quote(own)}" for text, own in merges[:MAX_MERGES_TOLD]]
        more = f", and {len(merges) - len(told):,} more" if len(merges) > len(told) else ""
        column.notes.append(f"In {quote(name)}, read {', '.join(told)}{more}.")
    return column


def _guessed_categories(name: str, cells: Cells) -> Column:
    counts = cells.counts()
    return category_column(
        name, cells, merge_spellings({t: counts[t] for t in values_among(counts)})
    )


def _column(name: str, cells: Cells, meanings: Mapping[str, float]) -> Column:
    by_code = np.array([meanings.get(text, np.nan) for text in cells.texts], dtype=np.float64)
    values = by_code[cells.codes]
    rows = np.flatnonzero(np.isnan(values))[:MAX_FAULTS]
    codes = cells.codes[rows].tolist()
    faults = {code: _fault(cells.texts[code]) for code in set(codes)}
    by_row = {row: faults[code] for row, code in zip(rows.tolist(), codes, strict=True)}
    return Column(name, values, faults=by_row, cells=cells)


def _fault(text: str) -> str:
    if not text:
        return "is empty"
    return f"is {quote(text)}, which is {'no value' if is_missing(text) else 'not a number'}"


def _read_into(numbers: Numbers, text: str, figure: str, cells: Cells) -> None:
    try:
        number = read_number(figure, cells.mark, strict=cells.mark_is_chosen)
    except AmbiguousError:
        numbers.ambiguous.add(text)
        return
    if number is None:
        numbers.words.append(text)
    else:
        numbers.read[text] = number


def _singular(unit: str) -> str:
    unit = unit.lower().removesuffix(".")
    return unit.removesuffix("s") if len(unit) > 2 else unit


def _holds_numbers(numbers: Numbers, counts: dict[str, int]) -> bool:
    words, kinds = numbers.words, len(numbers.read) + len(numbers.ambiguous)
    if not words:
        return kinds > 1 or not numbers.unit  # "3rd" in every row is no measurement
    cells_of_words = sum(counts[text] for text in words)
    cells_of_numbers = sum(counts[text] for text in [*numbers.read, *numbers.ambiguous])
    if kinds <= MAX_CODES:
        # A word that comes again, or a bound such as 3+, is an answer; any other is a slip.
        again = [text for text in words if counts[text] > 1 and not INFINITE.fullmatch(text)]
        recur = cells_of_numbers >= 2 * kinds and bool(again)
        answers = recur or (kinds < cells_of_numbers and any(map(BOUND.fullmatch, words)))
        return cells_of_numbers >= cells_of_words and not answers
    # Many different words make it a column of codes, some of which happen to be all digits.
    return len(words) <= max(MAX_STRAY_WORDS, kinds / 10)
