import base64

import numpy as np
import pytest

from networks import network, neuron

CASES = {"source": "cases"}


def example(client, name):
    return client.get(f"/api/examples/{name}").json["network"]


def test_a_request_s_settings_come_before_the_network_s(client):
    request = {"network": example(client, "backprop"), "data": CASES}
    report = client.post("/api/train", json=request).json
    assert (report["loss"], report["rate"], report["l2"]) == ("squared error", 0.5, 0)
    assert report["losses"] == ["cross_entropy", "squared_error"]
    settings = {"loss": "cross_entropy", "rate": None}
    report = client.post("/api/train", json=request | {"settings": settings}).json
    assert (report["loss"], report["rate"], report["l2"]) == ("cross-entropy", 0.1, 0)
    refused = client.post("/api/train", json=request | {"settings": {"batch": 0}})
    assert (refused.status_code, "batch" in refused.json["error"]) == (400, True)


def test_a_loss_that_does_not_suit_refuses_training_but_not_the_report(client):
    document = example(client, "vanishing")
    document["neurons"][-1]["activation"] = "tanh"
    request = {"network": document, "data": CASES, "settings": {"loss": "cross_entropy"}}
    report = client.post("/api/train", json=request).json
    assert (report["loss"], report["losses"]) == ("squared error", ["squared_error"])
    assert "needs probabilities" in report["notes"][0]
    refused = client.post("/api/train", json=request | {"epochs": 1})
    assert "Choose squared error" in refused.json["error"]


def test_iris_is_mapped_by_its_petals(client):
    iris = example(client, "iris")
    points = client.post("/api/train/points", json={"network": iris, "data": iris["data"]}).json
    labels = {each["id"]: each["label"] for each in iris["inputs"]}
    assert ["petal" in labels[id_].lower() for id_ in points["axes"]] == [True, True]
    for part in ("training", "test"):
        assert points[part]["classes"] == np.argmax(points[part]["targets"], axis=1).tolist()
    assert len(points["classes"]) == 3


@pytest.mark.parametrize("predict", ["class", "number"])
def test_the_axes_are_numbers_that_tell_most_and_are_not_copies(client, predict):
    rng = np.random.default_rng(0)
    noise, curved, straight = rng.uniform(-1, 1, (3, 400))
    target = 3 * curved**2 + 0.8 * straight
    flag = target > 1
    columns = {"flag": flag, "noise": noise, "curved": curved, "copy": 2 * curved}
    columns |= {"straight": straight, "y": flag if predict == "class" else target}
    lines = [",".join(f"{value:.4f}" for value in row) for row in np.transpose([*columns.values()])]
    file = base64.b64encode("\n".join([",".join(columns), *lines]).encode()).decode()
    names = list(columns)[:-1]
    inputs = [{"id": name, "column": name} for name in names]
    document = network(inputs, neuron("y", "linear", dict.fromkeys(names, 1)))
    data = {"source": "table", "file": file, "target": "y", "predict": predict, "reading": {}}
    points = client.post("/api/train/points", json={"network": document, "data": data}).json
    assert points["axes"] == ["curved", "straight"]
