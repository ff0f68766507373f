"""One use of an operator: its inputs and attributes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from neuronpad.formats.onnx_import.affine import Affine, UnfaithfulError
from neuronpad.formats.onnx_import.builder import Builder

Value = Affine | NDArray[Any]


@dataclass(frozen=True)
class Call:
    operator: str
    names: list[str]  # of its inputs; "" for one that is left out
    attributes: dict[str, Any]
    look_up: Callable[[str], Value]
    builder: Builder
    opset: int
    batch: int  # the number of rows that the model is fixed to, or 1
    results: int  # how many outputs the model asks it for

    @property
    def count(self) -> int:
        return len(self.names)

    def has(self, index: int) -> bool:
        return index < self.count and self.names[index] != ""

    def value(self, index: int) -> Value:
        return self.look_up(self.names[index])

    def tensor(self, index: int) -> Affine:
        value = self.value(index)
        if not isinstance(value, Affine):
            raise UnfaithfulError(f"its input {index + 1} is fixed, where neurons need signals")
        return value

    def constant(self, index: int) -> NDArray[Any]:
        value = self.value(index)
        if isinstance(value, Affine):
            raise UnfaithfulError(
                f"its input {index + 1} is computed from the model's input, not fixed"
            )
        return value

    def attribute(self, name: str, default: Any) -> Any:
        return self.attributes.get(name, default)

    def listed(self, index: int, name: str) -> list[int] | None:
        """Whole numbers that are an attribute in older opsets, and an input in newer ones."""
        found: list[int] | None = (
            np.ravel(self.constant(index)).tolist()
            if self.has(index)
            else self.attribute(name, None)
        )
        return found
