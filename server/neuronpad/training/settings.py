"""How a run is to train, and how far it has got."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, to_builtins

from neuronpad.engine.network import Network
from neuronpad.formats.strict_json import convert
from neuronpad.training.losses import Loss, LossChoice

Count = Annotated[int, Meta(ge=0, le=2**53)]

PERCEPTRON_RATE = 0.5
RECURRENT_CLIP = 1.0
WIDE_NEURON = 200  # wires, beyond which the default rate is lower


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are here alone. A network's `training` has the same names."""

    optimiser: Literal["adam", "sgd"] = "adam"
    rate: Annotated[float, Meta(gt=0, le=1e9)] | None = None  # None suits it to the network
    batch: Annotated[int, Meta(ge=1, le=4096)] = 32
    l1: Annotated[float, Meta(ge=0, le=1e9)] = 0
    l2: Annotated[float, Meta(ge=0, le=1e9)] = 1e-4
    seed: Count = 0
    rows: Annotated[int, Meta(ge=1)] | None = None  # uses only so many of the training rows
    loss: LossChoice | None = None  # None suits it to the outputs
    fixed_biases: bool = False
    epochs: Count | None = None  # after which whoever runs it should stop
    # A longer gradient is shortened to this. 0 is no limit, and None suits it to the network.
    clip: Annotated[float, Meta(ge=0, le=1e9)] | None = None


class Progress(Struct, forbid_unknown_fields=True):
    epoch: Count = 0
    position: Count = 0  # samples into the epoch
    steps: Count = 0
    optimiser_state: bytes = b""
    best_loss: float | None = None  # as of the last step that clearly lowered it
    best_step: Count = 0
    # In a table in time order: some windows' numbers, each with the state that it starts from.
    carried: list[tuple[Count, list[float]]] = field(default_factory=list)


def chosen_settings(network: Network, overrides: dict[str, Any]) -> dict[str, Any]:
    """Those that somebody has set: in the network, or over that in a request or an option."""
    own: dict[str, Any] = to_builtins(network.training) if network.training else {}
    return own | overrides


def settings_of(network: Network, overrides: dict[str, Any]) -> Settings:
    return convert(chosen_settings(network, overrides), Settings)


def default_clip(network: Network) -> float | None:
    """Going back through the ticks multiplies by the same weights again and again."""
    return RECURRENT_CLIP if network.is_recurrent else None


def default_rate(network: Network, loss: Loss, optimiser: str) -> float:
    if loss.name == "mistakes":
        return PERCEPTRON_RATE
    wide = max(neuron.wire_count for neuron in network.neurons) > WIDE_NEURON
    return {"adam": 0.002 if wide else 0.01, "sgd": 0.03 if wide else 0.1}[optimiser]
