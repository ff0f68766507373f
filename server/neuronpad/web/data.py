"""A network's data, from wherever it says that is. Tables and examples are kept for a while."""

import hashlib
import threading
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.built_in import BUILT_IN, built_in_table
from neuronpad.data.generated import GENERATED, generate
from neuronpad.data.reader import read_table
from neuronpad.data.table import Table
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data, Network
from neuronpad.training.samples import Samples, from_cases, from_own, from_table
from neuronpad.web.site import visitor

T = TypeVar("T")

DEFAULT_SIZE, DEFAULT_NOISE = 250, 0.05
LARGE_TABLE_BYTES = 50_000
KEPT_CELLS = 10_000_000  # beyond the latest table and its examples

_lock = threading.Lock()
_oldest_first: dict[tuple[str, str], tuple[Any, int]] = {}


def keep(key: str, value: T, cells: int) -> T:
    with _lock:
        _oldest_first[visitor().owner, key] = (value, cells + 20_000)
        while len(_oldest_first) > 2 and sum(n for _, n in _oldest_first.values()) > KEPT_CELLS:
            del _oldest_first[next(iter(_oldest_first))]
    return value


def _kept(key: str) -> Any:
    with _lock:
        entry = _oldest_first.pop((visitor().owner, key), None)
        if entry:
            _oldest_first[visitor().owner, key] = entry
    return entry and entry[0]


def keep_table(hash_: str, table: Table) -> Table:
    return keep(hash_, table, len(table.lines) * len(table.columns))


def table_of(data: Data) -> Table:
    if data.source in GENERATED:
        noise = DEFAULT_NOISE if data.noise is UNSET else data.noise
        return generate(data.source, data.size or DEFAULT_SIZE, noise, data.seed or 0)
    if data.source in BUILT_IN:
        return built_in_table(data.source)
    if data.source != "table" or not (data.stored or data.file):
        raise NeuronpadError("Choose a data set, or load a file.")
    hash_ = data.stored or hashlib.sha256(data.file or b"").hexdigest()
    table: Table | None = _kept(hash_)
    return table or keep_table(
        hash_, read_table(data.file or visitor().tables.read(hash_), visitor().limits)
    )


def samples_of(network: Network, data: Data) -> Samples:
    if data.source == "cases":
        return from_cases(network)
    if data.source == "own":
        return from_own(network, data)
    by_id = {neuron.id: neuron for neuron in network.neurons}
    inputs = [(i.id, i.label or "", i.size, i.column or "", i.equals or "") for i in network.inputs]
    outputs = [(id_, by_id[id_].label or "", by_id[id_].activation) for id_ in network.output_ids]
    key = hashlib.sha256(msgspec.json.encode([data, inputs, outputs])).hexdigest()
    samples: Samples | None = _kept(key)
    if samples is None:
        samples = from_table(network, table_of(data), data)
        keep(key, samples, samples.values.size + samples.targets.size)
    return samples


def stowed(network: Network) -> Network:
    """A large table that came inside a file or link is stored, so that it need not travel again."""
    data = network.data
    if not data or not data.file or len(data.file) < LARGE_TABLE_BYTES:
        return network
    return replace(
        network, data=replace(data, file=UNSET, stored=visitor().tables.store(data.file))
    )


def for_others(network: Network, *, with_data: bool) -> Network:
    """The user's own data leaves with a network only if they ask, and then goes whole."""
    data = network.data
    if with_data and data and data.stored:
        data = replace(data, stored=UNSET, file=visitor().tables.read(data.stored))
        visitor().limits.check_bytes(len(data.file or b"") * 4 // 3)
        return replace(network, data=data)
    if with_data:
        return network

    if network.values_from_data:
        inputs = [replace(i, value=UNSET if i.shape else i.offset) for i in network.inputs]
        network = replace(network, inputs=inputs, values_from_data=UNSET)
    if not data or data.source in ("table", "own"):
        return replace(network, data=UNSET)
    public = Data(
        source=data.source, size=data.size, noise=data.noise, seed=data.seed, test=data.test
    )
    return replace(network, data=public)
