"""Ctrl+C during `neuronpad train`."""

import json

import pytest
from click.testing import CliRunner

from neuronpad.cli import main
from neuronpad.formats.network_file import write_network
from neuronpad.service import training


@pytest.fixture
def interrupted(tmp_path):
    """Runs the command over an earlier output, and gives what that file then holds."""
    data, output = tmp_path / "d.csv", tmp_path / "out.json"
    data.write_text("a,y\n" + "".join(f"{a / 7},{a / 3}\n" for a in range(100)))
    output.write_text("an earlier model")

    def run(*options):
        paths = ["--data", str(data), "--output", str(output), "--target", "y"]
        result = CliRunner().invoke(main, ["train", *paths, *options])
        assert (result.exit_code, "Aborted!" in result.stderr) == (1, True)
        return output.read_text()

    return run


def test_while_validating_it_leaves_an_earlier_output_alone(interrupted, monkeypatch):
    def validate(context, request):
        raise KeyboardInterrupt

    monkeypatch.setattr(training, "validate", validate)
    assert interrupted() == "an earlier model"


def test_while_training_it_writes_the_last_whole_turn(interrupted, monkeypatch):
    real_train, trained = training.train, []

    def train(context, request):
        if len(trained) == 2:
            raise KeyboardInterrupt
        reply = real_train(context, request)
        if request.epochs:
            trained.append(reply["network"])
        return reply

    monkeypatch.setattr(training, "train", train)
    written = json.loads(interrupted("--epochs", "1000000"))
    del written["data"]  # how the table was read
    assert written == json.loads(write_network(trained[-1]))
