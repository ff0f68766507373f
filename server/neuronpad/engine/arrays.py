"""The kinds of array that the engine works with."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Index = slice | Indices


def as_index(places: list[int]) -> Index:
    """A slice where the places are consecutive, because NumPy then copies nothing."""
    if places and places == list(range(places[0], places[-1] + 1)):
        return slice(places[0], places[-1] + 1)
    return np.array(places, dtype=np.intp)
