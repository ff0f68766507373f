"""The page and the commands call the same operations, and so agree."""

import base64
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

from networks import network, neuron
from neuronpad import load
from neuronpad.cli import main
from neuronpad.service.cache import Cache


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def gappy(tmp_path):
    """Sixty rows, of which only ten have a cabin."""
    ages = np.random.default_rng(0).integers(1, 80, 60)
    rows = [
        f"{age},{n if n < 10 else ''},{'old' if age > 40 else 'young'}"
        for n, age in enumerate(ages)
    ]
    (tmp_path / "d.csv").write_text("\n".join(["age,cabin,group", *rows]))
    return tmp_path / "d.csv"


def test_the_page_and_the_command_choose_the_same_columns_and_learn_the_same_weights(client, gappy):
    output = gappy.with_suffix(".json")
    result = command(
        "train", "--data", gappy, "--target", "group", "--output", output, "--epochs", 9
    )
    assert "Left out the column cabin, which is mostly empty." in result.stderr
    assert sum(map(int, re.findall(r"on (\d+) rows", result.stdout))) == 60

    data = {"source": "table", "file": base64.b64encode(gappy.read_bytes()).decode()}
    preview = client.post("/api/tables/preview", json={"data": data}).json
    data["inputs"] = preview["inputs"]
    assert data["inputs"] == ["age"]
    made = client.post("/api/train/design", json={"data": data}).json["network"]
    turn = {"network": made, "data": data, "epochs": 9, "seconds": 2}
    written = json.loads(output.read_text())
    assert written.pop("data")["reading"] == preview["reading"]
    assert client.post("/api/train", json=turn).json["network"] == written


def test_a_command_takes_more_rows_than_a_request_may(client, tmp_path):
    wide = network("a", *(neuron(f"n{i}", "linear", {"a": i}) for i in range(2000)), outputs=["n3"])
    (tmp_path / "wide.json").write_text(json.dumps(wide))
    (tmp_path / "rows.csv").write_text("a\n" + "2\n" * 10_001)
    rows = [[2]] * 10_001
    assert client.post("/api/forward", json={"network": wide, "rows": rows}).status_code == 413
    result = command("run", tmp_path / "wide.json", "--data", tmp_path / "rows.csv", "--json")
    assert json.loads(result.stdout)["rows"] == [[6]] * 10_001


def test_convert_keeps_a_private_row_only_in_a_network_file(tmp_path):
    inputs = [{"id": "age", "value": 61.75, "offset": 40}]
    private = network(inputs, neuron("y", "step", {"age": 1}), values_from_data=True)
    (tmp_path / "a.json").write_text(json.dumps(private))
    for target in ("b.json", "b.onnx", "b.py"):
        command("convert", tmp_path / "a.json", tmp_path / target)
    assert load(tmp_path / "b.json").values.tolist() == [61.75]
    assert load(tmp_path / "b.onnx").values.tolist() == [40]
    assert b"61.75" not in (tmp_path / "b.onnx").read_bytes() + (tmp_path / "b.py").read_bytes()


def test_a_cache_drops_what_was_used_least_lately_but_keeps_a_few_of_any_size():
    cache = Cache(max_size=100, min_count=2)
    for key in "abc":
        cache.put(key, key.upper(), size=30)
    cache.get("a")
    cache.put("d", "D", size=30)
    assert [cache.get(key) for key in "abcd"] == ["A", None, "C", "D"]
    for key in "ef":
        cache.put(key, key.upper(), size=10_000)
    assert [cache.get(key) for key in "def"] == [None, "E", "F"]


def test_training_on_another_table_keeps_the_one_that_the_file_holds(gappy):
    held = {"source": "table", "file": base64.b64encode(b"age,group\n1,young\n90,old").decode()}
    path = gappy.with_suffix(".json")
    path.write_text(json.dumps(network("age", neuron("y", "sigmoid", {"age": 0.1}), data=held)))
    result = command(
        "train", path, "--data", gappy, "--target", "group", "--output", path, "--epochs", 1
    )
    assert result.exit_code == 0
    assert json.loads(path.read_text())["data"] == held


def test_a_mostly_empty_column_is_kept_if_it_is_named(gappy):
    output = gappy.with_suffix(".json")
    options = ["--target", "group", "--output", output, "--epochs", 1, "--number", "cabin"]
    command("train", "--data", gappy, *options)
    assert [input_.column for input_ in load(output).network.inputs] == ["age", "cabin"]
