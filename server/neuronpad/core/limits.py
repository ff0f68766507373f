"""How large a network may be."""

from dataclasses import dataclass

from neuronpad.core.errors import LimitError

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    wires: int = 2_000_000
    neurons: int = 20_000
    inputs: int = 100_000
    file_bytes: int = 256 * MEGABYTE

    def check_counts(self, *, wires: int, neurons: int, inputs: int) -> None:
        for name, count, limit in (
            ("inputs", inputs, self.inputs),
            ("neurons", neurons, self.neurons),
            ("wires", wires, self.wires),
        ):
            if count > limit:
                raise LimitError(f"The network has {count:,} {name}; the limit is {limit:,}.")

    def check_bytes(self, count: int) -> None:
        if count > self.file_bytes:
            raise LimitError(
                f"The file is larger than the limit of {self.file_bytes // MEGABYTE} MB."
            )


DEFAULT_LIMITS = Limits()
