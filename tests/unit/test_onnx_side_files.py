"""Weights in other files are found alike by the page and by the commands."""

import hashlib
import io

import numpy as np
import onnx
import pytest

from neuronpad import NeuronpadError, load

W = np.float32([2, 3]).tobytes()
B = np.float32([5, 7]).tobytes()
RIGHT = [(2, 5), (3, 7)]  # each neuron's weight and bias
ONE_FILE = {"W": {"location": "weights.pb"}, "B": {"location": "weights.pb", "offset": 8}}
TWO_FILES = {"W": {"location": "w.data"}, "B": {"location": "b.data"}}


def model(places):
    built = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 17]>
        g (float[N,1] x) => (float[N,2] y) { y = Gemm(x, W, B) }""")
    for name, where in places.items():
        tensor = built.graph.initializer.add(name=name, dims=[1, 2], data_type=1, data_location=1)
        for key, value in where.items():
            tensor.external_data.add(key=key, value=str(value))
    return built.SerializeToString()


def by_command(folder, data, files):
    for name, contents in {"m.onnx": data, **files}.items():
        (folder / name).write_bytes(contents)
    neurons = load(folder / "m.onnx").network.neurons
    return [(neuron.weights["x1"], neuron.bias) for neuron in neurons]


def by_page(client, data, files):
    beside = [(io.BytesIO(contents), name) for name, contents in files.items()]
    form = {"file": (io.BytesIO(data), "m.onnx"), "beside": beside}
    reply = client.post("/api/read", data=form).json
    if "error" in reply:
        raise NeuronpadError(reply["error"])
    return [(neuron["weights"]["x1"], neuron["bias"]) for neuron in reply["network"]["neurons"]]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "models").mkdir()
    return tmp_path / "models"


@pytest.fixture(params=["page", "command"])
def read(request, client, folder):
    if request.param == "page":
        return lambda places, files: by_page(client, model(places), files)
    return lambda places, files: by_command(folder, model(places), files)


def with_checksum(contents):
    return ONE_FILE | {"W": ONE_FILE["W"] | {"checksum": hashlib.sha1(contents).hexdigest()}}


FOUND = {
    "by its name": (ONE_FILE, {"weights.pb": W + B}),
    "renamed": (ONE_FILE, {"m.onnx.data": W + B}),
    "beside an older export's": (ONE_FILE, {"weights.pb": W + B, "m.onnx.data": B + W}),
    "with more at its end": (ONE_FILE, {"weights.pb": W + B + W}),
    "with a checksum": (with_checksum(W + B), {"weights.pb": W + B}),
    "two files": (TWO_FILES, {"b.data": B, "w.data": W}),
    "a file to a tensor": ({"W": {"location": "W"}, "B": {"location": "B"}}, {"W": W, "B": B}),
    "saved with a path": (
        {"W": {"location": "./w.data"}, "B": {"location": "C:\\work\\b.data"}},
        {"w.data": W, "b.data": B},
    ),
}

REFUSED = {
    'second file, "weights.pb", which must come': (ONE_FILE, {}),
    '2 other files.*Missing: "b.data"\\.': (TWO_FILES, {"w.data": W}),
    'Missing: "w.data", "b.data"\\.': (TWO_FILES, {"m.onnx.data": W}),
    "24 bytes where the model needs 16": (ONE_FILE, {"m.onnx.data": B + W + B}),
    '"weights.pb" is too short': (ONE_FILE, {"weights.pb": W}),
    "checksum": (with_checksum(W + B), {"weights.pb": B + W}),
    "same name in different folders": (
        {"W": {"location": "a/t.data"}, "B": {"location": "b/t.data"}},
        {"t.data": W},
    ),
}


@pytest.mark.parametrize("name", FOUND)
def test_the_weights_are_those_that_the_model_names(read, name):
    assert read(*FOUND[name]) == RIGHT


@pytest.mark.parametrize("reason", REFUSED)
def test_missing_or_wrong_weights_are_named(read, reason):
    with pytest.raises(NeuronpadError, match=reason):
        read(*REFUSED[reason])


@pytest.mark.parametrize(
    ("location", "reason"),
    [
        ("../private.data", "must come with it"),
        ("{outside}/private.data", "must come with it"),
        ("inner/private.data", "not in the model's own folder"),
        ("link.data", "a link out of"),
        ("notes.txt", "not named as weights are"),
    ],
)
def test_a_path_that_a_model_names_is_never_opened(folder, client, monkeypatch, location, reason):
    monkeypatch.chdir(folder)
    (folder / "inner").mkdir()
    for path in ("../private.data", "inner/private.data", "notes.txt"):
        (folder / path).write_bytes(W + B)
    (folder / "link.data").symlink_to(folder.parent / "private.data")
    location = location.format(outside=folder.parent)
    data = model({name: where | {"location": location} for name, where in ONE_FILE.items()})
    with pytest.raises(NeuronpadError, match=reason):
        by_command(folder, data, {})
    assert client.post("/api/read", data={"file": (io.BytesIO(data), "m.onnx")}).json["missingFile"]
