"""Every format that a network can be written in."""

from typing import Literal

from neuronpad.engine.network import Network
from neuronpad.formats.export.python_program import to_numpy, to_torch
from neuronpad.formats.network_file import write_network

Target = Literal["json", "onnx", "numpy", "torch"]


def export(network: Network, target: Target) -> bytes:
    if target == "onnx":
        from neuronpad.formats.export.onnx_model import to_onnx  # onnx is slow to load

        data: bytes = to_onnx(network).SerializeToString()
        return data
    return {"json": write_network, "numpy": to_numpy, "torch": to_torch}[target](network).encode()
