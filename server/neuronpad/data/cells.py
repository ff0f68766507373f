"""What a spreadsheet's cell means: a number in some country's spelling, a word, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

Mark = Literal[".", ","] | None  # the decimal mark, where the file leaves no doubt

MISSING = frozenset(
    ["", "-", "–", "—", "--", ".", "?", "na", "n/a", "n.a.", "nan", "null", "\\n", "<na>"]
)

_CURRENCY = r"(?:[$€£¥₹]|R\$|USD|EUR|GBP|CHF|kr\.?)"
_DRESSED = re.compile(
    rf"([+-]?) ?{_CURRENCY}? ?([+-]?)([\d.,][\d.,' ]*?)(e[+-]?\d+)? ?(%|{_CURRENCY})?(-?)",
    re.IGNORECASE,
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPELLINGS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{2,3})*[, ']\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?"),
}
_SIGNS = str.maketrans("−–’", "--'", "\u200b\u200e\u200f\ufeff")


class AmbiguousError(ValueError):
    pass


def tidy(cell: str) -> str:
    """Without what spreadsheets wrap around a value to keep it as text."""
    text = cell.strip()
    if not text.isascii():
        text = text.translate(_SIGNS).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_missing(text: str) -> bool:
    return text.lower() in MISSING or re.fullmatch(r"#[A-Z/0]+[!?]?", text) is not None


def _parts(text: str) -> tuple[bool, str, str, bool] | None:
    """Whether it is negative, its digits, its exponent, and whether it is a percentage."""
    text = unicodedata.normalize("NFKC", text).removeprefix("'")
    bracketed = text.startswith("(") and text.endswith(")")
    found = _DRESSED.fullmatch(text[1:-1] if bracketed else text)
    if not found or not re.search(r"\d", found[3]):
        return None
    signs = found[1] + found[2] + found[6] + "-" * bracketed
    return (signs == "-", found[3], found[4] or "", found[5] == "%") if len(signs) < 2 else None


def decimal_mark(texts: Iterable[str]) -> Mark:
    """The mark that these cells use, if some of them can be read in only one way."""
    marks = set()
    for text in texts:
        if parts := _parts(text):
            fits = [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(parts[1])]
            marks.update(fits if len(fits) == 1 else [])
    return None if len(marks) != 1 else "." if "." in marks else ","


def read_number(text: str, mark: Mark) -> float | None:
    parts = _parts(text)
    if parts is None:
        return None
    negative, digits, exponent, percent = parts
    fits = [each for each, spelling in _SPELLINGS.items() if spelling.fullmatch(digits)]
    if not fits:
        return None
    if mark is None and _EITHER.fullmatch(digits) and "," in digits:
        raise AmbiguousError(f"could be {digits.replace(',', '')} or {digits.replace(',', '.')}")
    used = mark if mark in fits else fits[0]
    value = float(re.sub(rf"[^\d{used}]", "", digits).replace(",", ".") + exponent)
    value = float(f"{value!r}e-2") if percent and "e" not in repr(value) else value / 100**percent
    return (-value if negative else value) if math.isfinite(value) else None
