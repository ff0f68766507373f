"""The data sets that come with Neuronpad."""

from functools import cache
from importlib.resources import files

from neuronpad.core.limits import DEFAULT_LIMITS
from neuronpad.core.table import Table
from neuronpad.formats.tables import read_table

BUILT_IN = ("iris", "digits")


@cache
def built_in_table(name: str) -> Table:
    return read_table(
        (files("neuronpad") / f"examples/data/{name}.csv").read_bytes(), DEFAULT_LIMITS
    )
