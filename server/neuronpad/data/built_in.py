"""The data sets that come with Neuronpad."""

from functools import cache
from importlib.resources import files

from neuronpad.data.reader import read_table
from neuronpad.data.table import Table
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Reading

BUILT_IN = ("iris", "digits")


@cache
def built_in_table(name: str) -> Table:
    file = (files("neuronpad") / f"data/sets/{name}.csv").read_bytes()
    return read_table(file, DEFAULT_LIMITS, Reading(encoding="utf-8", separator=","))
