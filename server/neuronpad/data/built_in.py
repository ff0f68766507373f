"""The data sets that come with Neuronpad."""

from functools import cache
from importlib.resources import files

from neuronpad.data.reader import read_table
from neuronpad.data.table import Table
from neuronpad.engine.limits import DEFAULT_LIMITS

BUILT_IN = ("iris", "digits")


@cache
def built_in_table(name: str) -> Table:
    return read_table((files("neuronpad") / f"data/sets/{name}.csv").read_bytes(), DEFAULT_LIMITS)
