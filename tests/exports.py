"""Exporting a network, and running the export."""

import json
import runpy

import numpy as np
import onnx
import onnxruntime
import pytest
from click.testing import CliRunner

from neuronpad.cli import main

TARGETS = ["out.onnx", "out.py", pytest.param("out.py --torch", marks=pytest.mark.torch)]


def convert(folder, document, target):
    (folder / "in.json").write_text(json.dumps(document))
    name, *options = target.split()
    return CliRunner().invoke(
        main,
        ["convert", str(folder / "in.json"), str(folder / name), *options],
        catch_exceptions=False,
    )


def exported(folder, document, target, rows):
    assert convert(folder, document, target).exit_code == 0
    if target != "out.onnx":
        return runpy.run_path(str(folder / "out.py"))["predict"](rows)
    onnx.checker.check_model(folder / target, full_check=True)
    session = onnxruntime.InferenceSession(folder / target)
    return session.run(None, {"rows": np.array(rows, dtype=float)})[0]
