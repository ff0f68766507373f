"""Which of a table's columns feed which of a network's inputs."""

from msgspec import UNSET

from neuronpad.data.table import Column, Table, plain
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Input

# For each input value: its column, and the category that it stands for, if any.
Feed = tuple[Column, str | None]


def match_columns(table: Table, inputs: list[Input], offered: list[Column]) -> list[Feed]:
    """By name where the header names the inputs, and otherwise in order."""
    places = {plain(column.name): place for place, column in reversed(list(enumerate(offered)))}

    def place_of(input_: Input) -> int | None:
        names = [input_.column] if input_.column else [input_.id, input_.label]
        return next((places[plain(name)] for name in names if name and plain(name) in places), None)

    found = [place_of(input_) if table.has_header else None for input_ in inputs]
    if all(place is None for place in found):
        return _in_order(inputs, offered)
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
    feeds: list[Feed] = []
    for input_, place in zip(inputs, found, strict=True):
        columns = offered[place:][: input_.size]
        if len(columns) < input_.size:
            raise NeuronpadError(
                f"{quote(input_.id)} takes {input_.size} columns, and only {len(columns)} are left."
            )
        feeds += [(column, None if input_.equals is UNSET else input_.equals) for column in columns]
    return feeds


def _in_order(inputs: list[Input], offered: list[Column]) -> list[Feed]:
    # The inputs that stand for one column's categories take that one column between them.
    keys = [(i.column if i.equals and i.column else i.id, n) for i in inputs for n in range(i.size)]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    columns = (
        offered if len(offered) == len(places) else [c for c in offered if c.categories is None]
    )
    if len(columns) != len(places):
        raise NeuronpadError(
            f"The data has {len(offered)} columns for the inputs, "
            f"and the network takes {len(places)}. "
            "Match the counts, or name the inputs in a header."
        )
    categories = [input_.equals or None for input_ in inputs for _ in range(input_.size)]
    return [
        (columns[places[key]], category) for key, category in zip(keys, categories, strict=True)
    ]
