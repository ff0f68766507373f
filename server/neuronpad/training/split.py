"""Which rows are for training, and which are held back as the test.

Each row has a rank from 0 to 1, which is a hash of what it holds. A row is a test row if its rank
is below its class's cut. The cuts are kept with the network and never rise, so a row that the
weights have learnt from cannot become a test row, whatever is added, removed or reordered.

A table in time order is not shuffled. Its test is its last part, and the record is of the first.
"""

import hashlib
import itertools
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data, Network, Neuron, Split

DEFAULT_TEST_SHARE = 0.2
MIN_TO_SPLIT = 20
# A row's first few copies share its side, so that a file pasted in twice flatters nothing. Where
# there are many, as in a table of a few categories, they are different samples that look alike.
COPIES_TOGETHER = 3
WEIGHTS_SAMPLED = 100


@dataclass(frozen=True)
class Rows:
    """The rows to be split."""

    digests: list[bytes]  # of what each holds
    classes: list[str]  # one name, "", where the target is a number
    codes: Indices  # each row's place among `classes`
    columns: list[str] | UnsetType = UNSET
    target: str | UnsetType = UNSET
    decimal: Literal[".", ","] | UnsetType = UNSET


@dataclass(frozen=True)
class Sides:
    training: Indices  # in an order that is as good as random, unless it is that of time
    test: Indices
    split: Split | None  # None where nobody knows which rows the weights have seen


def kind_of(data: Data) -> str:
    """A built-in table may come again as the user's own file, so all tables are one kind."""
    return "table" if data.source in ("iris", "digits") else data.source


def recorded_split(network: Network, data: Data) -> Split | None:
    return (network.splits or {}).get(kind_of(data))


def with_split(network: Network, data: Data, split: Split | None) -> Network:
    if split is None:
        return network
    return replace(network, splits={**(network.splits or {}), kind_of(data): split})


def after_training(before: Network, trained: Network, data: Data, split: Split | None) -> Network:
    if split is None and data.source != "cases":
        return replace(trained, splits=UNSET)  # any row of the recorded test may now be learnt
    # Cases have no split, but what learnt from them must not pass for trained elsewhere.
    if trained_elsewhere(trained) and not trained_elsewhere(before):
        trained = replace(trained, splits={})
    return with_split(trained, data, split)


def digests_of(rows: Iterable[Floats]) -> list[bytes]:
    contents = ((row + 0.0).astype("<f8").tobytes() for row in rows)  # −0 is 0
    return [hashlib.blake2b(content, digest_size=12).digest() for content in contents]


def trained_elsewhere(network: Network) -> bool:
    return network.splits is UNSET and look_learnt(n for n in network.neurons if not n.locked)


def look_learnt(neurons: Iterable[Neuron]) -> bool:
    """Whether their weights have more digits than anybody types."""
    wires = (weight for neuron in neurons for weight in neuron.all_wires.values())
    weights = np.hstack([0.0, *itertools.islice(wires, WEIGHTS_SAMPLED)])
    weights = weights.clip(-1e15, 1e15)  # rounding a larger one could overflow
    return bool((weights != weights.round(2)).sum() > np.count_nonzero(weights) / 2)


def split_rows(network: Network, data: Data, rows: Rows) -> Sides:
    split = recorded_split(network, data)
    if trained_elsewhere(network) or (split and not _recognises(split, rows)):
        return _by_position(len(rows.digests), data)
    split = split or _new_split(rows, data)
    if split.target not in (UNSET, rows.target):  # its "yes" rows are not the old "yes" rows
        split = replace(split, target=rows.target, cuts={"": _lowest_cut(split)})
    ranks = _ranks(rows, split.seed)
    if data.test is not UNSET and data.test < split.test:
        lower = _fit_cuts(rows, ranks, data.test)
        cuts = {name: min(_cut(split, name), lower.get(name, 1)) for name in split.cuts | lower}
        split = replace(split, test=data.test, cuts=cuts)

    held = ranks < np.array([_cut(split, name) for name in rows.classes])[rows.codes]
    if held.all():
        raise NeuronpadError("Every example so far is held back as the test. Add some more.")
    order = np.argsort(ranks, kind="stable")[::-1]
    return Sides(order[~held[order]], order[held[order]], split)


