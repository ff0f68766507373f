"""The examples that teach training, through the command, with their own settings."""

import base64
import json
import re

import pytest
from click.testing import CliRunner

from networks import network, neuron
from neuronpad import load
from neuronpad.cli import main


@pytest.fixture
def train(tmp_path):
    def run(file, *options):
        if isinstance(file, dict):
            (tmp_path / "in.json").write_text(json.dumps(file))
            file = tmp_path / "in.json"
        arguments = ["train", file, "--output", run.output, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    run.output = tmp_path / "out.json"
    run.written = lambda: json.loads(run.output.read_text())
    return run


def losses(result):
    """Before training, then of the training rows, then of the test."""
    return [float(text) for text in re.findall(r"loss ([\d.e-]+)", result.stdout)]


def test_backprop_gives_the_worked_example_s_numbers(train):
    assert "loss 0.298371109\n" in train("example:backprop", "--epochs", 1).stdout
    h1, h2, o1, o2 = train.written()["neurons"]
    assert o1["weights"]["h1"] == pytest.approx(0.35891648, abs=5e-10)
    assert h1["weights"]["i1"] == pytest.approx(0.149780716, abs=5e-10)
    assert [each["bias"] for each in (h1, h2, o1, o2)] == [0.35, 0.35, 0.6, 0.6]


def test_overfitting_overfits_and_the_penalty_in_its_notes_cures_it(train):
    _, early_training, early_test = losses(train("example:overfitting", "--epochs", 100))
    _, training, test = losses(train("example:overfitting"))
    assert training < early_training / 5
    assert test > 3 * early_test
    for start in (train.written(), "example:overfitting"):
        cured = train(start, "--l2", 0.01, "--epochs", 2500)
        assert losses(cured)[2] < 1.2 * early_test
        assert "stuck" not in cured.stderr


def test_only_the_relu_chain_of_vanishing_learns(train):
    train("example:vanishing")
    (a1, b1), (a2, b2) = load(train.output).predict([[1], [2]])
    assert [a1, a2, b1, b2] == pytest.approx([0.5, 0.5, 0, 1], abs=0.1)


def test_spirals_is_learnt_in_a_hundred_epochs(train):
    result = train("example:spirals", "--epochs", 100)
    assert float(re.search(r"Test: accuracy ([\d.]+)", result.stdout)[1]) >= 97


def line(**training):
    """y = 2 where 0 is wanted, so δ is 2."""
    cases = [{"inputs": {"x": 1}, "expect": {"y": 0}}]
    training = {"optimiser": "sgd", "rate": 0.25, "l2": 0, "epochs": 1, **training}
    return network("x", neuron("y", "linear", {"x": 2}, bias=0), cases=cases, training=training)


@pytest.mark.parametrize(
    ("own", "options", "weight", "bias"),
    [
        ({}, [], 1.5, -0.5),
        ({}, ["--rate", 0.5], 1, -1),
        ({}, ["--epochs", 2], 1.25, -0.75),
        ({}, ["--fixed-biases"], 1.5, 0),
        ({"fixed_biases": True}, [], 1.5, 0),
        ({"fixed_biases": True}, ["--no-fixed-biases"], 1.5, -0.5),
        ({"l2": 1}, [], 1, -0.5),
        ({"loss": "cross_entropy"}, ["--loss", "auto"], 1.5, -0.5),
    ],
)
def test_an_option_overrides_the_file_for_one_run(train, own, options, weight, bias):
    train(line(**own), *options)
    [y] = train.written()["neurons"]
    assert (y["weights"]["x"], y["bias"]) == (weight, bias)
    assert train.written()["training"] == line(**own)["training"]


def test_a_table_in_the_file_is_used_and_one_that_is_set_aside_is_not(train):
    file = base64.b64encode(b"size,price\n1,0\n1,0\n").decode()
    data = {"source": "table", "file": file, "inputs": ["size"], "target": "price"}
    data["predict"] = "number"
    assert losses(train(line() | {"data": data})) == [2, 0.5]
    assert "on 200 rows" in train(line() | {"data": data | {"source": "curve"}}).stdout
    assert train.written()["data"]["file"] == file


@pytest.mark.parametrize(
    ("file", "options", "words"),
    [
        (line(loss="cross_entropy"), [], "needs probabilities"),
        ("example:and", ["--loss", "squared_error"], "perceptron rule"),
        ("example:deep", [], "no case with a target"),
        (line() | {"data": {"source": "table", "target": "y"}}, [], "does not hold its table"),
        (line(), ["--target", "y"], "--data"),
        (line(), ["--data", "rows.csv"], "--target"),
        (line(), ["--test", 0.5], "--test does not apply"),
    ],
)
def test_what_cannot_apply_is_refused_and_nothing_is_written(train, file, options, words):
    assert words in train(file, *options).stderr
    assert not train.output.exists()
