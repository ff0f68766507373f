"""What a spreadsheet's cell means: a number in some country's spelling, a date, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

Mark = Literal[".", ","] | None  # the decimal mark, where the file leaves no doubt

MISSING = frozenset(
    ["", "-", "–", "—", "--", ".", "?", "na", "n/a", "n.a.", "nan", "null", "\\n", "<na>"]
)
MAX_VALUE_LENGTH = 400  # of a number or a date; it bounds the time of the patterns below

_CURRENCY = r"(?:[$¢-¥₠-₿]|R\$|USD|EUR|GBP|CHF|kr\.?)"
_PLAIN = re.compile(r"(-?)(\d+(?:[.,]\d+)?)")
_DRESSED = re.compile(
    rf"([+-]?) ?{_CURRENCY}? ?([+-]?)([\d.,][\d.,' ]*?)(e[+-]?\d+)? ?(%|{_CURRENCY})?(-?)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(.*\d) ?(°?[^\W\d_]{1,12}(?:/[^\W\d_]{1,6})?[23]?\.?|°)")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPELLINGS: dict[Literal[".", ","], re.Pattern[str]] = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{2,3})*[, ']\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?"),
}
_SIGNS = str.maketrans("−–’", "--'", "\u200b\u200e\u200f\ufeff")
_SHAPE = str.maketrans("23456789", "1" * 8)
_DIGIT = re.compile(r"\d")
_EXCEL_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DAY, _YEAR = r"[0-3]?\d(st|nd|rd|th)?", r"(1[5-9]|20)\d\d"
_DATES = [
    rf"{_YEAR}[-/.年] ?[01]?\d[-/.月] ?{_DAY}日?",
    rf"{_DAY}[-/.] ?{_DAY}[-/.] ?({_YEAR}|\d\d)",
    rf"{_YEAR}[-/][01]\d|[01]?\d/{_YEAR}|{_YEAR}[- ]?[qwm]\d\d?|q[1-4][- ]{_YEAR}",
    rf"{_DAY}[-/ ]?{_MONTH}([-/, ]*({_YEAR}|\d\d))?",
    rf"{_MONTH}[-/ ]({_DAY},? )?({_YEAR}|\d\d?)",
    rf"{_DAY}\.? (de )?[^\W\d]{{3,12}}\.? (de )?{_YEAR}",
]
_DATE = re.compile(rf"([a-z]{{3,9}},? )?({'|'.join(_DATES)})(,?[ t]+\d\d?:\d\d.*)?", re.IGNORECASE)


class AmbiguousError(ValueError):
    pass


class StoredNumber(str):
    """A workbook's own number. Its point says nothing of how the text beside it was typed."""

    __slots__ = ()


class _Parts(NamedTuple):
    negative: bool
    digits: str
    exponent: str = ""
    percent: bool = False


def tidy(cell: str) -> str:
    """Without what spreadsheets wrap around a value to keep it as text."""
    text = cell.strip()
    if text == cell and text.isascii() and not text.startswith("="):
        return cell  # itself, in case it is a StoredNumber
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_SIGNS).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_missing(text: str) -> bool:
    return text.lower() in MISSING or (text[0] == "#" and _EXCEL_ERROR.fullmatch(text) is not None)


def is_date(text: str) -> bool:
    return len(text) <= MAX_VALUE_LENGTH and _DATE.fullmatch(text) is not None


def is_number(cell: str) -> bool:
    """With either decimal mark, but no unit."""
    return _PLAIN.fullmatch(cell) is not None or read_number(tidy(cell), ".") is not None


def split_unit(text: str) -> tuple[str, str]:
    """The number and the unit of `151 cm`. Any other text comes back whole, with no unit."""
    if len(text) > MAX_VALUE_LENGTH or (text.isascii() and text[-1:] in "01456789"):
        return text, ""
    found = _UNIT.fullmatch(unicodedata.normalize("NFKC", text))
    if not found or not _parts(found[1]) or _parts(text) or is_date(text):
        return text, ""
    return found[1], found[2]


def could_be_either(text: str) -> bool:
    """As 1,200 and 1.200 could be a thousand times more or less."""
    parts = None if isinstance(text, StoredNumber) else _parts(text)
    return parts is not None and _EITHER.fullmatch(parts.digits) is not None


def marks_shown(texts: Iterable[str]) -> set[Mark]:
    """The decimal marks of those cells that can be read in only one way."""
    marks: set[Mark] = set()
    for text in texts:
        # Most cells could only show what is already known.
        if "," not in text and ("." not in text or ("." in marks and text.count(".") == 1)):
            continue
        if not isinstance(text, StoredNumber) and (parts := _parts(text)):
            fitting = _fitting_marks(parts.digits)
            marks.update(fitting if len(fitting) == 1 else [])
    return marks


def only_mark(marks: set[Mark]) -> Mark:
    return next(iter(marks)) if len(marks) == 1 else None


def read_number(text: str, mark: Mark, *, strict: bool = False) -> float | None:
    """Unless `strict`, a cell that only the other mark can explain is read with that."""
    if isinstance(text, StoredNumber):
        return float(text)
    parts = _parts(text)
    if parts is None:
        return None
    negative, digits, exponent, percent = parts
    fitting = _fitting_marks(digits)
    if not fitting or (strict and mark not in fitting):
        return None
    if mark is None and _EITHER.fullmatch(digits):
        raise AmbiguousError
    digits = digits.replace(" ", "").replace("'", "")
    if (mark if mark in fitting else fitting[0]) == ".":
        value = float(digits.replace(",", "") + exponent)
    else:
        value = float(digits.replace(".", "").replace(",", ".") + exponent)
    if not math.isfinite(value):
        return None
    if percent:  # moving the point is exact, where dividing is not
        value = value / 100 if "e" in repr(value) else float(f"{value!r}e-2")
    return -value if negative else value


def _fitting_marks(digits: str) -> tuple[Mark, ...]:
    return _marks_for_shape(digits.translate(_SHAPE))


@lru_cache(maxsize=1024)  # a column's numbers have few shapes
def _marks_for_shape(shape: str) -> tuple[Mark, ...]:
    return tuple(mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(shape))


def _parts(text: str) -> _Parts | None:
    if len(text) > MAX_VALUE_LENGTH:
        return None
    if found := _PLAIN.fullmatch(text):
        return _Parts(bool(found[1]), found[2])
    text = unicodedata.normalize("NFKC", text).removeprefix("'")
    bracketed = text.startswith("(") and text.endswith(")")
    found = _DRESSED.fullmatch(text[1:-1] if bracketed else text)
    if not found or not _DIGIT.search(found[3]):
        return None
    signs = found[1] + found[2] + found[6] + "-" * bracketed
    if len(signs) > 1:
        return None
    return _Parts(signs == "-", found[3], found[4] or "", found[5] == "%")
