"""A test score is of rows that the weights never saw."""

import json
import random
import re

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from networks import layered, network, neuron, read
from neuronpad import load
from neuronpad.cli import main
from neuronpad.data.built_in import built_in_table
from neuronpad.data.reader import read_table
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Data
from neuronpad.training.design import design_network
from neuronpad.training.notes import notes_on
from neuronpad.training.samples import from_own, from_table
from neuronpad.training.split import with_split

TABLE = Data(source="table")


def table_of(header, rows):
    return read_table(as_csv(header, rows).encode(), DEFAULT_LIMITS)


def as_csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def tosses(count, seed=0, width=10):
    rng = random.Random(seed)
    return [
        (*(round(rng.gauss(0, 1), 3) for _ in range(width)), rng.choice("HT")) for _ in range(count)
    ]


@pytest.fixture
def train(tmp_path):
    def run(header, rows, *options):
        (tmp_path / "d.csv").write_text(as_csv(header, rows))
        paths = ["--data", tmp_path / "d.csv", "--output", run.output, "--target", "y"]
        result = CliRunner().invoke(main, ["train", *map(str, [*options, *paths])])
        assert result.exit_code == 0, result.output
        return result

    run.output = tmp_path / "out.json"
    return run


@pytest.mark.parametrize("seed", range(5))
def test_classes_are_split_in_proportion(seed):
    table, data = built_in_table("iris"), Data(source="iris", seed=seed)
    samples = from_table(design_network(table, data, None, DEFAULT_LIMITS), table, data)
    assert samples.targets[samples.test].sum(axis=0).tolist() == [10, 10, 10]


def test_a_rare_class_keeps_a_row_to_learn_from():
    table = table_of("a,y", [(n * n, "rare" if n == 7 else "common") for n in range(30)])
    data = replace(TABLE, test=0.9)
    samples = from_table(design_network(table, data, None, DEFAULT_LIMITS), table, data)
    assert samples.targets[samples.training].sum(axis=0).tolist() == [3, 1]
    assert notes_on(samples, data) == [
        "1 class with only one row cannot be both learnt and tested."
    ]


def test_nothing_makes_coin_tosses_look_predictable(train):
    header, rows = "a,b,c,d,e,f,g,h,i,j,y", tosses(300)
    first = train(header, rows, "--epochs", 300, "--hidden", 32)
    assert float(re.search(r"Training: accuracy ([\d.]+)", first.stdout)[1]) > 95
    learnt = train.output.read_bytes()
    for again, options in [
        (rows, ["--seed", 1]),
        (rows, ["--test", 0.5]),
        (rows, ["--skip-incomplete", "--test", 0.1]),
        (rows[::-1], []),
        (rows[100:], []),
        (rows + rows, []),
        (tosses(100, seed=1) + rows, []),
    ]:
        train.output.write_bytes(learnt)
        result = train(header, again, train.output, "--epochs", 1, *options)
        assert float(re.search(r"Test: accuracy ([\d.]+)", result.stdout)[1]) < 68, options
        assert ("The test stays at 20%" in result.stderr) == (0.5 in options)


@pytest.mark.parametrize("seed", range(10))
def test_a_row_that_was_learnt_from_is_never_a_test_row_again(seed):
    """The first column tells the rows apart, and the last may be dropped from the network."""
    rng = random.Random(seed)

    def new_rows(count):
        return [
            (rng.random(), rng.choice(["p", "q", "r"]), rng.random(), rng.choice("HT"))
            for _ in range(count)
        ]

    rows = [(0.5, "p", 0, "H"), (0.25, "q", 0, "T"), (0.75, "r", 1, "T")]
    kept, rows = rows, new_rows(rng.choice([5, 60]))
    made = design_network(table_of("a,c,b,y", kept + rows), TABLE, [], DEFAULT_LIMITS)
    learnt = set()
    for _ in range(12):
        data = replace(TABLE, seed=rng.randrange(9), test=rng.choice([msgspec.UNSET, 0.15, 0.5]))
        samples = from_table(made, table_of("a,c,b,y", kept + rows), data)
        assert learnt.isdisjoint(samples.values[samples.test, 0])
        learnt.update(samples.values[samples.training, 0])
        made = with_split(made, data, samples.split)

        rows = (
            rng.sample(rows, len(rows) - 2) + new_rows(10) + rng.sample(rows, 1) * (len(rows) > 50)
        )
        if rng.random() < 0.2:
            made = replace(made, inputs=made.inputs[:4])
    assert len(samples.test) > 0