def split_in_time(network: Network, data: Data, digests: list[bytes], columns: list[str]) -> Sides:
    """The test begins after every row that the weights are known to have learnt from."""
    count, split = len(digests), recorded_split(network, data)
    share = DEFAULT_TEST_SHARE if data.test is UNSET else data.test
    if split:
        share = split.test if data.test is UNSET else min(share, split.test)
    held = 0 if data.test is UNSET and count < MIN_TO_SPLIT else round(count * share)
    first = max(count - held, 1)

    known = not trained_elsewhere(network)
    if split:
        learnt = split.first_rows or 0
        known = split.hash == _hash_of(digests[:learnt])
        first = max(first, learnt) if known else first
    record = Split(
        seed=0,
        test=share,
        columns=columns,
        first_rows=first,
        hash=_hash_of(digests[:first]),
        cuts={},
    )
    every = np.arange(count)
    return Sides(every[:first], every[first:], record if known else None)


def _hash_of(digests: list[bytes]) -> str:
    return hashlib.blake2b(b"".join(digests), digest_size=8).hexdigest()


def _recognises(split: Split, rows: Rows) -> bool:
    """A row is another row without one of its columns, or with 1,200 read the other way."""
    if split.first_rows:  # they were learnt in time order, and so on both sides of any cut
        return False
    same_width = not split.columns or len(split.columns) == len(rows.columns or [])
    return same_width and {split.decimal, rows.decimal} != {".", ","}


def _cut(split: Split, class_: str) -> float:
    """The lowest is safe for a class that is new, or an old one under a new name."""
    return split.cuts.get(class_, _lowest_cut(split))


def _lowest_cut(split: Split) -> float:
    return min(split.cuts.values(), default=0)


def _new_split(rows: Rows, data: Data) -> Split:
    seed = data.seed or 0
    share = DEFAULT_TEST_SHARE if data.test is UNSET else data.test
    if data.test is UNSET and len(rows.digests) < MIN_TO_SPLIT:
        # So few rows are all for training. This seed lets a share of later ones be the test.
        seed = next(each for each in itertools.count(seed) if _ranks(rows, each).min() >= share)
        cuts = {"": share}
    else:
        cuts = _fit_cuts(rows, _ranks(rows, seed), share)
    return Split(
        seed=seed,
        test=share,
        columns=rows.columns,
        target=rows.target,
        decimal=rows.decimal,
        cuts=cuts,
    )


def _ranks(rows: Rows, seed: int) -> Floats:
    copies: Counter[bytes] = Counter()
    hashes = []
    for digest in rows.digests:
        text = b"%d %d %s" % (seed, copies[digest] // COPIES_TOGETHER, digest)
        hashes.append(hashlib.blake2b(text, digest_size=4).digest())
        copies[digest] += 1
    ranks: Floats = np.frombuffer(b"".join(hashes), "<u4") / 2**32
    return ranks


def _fit_cuts(rows: Rows, ranks: Floats, share: float) -> dict[str, float]:
    """Each class gives its share of the test, and keeps a row for training."""
    sizes = np.bincount(rows.codes, minlength=len(rows.classes))
    # Rounding the running total shares the odd rows out, and leaves the whole test its exact size.
    held = np.diff(np.round(share * sizes.cumsum()), prepend=0).astype(np.intp)
    return {
        name: _cut_below(np.sort(ranks[rows.codes == code]), min(held[code], sizes[code] - 1))
        for code, name in enumerate(rows.classes)
        if sizes[code]
    }


def _cut_below(ranks: Floats, count: int) -> float:
    """The shortest number with that many ranks under it. A rank itself would tell of its row."""
    highest_held = ranks[ranks < ranks[count]].max(initial=-1)
    cuts = (math.floor(ranks[count] * 10**digits) / 10**digits for digits in itertools.count())
    return float(next(cut for cut in cuts if highest_held < cut <= ranks[count]))


def _by_position(count: int, data: Data) -> Sides:
    """As release 0.1.0 split them: right for its networks, and as good as any for others."""
    default = DEFAULT_TEST_SHARE if count >= MIN_TO_SPLIT else 0
    held = min(round(count * (default if data.test is UNSET else data.test)), count - 1)
    order = np.random.default_rng(data.seed or 0).permutation(count)
    return Sides(order[held:], order[:held], split=None)
