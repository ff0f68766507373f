"""Reads a user's table, once, by the choices in a request and those saved with a network."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as replace_fields

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.columns import match_columns
from neuronpad.data.conforming import fits, with_chosen_kinds
from neuronpad.data.first_release import (
    as_first_release,
    first_release_reading,
    is_from_first_release,
)
from neuronpad.data.reader import GUESS, read_table
from neuronpad.data.table import Table
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data, Network, Reading
from neuronpad.service.context import Context

CELLS_PER_ENTRY = 20_000  # what an entry weighs in a cache, besides its values


def read_data(context: Context, data: Data, network: Network | None = None) -> Table:
    """Its `reading` holds every choice and guess, so that it can be read just so again."""
    if is_from_first_release(data):
        return _read_as_first_release(context, data)
    asked = data.reading or GUESS
    if network is None or asked.hash:
        return _read(context, data, asked)
    saved = (network.data and network.data.reading) or GUESS
    if network.data and is_same_file(network.data, data):
        if is_from_first_release(network.data):
            as_saved = replace(network.data, stored=data.stored, file=data.file)
            saved = _read_as_first_release(context, as_saved).reading
        return _read(context, data, _amended(saved, asked))
    return _read_new_rows(context, data, network, saved)


def is_same_file(saved: Data, data: Data) -> bool:
    return _hash(data) in (_hash(saved), (saved.reading or GUESS).hash)


def file_choices(reading: Reading) -> Reading:
    """Those that take reading the file again, as a column's kind does not."""
    return replace(reading, hash=UNSET, numbers=UNSET, categories=UNSET)


def cache_table(context: Context, hash_: str, choices: Reading | None, table: Table) -> Table:
    cells = len(table.lines) * len(table.columns)
    return context.caches.tables.put(
        (context.owner, hash_, choices), table, cells + CELLS_PER_ENTRY
    )


def _hash(data: Data) -> str:
    return data.stored or hashlib.sha256(data.file or b"").hexdigest()


def _read(context: Context, data: Data, reading: Reading) -> Table:
    hash_ = _hash(data)
    choices = file_choices(reading)
    table = context.caches.tables.get((context.owner, hash_, GUESS))
    if table is None or choices not in (GUESS, table.reading):
        table = context.caches.tables.get((context.owner, hash_, choices))
    if table is None:
        file = data.file or context.tables.read(hash_)
        table = cache_table(context, hash_, choices, read_table(file, context.limits, choices))
    settled = replace(
        table.reading, hash=hash_, numbers=reading.numbers, categories=reading.categories
    )
    return replace_fields(with_chosen_kinds(table, reading), reading=settled)


def _read_as_first_release(context: Context, data: Data) -> Table:
    hash_ = _hash(data)
    if table := context.caches.tables.get((context.owner, hash_, None)):
        return table
    file = data.file or context.tables.read(hash_)
    reading = first_release_reading(file, data, context.limits.table_bytes)
    table = as_first_release(read_table(file, context.limits, reading))
    return cache_table(context, hash_, None, table)


def _overlaid(under: Reading, over: Reading) -> Reading:
    fields = {name: getattr(over, name) for name in Reading.__struct_fields__}
    return replace(under, **{name: value for name, value in fields.items() if value is not UNSET})


def _amended(saved: Reading, asked: Reading) -> Reading:
    """Another sheet or separator is another table, of which nothing is known."""
    if asked.sheet not in (UNSET, saved.sheet) or asked.separator not in (UNSET, saved.separator):
        return _overlaid(Reading(encoding=saved.encoding), asked)
    # The network's inputs say what kind each column is.
    return _overlaid(file_choices(saved), asked)


def _read_new_rows(context: Context, data: Data, network: Network, saved: Reading) -> Table:
    """Another file may be saved another way, so the old choices only mend a guess that fails."""
    asked = data.reading or GUESS

    def read(under: Reading) -> Table:
        table = _read(context, data, _overlaid(under, asked))
        alike = saved.decimal and saved.separator == table.reading.separator
        if alike and any(column.ambiguous for column in table.columns):
            return _read(context, data, replace(table.reading, decimal=saved.decimal))
        return table

    for under in _candidates(network, saved):
        with suppress(NeuronpadError):
            table = read(under)
            if fits(table, network.inputs, match_columns(table, network.inputs, table.columns)):
                return table
    return read(GUESS)


def _candidates(network: Network, saved: Reading) -> Iterator[Reading]:
    if saved.sheet:
        yield Reading(sheet=saved.sheet)
    yield GUESS
    if saved.hash:
        yield Reading(encoding=saved.encoding)
        yield replace(file_choices(saved), decimal=UNSET)
    else:
        yield Reading(encoding="cp1252")  # what release 0.1.0 took all but Unicode for
    if any(input_.equals for input_ in network.inputs):
        yield Reading(header_rows=0)  # a few rows of categories alone look like a header
