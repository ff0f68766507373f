"""Which of a column's texts are values, and which are one value typed twice."""

import re
from collections.abc import Collection

from neuronpad.data.cells import is_missing
from neuronpad.data.table import plain

SHORT_WORDS = {"no", "on", "ja", "si", "sí", "ok", "да"}
INITIALS = [{"m", "f"}, {"y", "n"}, {"t", "f"}]
TRUTH_WORDS = {"yes", "no", "true", "false", "on", "off"}
REGIONS = {"eu", "europe", "asia", "apac", "emea", "latam", "africa", "oceania"}


def values_among(texts: Collection[str]) -> list[str]:
    """Without the signs for a gap, except where their company shows that they are values."""
    others = [text for text in texts if not is_missing(text)]
    codes = (
        len(others) > 1
        and all(re.fullmatch("[A-Z]{2,5}", text) for text in others)
        and any(len(text) == 2 for text in others)
        and not TRUTH_WORDS.intersection(map(str.lower, others))
    )
    rescued = {"Na"} if any(re.fullmatch("[A-Z][a-z]?", text) for text in others) else set()
    if codes or REGIONS.intersection(map(str.lower, others)):
        rescued.add("NA")
    if "+" in others or "++" in others:
        rescued |= {"-", "--"}
    return others + [text for text in texts if text in rescued]


def group_spellings(counts: dict[str, int]) -> dict[str, list[str]]:
    """By their plain form, with the commonest spelling first."""
    groups: dict[str, list[str]] = {}
    for text in sorted(counts, key=lambda text: -counts[text]):
        groups.setdefault(plain(text), []).append(text)
    return groups


def merge_spellings(counts: dict[str, int]) -> dict[str, str]:
    """For each text, the commonest spelling of its value."""
    groups = group_spellings(counts)
    if len(groups) == len(counts):
        return {text: text for text in counts}
    # One pair like hid and hId shows that letter case has a meaning throughout the column.
    case_matters = any(
        len(set(map(_spaced, group))) > 1 and not all(map(_is_ordinary_case, group))
        for group in groups.values()
    )
    initials = groups.keys() in INITIALS
    merged: dict[str, str] = {}
    for key, group in groups.items():
        any_case = len(group) == 1 or (not case_matters and (initials or _is_word(key, group)))
        firsts: dict[str, str] = {}
        for text in group:
            merged[text] = firsts.setdefault(key if any_case else _spaced(text), text)
    return merged


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _is_ordinary_case(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    return all(word in (word.lower(), word.upper(), word.capitalize()) for word in words)


def _is_word(key: str, spellings: list[str]) -> bool:
    """As against a code, in which case matters: a genotype, a rating, Co and CO."""
    letters = "".join(filter(str.isalpha, key))
    if key in SHORT_WORDS or not letters:
        return True
    if len(letters) == 1 or re.fullmatch(r"(?:(.)\1++)++", letters):
        return False
    return len(letters) > 2 or all(text.isupper() or text.islower() for text in spellings)
