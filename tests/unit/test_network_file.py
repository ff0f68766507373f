import json
from pathlib import Path

import jsonschema
import pytest

from networks import every_field, network, neuron, read
from neuronpad import NeuronpadError
from neuronpad.engine.errors import LimitError
from neuronpad.engine.limits import Limits
from neuronpad.formats.network_file import network_schema, read_network, write_network

BLOCK = [{"id": "p", "shape": [2, 3]}]
GOOD = json.dumps(network("a", neuron("y", "step", {"a": 1.5}, label="größe")), ensure_ascii=False)


def refusal(data):
    if not isinstance(data, bytes):
        data = (data if isinstance(data, str) else json.dumps(data)).encode()
    with pytest.raises(NeuronpadError) as caught:
        read_network(data)
    return str(caught.value)


def test_saving_keeps_every_value_and_adds_none():
    text = write_network(read(every_field()))
    assert json.loads(text) == every_field()
    assert '"bias": -0.0' in text
    assert write_network(read_network(text.encode())) == text


def test_a_neuron_is_saved_on_one_line_with_weights_in_node_order():
    text = write_network(read(network("b a", neuron("y", "step", {"a": 1, "b": 0.5}, bias=2))))
    line = '    {"id": "y", "activation": "step", "bias": 2, "weights": {"b": 0.5, "a": 1}}'
    assert line in text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_files_saved_by_windows_read_the_same(encoding):
    saved = GOOD.replace(", ", ",\r\n").encode(encoding)
    assert read_network(saved) == read_network(GOOD.encode())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", ["nothing in it"]),
        (GOOD.encode("cp1252"), ["UTF-8"]),
        (GOOD[:-20], ["line 1", "not valid JSON"]),
        (GOOD.replace("1.5", "1,5"), ["point, not a comma"]),
        (GOOD.replace("1.5", "1.5,"), ["comma must not come before"]),
        (GOOD.replace('"', "'"), ["double quotes"]),
        ("// mine\n" + GOOD, ["comments"]),
        (GOOD.replace("1.5", "NaN"), ['"y"', '"a"', "NaN"]),
        (GOOD.replace("1.5", "1e999"), ["finite"]),
        (GOOD.replace("1.5", "9" * 400), ["finite"]),
        (GOOD.replace("1.5", "9" * 5000), ["digits"]),
        (GOOD.replace("1.5", '"1.5"'), ['"a"', "must be a number"]),
        (GOOD.replace("1.5", "true"), ["not true"]),
        (GOOD.replace("1.5", '1, "a": 2'), ['"a"', "twice"]),
        (GOOD.replace("1.5", '1, "a": 2').replace("größe", r"\u003a"), ['"a"', "twice"]),
        (GOOD.replace("größe", r"\ud800"), ["half of a Unicode"]),
        ("[" * 100_000, ["nested"]),
        ([1, 2], ["not a Neuronpad network"]),
        ({"cells": []}, ["not a Neuronpad network"]),
        ({**network(""), "version": 2, "novel": 1}, ["version 2", "upgrade"]),
        ({**network(""), "version": True}, ["plain number"]),
        ({"format": "neuronpad", "version": 1, "inputs": []}, ['"neurons"']),
        (network("", Name="x"), ['"Name"', 'mean "name"', "upgrade"]),
        (network("", neuron("y", "step", {}, bais=1)), ['Neuron "y"', '"bais"', 'mean "bias"']),
        (network("", neuron("y", "ReLU", {})), ['"ReLU"', 'mean "relu"']),
        (network("", neuron("y", "step", {}, bias=None)), ['"bias"', "null"]),
        (network("", neuron("y", "step", {}, bias=0, threshold=0)), ["bias", "threshold"]),
        (network("", neuron("y", "relu", {}, slope=0.1)), ["slope", "leaky_relu"]),
        (network("", neuron("", "relu", {})), ["Neuron 1", '"id"']),
        (network("a a"), ['"a"', "twice"]),
        (network([{"id": "a", "x": 1}]), ['"y"']),
        (network([{"id": "a", "min": 1, "max": 1}]), ["min"]),
        (network("a", neuron("y", "step", {"b": 1})), ['"y"', '"b"']),
        (network("", neuron("y", "step", {"y": 1})), ['"y" → "y"', "recurrent"]),
        (network("", neuron("p", "softmax", {}), neuron("q", "relu", {"p": 1})), ["feeds nothing"]),
        (network(BLOCK, neuron("y", "step", {"p": [1] * 5})), ['"p"', "6 numbers, not 5"]),
        (network(BLOCK, neuron("y", "step", {"p": 1})), ["list of 6"]),
        (network("a", neuron("y", "step", {"a": [1]})), ["not a list"]),
        (network([{**BLOCK[0], "scale": [1, 2]}]), ['"scale"', "6"]),
        (network([{"id": "p", "shape": [0]}]), ['"shape"', "not 0"]),
        (network("a", outputs=["a"]), ['"outputs"', '"a"']),
        (network("a", cases=[{"name": "odd", "inputs": {"b": 1}}]), ['"odd"', '"b"']),
        (network("a", cases=[{"expect": {"y": 1}}]), ["Case 1", '"y"']),
    ],
    ids=lambda value: str(value)[-40:] if isinstance(value, list) else "",
)
def test_a_refusal_names_its_cause(data, words):
    message = refusal(data)
    assert [word for word in words if word not in message] == [], message


def test_a_loop_is_named_without_what_merely_hangs_on_it():
    message = refusal(
        network(
            "",
            neuron("after", "step", {"p": 1}),
            neuron("p", "step", {"q": 1}),
            neuron("q", "step", {"p": 1}),
        )
    )
    assert '"p" → "q" → "p"' in message
    assert "after" not in message


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (network([{"id": "p", "shape": [2**31] * 8}]), "limit is 100,000"),
        (network("", *(neuron(f"n{i}", "step", {}) for i in range(20_001))), "20,001 neurons"),
        (network(BLOCK, neuron("y", "step", {"p": [0] * 2_000_001})), "2,000,001 wires"),
    ],
    ids=["inputs", "neurons", "wires"],
)
def test_limits_are_refused_by_name(document, words):
    assert words in refusal(document)


def test_a_file_that_is_too_long_is_not_parsed():
    with pytest.raises(LimitError, match="1 MB"):
        read_network(b"x" * (2**20 + 1), Limits(file_bytes=2**20))


def test_the_published_schema_is_current_and_agrees_with_the_reader():
    schema = json.loads((Path(__file__).parents[2] / "docs/network.schema.json").read_text())
    assert schema == network_schema()
    jsonschema.validate(every_field(), schema)
    with pytest.raises(jsonschema.ValidationError, match="bais"):
        jsonschema.validate(network("", neuron("y", "step", {}, bais=1)), schema)
