"""Finds a network by path, or by the name of an example."""

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from os import PathLike, fspath
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace
from numpy.typing import ArrayLike

from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import MissingFileError, NeuronpadError, quote
from neuronpad.engine.limits import DEFAULT_LIMITS, Limits
from neuronpad.engine.network import Network
from neuronpad.engine.prediction import predict
from neuronpad.formats.network_file import read_network

# In the order of the gallery, simplest first.
EXAMPLES = (
    "neuron",
    "decision",
    "and",
    "or",
    "nand",
    "xor",
    "adder",
    "bird",
    "sigmoid",
    "deep",
    "spirals",
    "iris",
    "digits",
    "nine",
)

LESSONS = tuple(f"lesson-{number}" for number in range(1, 10))


class LoadedNetwork(CompiledNetwork):
    """What `neuronpad.load` gives a Python program."""

    def predict(self, rows: ArrayLike) -> Floats:
        """A row of outputs for each row of input values."""
        return predict(self, rows)


def load(path: str | PathLike[str]) -> LoadedNetwork:
    """Opens a network file, or "example:NAME", ready to predict(rows)."""
    return LoadedNetwork(open_network(path))


def open_network(path: str | PathLike[str]) -> Network:
    source = fspath(path)
    if source.startswith("example:"):
        return open_example(source.removeprefix("example:"))
    file = Path(source)
    try:
        return read_any(file.name, _read(file), cache(partial(_read_beside, file)), DEFAULT_LIMITS)
    except OSError as error:
        raise NeuronpadError(f"Cannot open {source}: {error.strerror}.") from error
    except NeuronpadError as error:
        raise type(error)(f"Cannot open {source}. {error}") from None


def read_any(name: str, data: bytes, side_file: Callable[[str], bytes], limits: Limits) -> Network:
    """A file in any format, told by its name. `side_file` gives a model's second file."""
    limits.check_bytes(len(data))
    if not name.lower().endswith(".onnx"):
        return read_network(data, limits)

    from neuronpad.formats.onnx_import import read_onnx  # onnx is slow to load

    network = read_onnx(data, side_file, limits)
    title = name[: -len(".onnx")].encode(errors="replace").decode()
    return network if network.name else replace(network, name=title)


def missing_file(location: str) -> MissingFileError:
    name = quote(PureWindowsPath(location).name)
    return MissingFileError(f"Its weights are in a second file, {name}, which must come with it.")


def _read(path: Path) -> bytes:
    DEFAULT_LIMITS.check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        return file.read(DEFAULT_LIMITS.file_bytes + 1)  # a pipe has no size


def _read_beside(model: Path, location: str) -> bytes:
    """Only from the model's own folder, and only a file that is evidently a model's weights."""
    named = PureWindowsPath(location).name
    evident = named.endswith((".data", "_data", ".bin")) or named.startswith(f"{model.stem}.")
    for name in [named] * (evident and named == location) + [f"{model.name}.data"]:
        if (
            any(each.name == name for each in model.parent.iterdir())
            and (model.parent / name).is_file()
        ):
            return _read(model.parent / name)
    raise missing_file(location)


def open_example(name: str) -> Network:
    if name.lower() not in EXAMPLES + LESSONS:
        raise NeuronpadError(
            f"There is no example {quote(name)}. "
            f"The examples are {', '.join(EXAMPLES)}, and {LESSONS[0]} to {LESSONS[-1]}."
        )
    folder = "exercises/course" if name.lower() in LESSONS else "gallery"
    return read_network((files("neuronpad") / folder / f"{name.lower()}.json").read_bytes())
