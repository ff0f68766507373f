"""Which of a table's columns are, by default, its target and its inputs."""

import re

import numpy as np
from numpy.typing import NDArray

from neuronpad.data.cells import is_date
from neuronpad.data.layout import YEARS
from neuronpad.data.table import Column, Table

MAX_CATEGORIES = 50
MIN_ROWS = 8  # to tell a counter by its values alone
LONG_RUN = 100  # so many whole numbers in a row are no measurements, wherever they start
NEARLY_ALL = 0.9

# What a column holds decides. Its heading only settles what the values leave open.
IDENTIFIER_HEADING = re.compile(r"(?i:(^|[\W_])id(entifier)?($|[\W_]))|[a-z]I[Dd]$")
COUNTER_HEADING = re.compile(r"index|row ?(names?)?|obs|n[or]\.?|#|unnamed: 0", re.IGNORECASE)
_NAME = r"(first|last|full|family|given|fore|sur|nick|user|vor|nach)?[\W_]?names?"
_PERSON = r"student|pupil|patient|participant|respondent|employee|customer|person|player|teacher"
_NAMED = rf"({_PERSON}|child|parent|member|owner|client|candidate|author|athlete)"
PERSON_HEADING = re.compile(
    rf"{_NAME}|nom|nombre|{_PERSON}|{_NAMED}(['’]s)?[\W_]?{_NAME}|{_NAME} of (the )?{_NAMED}"
    rf"|.*\byour {_NAME}\W*",
    re.IGNORECASE,
)
DATE_HEADING = re.compile(r"(^|(?<!to)[\W_])(date|datum|dob)($|[\W_])", re.IGNORECASE)
MEASURE_HEADING = re.compile(
    r"(?i:(^|[\W_])(age|dose|size|length|height|depth|distance|temperature|hours|score)($|[\W_]))"
    r"|^[a-hj-mo-z]\d?$"  # a variable, as in algebra; i and n count, and R's row numbers are X
)
YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d(?!\d)")
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
TITLED_NAME = re.compile(r"(Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Herr|Frau|Mme)\.? \D+")
PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "van", "von"}

COUNTS_ROWS = "only counts rows"
NAMES_ROWS = "only names rows"
HOLDS_DATES = "holds dates"


def default_target(table: Table) -> Column:
    named = [c for c in table.columns if c.name.lower() in ("label", "class", "target", "y")]
    usable = (c for c in reversed(table.columns) if why_not_an_input(c, table) is None)
    return named[-1] if named else next(usable, table.columns[-1])


def left_out_columns(
    columns: list[Column], table: Table, *, in_time: bool = False
) -> dict[str, str]:
    """Those of `columns` that are no inputs unless the user chooses them, and why."""
    reasons = {c.name: reason for c in columns if (reason := why_not_an_input(c, table))}
    # In a table of two columns, the one is the input even if it runs 1, 2, 3.
    lone_counter = len(columns) == 1 and COUNTS_ROWS in reasons.values()
    return {} if lone_counter and not in_time else reasons


def dates_run_backwards(column: Column) -> bool:
    """Only dates that begin with their year are sure to sort as text does."""
    places = column.values[~np.isnan(column.values)]
    if not column.categories or len(places) < 2:
        return False
    first, last = (column.categories[int(place)] for place in places[[0, -1]])
    return bool(YEAR_FIRST.match(first) and YEAR_FIRST.match(last)) and first > last


def why_not_an_input(column: Column, table: Table) -> str | None:
    values = column.values[~np.isnan(column.values)]
    if 2 * len(values) <= len(column.values):
        return None if column.ambiguous else "is mostly empty"
    # R and pandas put the names of the rows first, under no heading.
    unnamed = column.name == "column 1" and table.has_header
    if unnamed and len(np.unique(values)) > max(len(values) / 2, 1):
        return None if np.isin(values, YEARS).all() else NAMES_ROWS
    if column.categories is not None:
        return _why_not_categories(column.name, column.categories, len(values))
    if len(values) < 3 or values.min() < 0 or (values != np.floor(values)).any():
        return None
    leading = column.name == table.columns[0].name
    return _why_not_whole_numbers(column.name, values.astype(np.float64), leading=leading)


