"""Which two inputs show the most about the target, for a map of the data."""

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.network import Network
from neuronpad.training.samples import Samples

MAX_ROWS, MAX_VALUES = 5000, 1_000_000
MAX_BINS, ROWS_PER_BIN = 10, 10
MAX_CORRELATION = 0.98  # beyond it the points lie along one line


def informative_axes(network: Network, samples: Samples) -> list[str]:
    """In file order, and fewer if there are not two plain inputs. The test rows have no say."""
    width = samples.values.shape[1] + samples.targets.shape[1]
    rows = samples.training[: min(MAX_ROWS, max(1, MAX_VALUES // width))]
    targets = samples.targets[rows]
    columns: dict[str, Floats] = {}
    ranks = {}
    place = 0
    for input_ in network.inputs:
        if input_.feature:  # it takes no column of a row
            continue
        if not input_.shape:
            column = columns[input_.id] = samples.values[rows, place].astype(np.float64)
            distinct = len(np.unique(column))
            is_number = not input_.switch and distinct > 2
            ranks[input_.id] = distinct > 1, is_number, _variance_explained(column, targets)
        place += input_.size
    if len(columns) <= 2:
        return list(columns)

    first, *others = sorted(columns, key=ranks.__getitem__, reverse=True)
    unlike = (id_ for id_ in others if ranks[id_][0] and not _alike(columns[first], columns[id_]))
    chosen = first, next(unlike, others[0])
    return [id_ for id_ in columns if id_ in chosen]


@np.errstate(all="ignore")
def _variance_explained(column: Floats, targets: Floats) -> float:
    """By the targets' mean in each bin of the column, so a curve counts as much as a line."""
    count = min(max(len(column) // ROWS_PER_BIN, 2), MAX_BINS)
    edges = np.unique(column)
    if len(edges) > count:
        edges = np.sort(column)[np.arange(count) * len(column) // count]
    _, bins, sizes = np.unique(np.digitize(column, edges), return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), targets.shape[1]))
    np.add.at(sums, bins, targets)
    residuals = targets - (sums / sizes[:, np.newaxis])[bins]
    # Over the degrees of freedom, or more bins would always look better.
    left = (residuals**2).sum() / max(len(column) - len(sizes), 1)
    return float(targets.var(axis=0).sum() - left)


@np.errstate(all="ignore")
def _alike(first: Floats, second: Floats) -> bool:
    return bool(abs(np.corrcoef(first, second)[0, 1]) > MAX_CORRELATION)
