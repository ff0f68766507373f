"""How large a network may be."""

from dataclasses import dataclass

from neuronpad.engine.errors import LimitError

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    wires: int = 2_000_000
    neurons: int = 20_000
    inputs: int = 100_000
    file_bytes: int = 256 * MEGABYTE
    table_bytes: int = 200 * MEGABYTE
    # An empty list costs 3 bytes of JSON and 64 of memory, so bytes alone bound nothing.
    brackets: int = 5_000_000
    # Rows × (inputs + neurons) in one request, which could otherwise ask for gigabytes.
    signals: int = 20_000_000

    def check_counts(
        self, *, wires: int, neurons: int, inputs: int, whole: str = "network"
    ) -> None:
        for name, count, limit in (
            ("inputs", inputs, self.inputs),
            ("neurons", neurons, self.neurons),
            ("wires", wires, self.wires),
        ):
            if count > limit:
                raise LimitError(f"The {whole} has {count:,} {name}; the limit is {limit:,}.")

    def check_bytes(self, count: int) -> None:
        if count > self.file_bytes:
            raise LimitError(
                f"The file is larger than the limit of {self.file_bytes // MEGABYTE} MB."
            )


DEFAULT_LIMITS = Limits()

# For a server that many people share.
CLASS_LIMITS = Limits(
    wires=250_000,
    neurons=5_000,
    inputs=20_000,
    file_bytes=8 * MEGABYTE,
    table_bytes=8 * MEGABYTE,
    brackets=200_000,
    signals=2_000_000,
)