def _why_not_categories(name: str, categories: list[str], rows: int) -> str | None:
    kinds = len(categories)
    sample = categories[:: kinds // 100 + 1]
    if sum(map(is_date, sample)) >= 0.8 * len(sample):
        return HOLDS_DATES
    # A category that hardly recurs teaches nothing about any other row.
    if (kinds >= 4 and kinds > 0.6 * rows) or (kinds > 12 and kinds > 0.4 * rows):
        return NAMES_ROWS
    headed = PERSON_HEADING.fullmatch(name) or (kinds > 12 and IDENTIFIER_HEADING.search(name))
    personal = all(EMAIL.fullmatch(text) or TITLED_NAME.fullmatch(text) for text in sample)
    if (headed and kinds > 2) or personal or _are_full_names(sample):
        return "holds names"
    return "has too many kinds" if kinds > MAX_CATEGORIES else None


def _are_full_names(texts: list[str]) -> bool:
    """Two or three capitalised words each, few of them shared: unlike Group A or Very Good."""
    names = [
        [word for word in text.replace(",", " ").split() if word not in PARTICLES]
        for text in texts
        if not text.isupper()
    ]
    fitting = [words for words in names if len(words) in (2, 3) and all(map(_is_name, words))]
    words = [word for name in fitting for word in name]
    return len(fitting) >= max(5, NEARLY_ALL * len(texts)) and len(set(words)) > 0.75 * len(words)


def _is_name(word: str) -> bool:
    return word[0].isupper() and not word[-1].isdigit()


def _why_not_whole_numbers(name: str, values: NDArray[np.float64], *, leading: bool) -> str | None:
    count, low, high = len(values), int(values.min()), int(values.max())
    if _are_compact_dates(values) or _count_time(name, low, high):
        return HOLDS_DATES
    if IDENTIFIER_HEADING.search(name):  # the same one may have many rows
        return NAMES_ROWS if len(np.unique(values)) >= min(NEARLY_ALL * count, 20) else None
    if high - low < count / 2 or len(np.unique(values)) < NEARLY_ALL * count - 1:
        return None
    if COUNTER_HEADING.fullmatch(name):
        return NAMES_ROWS
    if count < MIN_ROWS or (low in YEARS and high in YEARS) or MEASURE_HEADING.search(name):
        return None
    if _counts_rows(values, leading=leading):
        return COUNTS_ROWS
    # Serial numbers are long and of one length, and either close together or very long.
    digits = len(str(low))
    serial = (digits >= 9 and count >= 30) or (digits >= 6 and high < 1.05 * low)
    unrounded = (values % 10 != 0).mean() > 0.5
    return NAMES_ROWS if serial and digits == len(str(high)) and unrounded else None


def _counts_rows(values: NDArray[np.float64], *, leading: bool) -> bool:
    """Allowing for some rows that were deleted or entered twice."""
    kinds, low, steps = len(np.unique(values)), int(values.min()), np.diff(values)
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= 0.75
    if kinds >= NEARLY_ALL * (values.max() - low + 1):
        round_start = low <= 2 or (low % 100 <= 1 and kinds >= 20)
        # Out of order and among the other columns, 1 to n are ranks.
        return (in_order or leading) and (round_start or low >= 1000 or kinds >= LONG_RUN)
    # What is left of a counter after filtering still rises, and mostly by one.
    return low <= 5 and bool((steps > 0).all()) and (steps == 1).mean() > 0.5 and kinds >= 20


def _count_time(name: str, low: int, high: int) -> bool:
    """A spreadsheet's days since 1900, or a few years of Unix's seconds since 1970."""
    days = DATE_HEADING.search(name) is not None and 10_000 <= low <= high <= 70_000
    return days or 1.4e9 <= low < high <= min(2.2e9, 1.05 * low)


def _are_compact_dates(values: NDArray[np.float64]) -> bool:
    """Such as 20250301."""
    if not 19000101 <= values.min() <= values.max() <= 21001231:
        return False
    months, days = values // 100 % 100, values % 100
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())
