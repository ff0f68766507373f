"""Which of a table's columns feed which of a network's inputs."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial

from msgspec import UNSET

from neuronpad.data.roles import why_not_an_input
from neuronpad.data.table import Column, Table, plain
from neuronpad.engine.errors import MAX_QUOTE_LENGTH, NeuronpadError, quote
from neuronpad.engine.network import Input, without_features

# For each input value: its column, and the category that it stands for, if any.
Feed = tuple[Column, str | None]
Key = Callable[[str], str]

UNITS = {
    *("mm", "cm", "m", "km", "in", "ft", "mg", "g", "kg", "lb", "lbs", "ml", "l"),
    *("ms", "sec", "h", "hrs", "hours", "days", "yrs", "years", "usd", "eur", "gbp", "pct"),
}
MIN_LIKENESS = 0.7
MAX_COMPARED = 40  # every name with every other; beyond this only shared words are sought


def match_columns(table: Table, inputs: list[Input], offered: list[Column]) -> list[Feed]:
    """By name where the header names the inputs, and otherwise in order."""
    inputs = without_features(inputs)
    found = _places_by_name(inputs, offered) if table.has_header else [None]
    if all(place is None for place in found):
        feeds = _in_order(table, inputs, offered)
        if table.has_header:
            _check_order(inputs, feeds, offered)
        return feeds
    if None in found:
        lacking = [
            quote(i.column or i.label or i.id)
            for i, p in zip(inputs, found, strict=True)
            if p is None
        ]
        raise NeuronpadError(
            "The header names some of the inputs, "
            f"but not {', '.join(dict.fromkeys(lacking[:8]))}. Name them all, or none."
        )
    feeds = []
    for input_, place in zip(inputs, found, strict=True):
        columns = offered[place:][: input_.size]
        if len(columns) < input_.size:
            raise NeuronpadError(
                f"{quote(input_.id)} takes {input_.size} columns, and only {len(columns)} are left."
            )
        feeds += [(column, None if input_.equals is UNSET else input_.equals) for column in columns]
    return feeds


def is_named(inputs: list[Input], offered: list[Column]) -> bool:
    return None not in _places_by_name(without_features(inputs), offered)


def _names(input_: Input) -> list[str]:
    return (
        [input_.column] if input_.column else [name for name in (input_.id, input_.label) if name]
    )


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _letters(name: str) -> str:
    return "".join(_words(name))


def _without_unit(name: str) -> str:
    words = _words(name)
    return "".join(words[:-1] if len(words) > 1 and words[-1] in UNITS else words)


def _places_by_name(inputs: list[Input], offered: list[Column]) -> list[int | None]:
    """Exactly where possible, then ever more loosely, but never where that fits two columns."""
    wanted = [tuple(_names(input_)) for input_ in inputs]
    places: dict[tuple[str, ...], int] = {}
    # A unit may be on one side only: height_in is not height_cm.
    comparisons: list[tuple[Key, Key]] = [
        (str, str),
        (plain, plain),
        (_letters, _letters),
        (_letters, _without_unit),
        (_without_unit, _letters),
    ]
    for input_key, column_key in comparisons:
        lacking = [names for names in dict.fromkeys(wanted) if names not in places]
        if not lacking:
            break
        free: dict[str, list[int]] = {}
        taken = set(places.values())
        for place, column in enumerate(offered):
            if place not in taken:
                free.setdefault(column_key(column.name), []).append(place)
        for names in lacking:
            keys = [key for key in map(input_key, names) if key and len(free.get(key, [])) == 1]
            if keys:
                places[names] = free[keys[0]][0] if input_key is str else free.pop(keys[0])[0]
    return [places.get(names) for names in wanted]


def _check_order(inputs: list[Input], feeds: list[Feed], offered: list[Column]) -> None:
    """Refuses to feed by position where the names suggest another order."""
    holders: dict[str, list[str]] = {}
    for column in offered:
        for word in set(_words(column.name)):
            holders.setdefault(word, []).append(column.name)
    start = 0
    for input_ in inputs:
        own = [column.name for column, _ in feeds[start : start + input_.size]]
        start += input_.size
        for name in _names(input_):
            rivals = [holders[w][0] for w in _words(name) if len(holders.get(w, [])) == 1]
            if len(offered) <= MAX_COMPARED:
                rivals += [c.name for c in offered if _likeness(name, c.name) >= MIN_LIKENESS]
            best = max([own[0], *rivals], key=partial(_likeness, name))
            if best not in own:
                raise NeuronpadError(
                    f"The column {quote(best)} looks like the input {quote(name)}, but is not in "
                    "its place. Name the columns as the inputs are named, or put them in order."
                )


def _likeness(name: str, other: str) -> float:
    """From 0 to 1, and 1 more if they share a word or one's word abbreviates the other's."""
    name, other = name[:MAX_QUOTE_LENGTH], other[:MAX_QUOTE_LENGTH]
    related = any(
        a == b or (min(len(a), len(b)) >= 3 and (a in b or b in a))
        for a in _words(name)
        for b in _words(other)
    )
    return related + SequenceMatcher(None, _letters(name), _letters(other)).ratio()


def _in_order(table: Table, inputs: list[Input], offered: list[Column]) -> list[Feed]:
    # The inputs that stand for one column's categories take that one column between them.
    keys = [(i.column if i.equals and i.column else i.id, n) for i in inputs for n in range(i.size)]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    columns = offered
    if len(columns) != len(places):
        columns = [column for column in offered if column.categories is None]
    if len(columns) != len(places):
        columns = [column for column in offered if why_not_an_input(column, table) is None]
    if len(columns) != len(places):
        noun = "column" if len(offered) == 1 else "columns"
        remedy = (
            "Use a network with fewer inputs."
            if len(offered) < len(places)
            else "Use a network with more inputs; or, in a table of your own, "
            "ignore some columns or name the inputs in a header."
        )
        raise NeuronpadError(
            f"The data has {len(offered)} {noun} for the inputs, "
            f"and the network takes {len(places)}. {remedy}"
        )
    categories = [input_.equals or None for input_ in inputs for _ in range(input_.size)]
    return [
        (columns[places[key]], category) for key, category in zip(keys, categories, strict=True)
    ]