def test_rows_that_are_saved_with_fewer_digits_keep_their_sides():
    rng = random.Random(0)
    rows = [(rng.gauss(0, 1), rng.gauss(900, 300), rng.choice("HT")) for _ in range(60)]
    table = table_of("a,b,y", rows)
    made = design_network(table, TABLE, [], DEFAULT_LIMITS)
    held = from_table(made, table, TABLE).test.tolist()
    for digits in (15, 9):  # as a spreadsheet keeps them, and as it shows them
        resaved = table_of("a,b,y", [(f"{a:.{digits}g}", f"{b:.{digits}g}", y) for a, b, y in rows])
        assert from_table(made, resaved, TABLE).test.tolist() == held


def test_a_new_column_in_a_file_with_no_header_tests_no_learnt_row():
    rows = tosses(60, width=2)
    table = table_of("", rows)
    made = design_network(table, TABLE, [], DEFAULT_LIMITS)
    numbered = table_of("", [(number, *row) for number, row in enumerate(rows, start=1)])
    before, after = (from_table(made, each, TABLE).test.tolist() for each in (table, numbered))
    assert set(before) >= set(after) != set()


def test_another_target_with_the_same_classes_tests_no_learnt_row():
    rows = [(*row, "HT"[at % 2]) for at, row in enumerate(tosses(80, width=2))]
    table = table_of("a,b,y,z", rows)
    first, second = (replace(TABLE, inputs=["a", "b"], target=name) for name in "yz")
    made, learnt = design_network(table, first, [], DEFAULT_LIMITS), set()
    for data in (first, second, first):
        samples = from_table(made, table, data)
        assert len(samples.test) > 0
        assert learnt.isdisjoint(samples.test)
        learnt.update(samples.training)
        made = with_split(made, data, samples.split)


def test_rows_that_have_lost_a_column_are_not_vouched_for_then_or_later(train):
    rows = tosses(40, width=3)
    train("a,b,c,y", rows, "--epochs", 1, "--hidden", 0)
    made = json.loads(train.output.read_text())
    del made["inputs"][0]
    for each in made["neurons"]:
        del each["weights"]["x1"]
    train.output.write_text(json.dumps(made))
    for header, again in [("b,c,y", [row[1:] for row in rows]), ("a,b,c,y", rows)]:
        assert "may flatter" in train(header, again, train.output, "--epochs", 1).stderr


def test_rows_that_are_read_with_the_other_decimal_mark_are_not_vouched_for(train):
    rows = [(f'"{n % 9 + 1},{n * 37 + 100}"', "HT"[n % 2]) for n in range(24)]
    train("a,y", rows, "--epochs", 1, "--decimal", "point")
    for mark in ("point", "comma"):
        result = train("a,y", rows, train.output, "--epochs", 1, "--decimal", mark)
        assert ("may flatter" in result.stderr) == (mark == "comma")


def test_painting_more_points_moves_no_learnt_one_into_the_test():
    made, rng = read(network("a b", neuron("y", "sigmoid", {"a": 0.1, "b": 0.2}))), random.Random(0)
    points, learnt = [], set()
    for stroke in range(30):
        points += [[rng.random(), rng.random(), stroke % 2] for _ in range(7)]
        data = Data(source="own", rows=points)
        samples = from_own(made, data)
        assert learnt.isdisjoint(samples.test)
        assert stroke > 0 or len(samples.test) == 0
        learnt.update(samples.training)
        made = with_split(made, data, samples.split)
    assert 0.12 < len(samples.test) / len(points) < 0.28


def test_a_table_of_few_distinct_rows_has_each_on_both_sides():
    rows = [(a, b, "H" if a == b else "T") for a in "pq" for b in "pq"] * 100
    table = table_of("a,b,y", rows)
    samples = from_table(design_network(table, TABLE, None, DEFAULT_LIMITS), table, TABLE)
    assert 74 <= len(samples.test) <= 80
    assert [
        len(np.unique(samples.values[side], axis=0)) for side in (samples.training, samples.test)
    ] == [4, 4]


