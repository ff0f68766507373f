"""Finds a network by path, or by the name of an example."""

from importlib.resources import files
from os import PathLike, fspath
from pathlib import Path

from neuronpad.core.errors import NeuronpadError, quote
from neuronpad.core.feedforward import Feedforward
from neuronpad.core.limits import DEFAULT_LIMITS
from neuronpad.core.network import Network
from neuronpad.formats.network_file import read_network

# In the order of the gallery, simplest first.
EXAMPLES = ("neuron", "decision", "and", "or", "nand", "xor", "adder", "bird", "sigmoid", "deep")

LESSONS = tuple(f"lesson-{number}" for number in range(1, 10))


def load(path: str | PathLike[str]) -> Feedforward:
    """Opens a network file, or "example:NAME", ready to predict(rows)."""
    return Feedforward(open_network(path))


def open_network(path: str | PathLike[str]) -> Network:
    source = fspath(path)
    if source.startswith("example:"):
        return open_example(source.removeprefix("example:"))
    try:
        with Path(source).open("rb") as file:
            DEFAULT_LIMITS.check_bytes(Path(source).stat().st_size)
            data = file.read(DEFAULT_LIMITS.file_bytes + 1)  # a pipe has no size
        return read_network(data)
    except OSError as error:
        raise NeuronpadError(f"Cannot open {source}: {error.strerror}.") from error
    except NeuronpadError as error:
        raise type(error)(f"Cannot open {source}. {error}") from None


def open_example(name: str) -> Network:
    if name.lower() not in EXAMPLES + LESSONS:
        raise NeuronpadError(
            f"There is no example {quote(name)}. "
            f"The examples are {', '.join(EXAMPLES)}, and {LESSONS[0]} to {LESSONS[-1]}."
        )
    folder = "examples/course" if name.lower() in LESSONS else "examples"
    return read_network((files("neuronpad") / folder / f"{name.lower()}.json").read_bytes())
