"""Rows of input values, checked against the inputs that they are for.

A feature is computed, and so has no place in a row.
"""

from collections.abc import Sized

import numpy as np
from msgspec import UNSET, UnsetType
from numpy.typing import ArrayLike

from neuronpad.engine.arrays import Floats
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Case, Input, Network, Numbers, Tick, without_features

MAX_INPUTS_NAMED = 8


def width_of(inputs: list[Input]) -> int:
    return sum(input_.size for input_ in inputs if input_.feature is UNSET)


def as_rows(rows: ArrayLike, inputs: list[Input]) -> Floats:
    matrix = as_matrix(rows, inputs)
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        raise NeuronpadError(f"Row {row + 1}, value {column + 1} is not a finite number.")
    return matrix


def as_matrix(rows: ArrayLike, inputs: list[Input]) -> Floats:
    """Of the right shape, but not yet known to be finite."""
    width = width_of(inputs)
    if isinstance(rows, list | tuple):
        for number, row in enumerate(rows, start=1):
            if isinstance(row, list | tuple):
                check_width(row, inputs, width, f"Row {number}")
    try:
        matrix = np.asarray(rows, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise NeuronpadError(f"The rows must hold only numbers: {error}.") from None

    if matrix.shape == (0,):
        return matrix.reshape(0, width)
    if matrix.ndim != 2:
        raise NeuronpadError("Give a list of rows, each a flat list of numbers, as in [[1, 0]].")
    if len(matrix):
        check_width(matrix[0], inputs, width, "Each row")
    return matrix


def check_width(row: Sized, inputs: list[Input], width: int, who: str) -> None:
    if len(row) == width:
        return
    plain = without_features(inputs)
    names = [
        quote(input_.id) + (f" ({input_.size})" if input_.shape else "")
        for input_ in plain[:MAX_INPUTS_NAMED]
    ]
    if len(plain) > MAX_INPUTS_NAMED:
        names.append("…")
    takes = f"{width}: {', '.join(names)}" if plain else "none"
    values = "value" if len(row) == 1 else "values"
    hint = " Its features are computed from those." if len(plain) < len(inputs) else ""
    raise NeuronpadError(f"{who} has {len(row)} {values}, but the network takes {takes}.{hint}")


def flatten(inputs: list[Input], field: str, default: float) -> Floats:
    """One number for each input value, from a field such as "scale"."""
    numbers: list[float] = []
    for input_ in without_features(inputs):
        given: Numbers | UnsetType = getattr(input_, field)
        given = default if given is UNSET else given
        numbers += given if isinstance(given, list) else [given] * input_.size
    return np.array(numbers, dtype=np.float64)


def saved_rows(network: Network) -> list[list[float]]:
    """The ticks of its sequence, or else one row of its inputs' values."""
    if network.sequence is UNSET:
        return [flatten(network.inputs, "value", default=0).tolist()]
    return [case_row(Tick(inputs=values), network.inputs) for values in network.sequence]


def case_rows(case: Case, inputs: list[Input]) -> list[list[float]]:
    """One for each tick."""
    return [case_row(tick, inputs) for tick in case.all_ticks]


def case_row(case: Case | Tick, inputs: list[Input]) -> list[float]:
    row: list[float] = []
    for input_ in without_features(inputs):
        value = (case.inputs or {}).get(input_.id, 0.0)
        row += value if isinstance(value, list) else [value] * input_.size
    return row