def test_weights_from_elsewhere_are_not_vouched_for(train, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(layered(3, 2, 1, activation="sigmoid")))
    for source in (tmp_path / "in.json", train.output):
        result = train("a,b,c,y", tosses(40, width=3), source, "--epochs", 1)
        assert "the test may flatter them" in result.stderr


def test_weights_that_learnt_from_cases_are_not_from_elsewhere(client):
    cases = [{"inputs": {"a": 1}, "expect": {"y": 1}}]
    made = network("a b", neuron("y", "sigmoid", {"a": 0.1, "b": 0.2}), cases=cases)
    turn = client.post(
        "/api/train", json={"network": made, "data": {"source": "cases"}, "epochs": 3}
    )
    report = client.post(
        "/api/train", json={"network": turn.json["network"], "data": {"source": "blobs"}}
    )
    assert (report.json["notes"], report.json["rows"]) == ([], [200, 50])


def test_new_scaling_comes_from_the_new_training_rows_for_the_target_too(client):
    rows = [(n * n % 17, n**3) for n in range(40)]
    data = {"source": "table", "file": msgspec.to_builtins(as_csv("a,y", rows).encode())}
    made = client.post("/api/train/design", json={"data": data}).json["network"]
    data["test"] = 0.5
    scaled = client.post("/api/train/scaling", json={"network": made, "data": data}).json
    request = {"network": made | {"splits": scaled["splits"]}, "data": data}
    training = client.post("/api/train/points", json=request).json["training"]

    [units], targets = scaled["neurons"], np.ravel(training["targets"])
    assert len(targets) == 20
    assert scaled["inputs"][0]["offset"] == pytest.approx(np.mean(training["rows"]), abs=1e-3)
    assert (units["bias"], units["weights"]["standardised"]) == pytest.approx(
        (targets.mean(), targets.std()), rel=1e-3
    )


def test_the_test_cannot_grow_while_learnt_weights_are_locked(client):
    data = {"source": "iris"}
    made = client.post("/api/train/design", json={"data": data}).json["network"]
    made = client.post("/api/train", json={"network": made, "data": data, "epochs": 1}).json
    made["network"]["neurons"][0]["locked"] = True
    request = {"network": made["network"], "data": data | {"test": 0.5}}
    assert "Unlock them first" in client.post("/api/train/scaling", json=request).text


class TestGaps:
    ROWS = (
        *[(1, "red", "H"), (2, "red", "T"), (3, "blue", "H"), (10, "red", "T"), (50, "blue", "H")],
        *[("", "blue", "T"), (4, "", "H"), (5, "red", "")],
    )

    def test_they_are_filled_and_only_a_missing_target_costs_its_row(self):
        table, data = table_of("size,colour,y", self.ROWS), replace(TABLE, test=0)
        samples = from_table(design_network(table, data, None, DEFAULT_LIMITS), table, data)
        # The sizes with a target are 1, 2, 3, 4, 10 and 50; blue is the first of two commonest.
        assert samples.values[5:].tolist() == [[3, 1, 0], [4, 1, 0]]
        assert (samples.filled, samples.skipped) == ({"size": 1, "colour": 1}, 1)

    def test_a_test_row_has_no_say_in_the_filling(self):
        rows = [(n * n, "HT"[n % 2]) for n in range(41)] + [("", "H")]
        table, data = table_of("a,y", rows), replace(TABLE, test=0.6)
        samples = from_table(design_network(table, data, None, DEFAULT_LIMITS), table, data)
        known = sorted(rows[at][0] for at in samples.training if at < 41)
        assert samples.values[41, 0] == known[(len(known) - 1) // 2] != 20 * 20

    def test_the_command_counts_them_or_skips_their_rows(self, train):
        filled = train("size,colour,y", self.ROWS, "--epochs", 1)
        assert "Left out 1 row with no target." in filled.stderr
        assert 'commonest category: 1 in "size", 1 in "colour".' in filled.stderr
        assert "on 7 rows" in filled.stdout
        skipped = train("size,colour,y", self.ROWS, "--epochs", 1, "--skip-incomplete")
        assert ("Left out 3 incomplete rows." in skipped.stderr, "on 5 rows" in skipped.stdout) == (
            True,
            True,
        )
        assert len(load(train.output).outputs) == 2
