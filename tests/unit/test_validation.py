"""The default run on a table: its length and penalty are chosen, and a stuck one is said to be."""

import base64
import re

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from networks import network, neuron
from neuronpad.cli import main
from neuronpad.data.reader import read_table
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Data
from neuronpad.training.design import design_network
from neuronpad.training.samples import from_table
from neuronpad.training.settings import Settings
from neuronpad.training.trainer import Trainer
from neuronpad.training.validation import CrossValidation, Search


def noisy_line(count):
    """y = 2a + noise of 1, beside five columns that say nothing."""
    values = np.random.default_rng(0).normal(size=(count, 7))
    values[:, -1] += 2 * values[:, 0]
    return "\n".join(["a,b,c,d,e,f,y", *(",".join(map(str, row)) for row in values.round(2))])


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setattr("neuronpad.training.trainer.MAX_DEFAULT_EPOCHS", 60)


@pytest.fixture
def train(tmp_path):
    def run(text, *options):
        (tmp_path / "d.csv").write_text(text)
        paths = ["--data", tmp_path / "d.csv", "--output", tmp_path / "out.json", "--target", "y"]
        result = CliRunner().invoke(main, ["train", *map(str, [*options, *paths])])
        assert result.exit_code == 0, result.output
        result.written = (tmp_path / "out.json").read_text()
        return result

    return run


def rmse_on_test(result):
    return float(re.search(r"Test: RMSE ([\d.]+)", result.stdout)[1])


def test_the_default_run_stops_short_of_learning_the_noise_and_says_how(train):
    chosen = train(noisy_line(100))
    epochs, l2 = re.search(
        r"Chose ([\d,]+) epochs and an L2 penalty of (\S+) by", chosen.stderr
    ).groups()
    assert "on 80 validation rows" in chosen.stderr  # the training rows, a fifth at a time
    overfitted = train(noisy_line(100), "--epochs", 1000)
    assert "Chose" not in overfitted.stderr
    assert rmse_on_test(chosen) < 1.3 < 1.6 < rmse_on_test(overfitted)
    assert (
        train(noisy_line(100), "--epochs", epochs.replace(",", ""), "--l2", l2).written
        == chosen.written
    )


def test_a_penalty_that_is_given_is_kept(train, short_runs):
    result = train(noisy_line(40), "--l2", 0)
    [epochs] = re.findall(r"Chose (\d+) epochs? by", result.stderr)
    assert train(noisy_line(40), "--l2", 0, "--epochs", epochs).written == result.written


def test_a_table_too_small_to_spare_rows_is_simply_learnt(train):
    result = train("a,b,y\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no")
    assert ("Chose" in result.stderr, "accuracy 100.0%" in result.stdout) == (False, True)


def searched(samples, made, seconds):
    search, choice = Search(), None
    while choice is None:
        trainer = Trainer(CompiledNetwork(made), samples, Settings())
        sent = msgspec.json.decode(msgspec.json.encode(search), type=Search)
        validation = CrossValidation(trainer, sent, choose_l2=False)
        choice, search = validation.run(seconds), validation.search
    return choice, search.losses


def test_a_search_is_the_same_in_pieces_and_whatever_the_test_rows_hold(short_runs):
    table, data = read_table(noisy_line(60).encode(), DEFAULT_LIMITS), Data(source="table")
    made = design_network(table, data, None, DEFAULT_LIMITS)
    samples = from_table(made, table, data)
    whole = searched(samples, made, seconds=np.inf)
    samples.targets[samples.test] = samples.values[samples.test, :1] = np.nan
    assert searched(samples, made, seconds=-1) == whole


def test_the_search_over_http(client, short_runs):
    data = {"source": "table", "file": base64.b64encode(noisy_line(40).encode()).decode()}
    made = client.post("/api/train/design", json={"data": data}).json["network"]
    request, shares = {"network": made, "data": data, "seconds": 0.002}, []
    while "search" in (reply := client.post("/api/train/validate", json=request).json):
        request["search"] = reply["search"]
        shares.append(reply["done"])
    assert shares == sorted(shares)
    assert 1 <= reply["epochs"] <= 60
    assert reply["l2"] in (0.009, 0.09, 0.2)  # 0.3, 3 and 8 over 32 rows


XOR = [{"inputs": {"a": a, "b": b}, "expect": {"y": a ^ b}} for a in (0, 1) for b in (0, 1)]


@pytest.mark.parametrize(
    ("second", "stuck"), [({"a": 0, "b": 0}, True), ({"a": -1, "b": 1}, False)]
)
def test_a_run_is_stuck_only_if_it_has_stopped_short(client, second, stuck):
    # With no weights and a bias below 0, a ReLU never learns, and one ReLU is too few for XOR.
    document = network(
        "a b",
        neuron("p", "relu", {"a": 1, "b": -1}),
        neuron("q", "relu", second, bias=-0.1),
        neuron("y", "sigmoid", {"p": 0.5, "q": 0.5}),
        cases=XOR,
    )
    turn, said = {"network": document, "data": {"source": "cases"}, "epochs": 500, "seconds": 2}, []
    while turn.get("progress", {}).get("epoch", 0) < 3000:
        reply = client.post("/api/train", json=turn).json
        turn |= {"network": reply["network"], "progress": reply["progress"]}
        said.append(reply["stuck"] is not None)
    assert (said[0], said[-1]) == (False, stuck)
