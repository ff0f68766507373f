"""Which of a table's columns are, by default, its target and its inputs."""

import re

import numpy as np

from neuronpad.data.table import Column, Table

MAX_CATEGORIES = 50
ROW_NUMBER = re.compile(r"(?i:^(index|row|no\.?|#|column 1|unnamed: 0)$|(^|[\W_])id$)|[a-z]I[Dd]$")


def default_target(table: Table) -> Column:
    named = [c for c in table.columns if c.name.lower() in ("label", "class", "target", "y")]
    return (named or table.columns)[-1]


def why_not_an_input(column: Column, table: Table) -> str | None:
    """Why a column is left out unless the user chooses it."""
    if _is_identifier(column, table):
        return "only names rows"
    return "is mostly empty" if np.isnan(column.values).mean() >= 0.5 else None


def _is_identifier(column: Column, table: Table) -> bool:
    """A name, date or row number says which row it is, and nothing about the answer."""
    count = len(table.lines)
    if column.categories is not None:
        return len(column.categories) > MAX_CATEGORIES or len(column.categories) == count > 8
    named_so = ROW_NUMBER.search(column.name) is not None
    distinct = len(np.unique(column.values)) == count and not (column.values % 1).any()
    return named_so and table.has_header and count > 2 and distinct
