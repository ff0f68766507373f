"""The examples as bases. A browser may hold changes to one from before a restart or an upgrade."""

from functools import cache
from importlib.resources import files

from neuronpad.formats.deck import Document
from neuronpad.formats.network_file import read_network
from neuronpad.loading import EXAMPLES, example_decks, open_any_example
from neuronpad.storage.networks import encode

# The page of 0.1.0 kept such changes without their base. They borrow only its neurons, so each of
# its hashes needs a file in the gallery that has the same ones.
RELEASED = {
    "029a67d7a158a8e40df4f7f188d3aafe691991284674203c00511c359b6ddc9d": "nine.json",
    "4b5d3b94a549e4d9d38357fd54fbef82771470dc4e6f33c8d47259da5668a0fe": "0.1.0/digits.json",
}


def example_base(hash_: str) -> Document | None:
    if path := RELEASED.get(hash_):
        return read_network((files("neuronpad") / "gallery" / path).read_bytes())
    name = _names_by_hash().get(hash_)
    return open_any_example(name) if name else None


@cache
def _names_by_hash() -> dict[str, str]:
    return {encode(open_any_example(name))[1]: name for name in EXAMPLES + example_decks()}
