"""Decision maps as pictures."""

import io
import math
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image

from networks import network, neuron

BLUE, RED, GREEN, WHITE = [0, 0, 255], [255, 0, 0], [0, 255, 0], [255, 255, 255]
BLUE_TO_RED = ["#0000ff", "#ff0000"]


def ask(client, neurons, inputs="a b", **picture):
    """Both axes run from −2 to 2."""
    request = {
        "network": network(inputs, *neurons),
        "row": [0, 0],
        "axes": [["a", -2, 2], ["b", -2, 2]],
        "pictures": [{"size": 40, "ids": ["y"], "colours": BLUE_TO_RED, **picture}],
    }
    return client.post("/api/maps", json=request).json


def painted(*arguments, **picture):
    pictures = ask(*arguments, **picture)["pictures"][0]
    files = (io.BytesIO(b64decode(each["png"])) for each in pictures)
    return [np.array(Image.open(file).convert("RGB"), dtype=int) for file in files]


def shades(pixels):
    """From −1, which is blue, to 1, which is red."""
    return (pixels[..., 0] - pixels[..., 2]) / 255


@pytest.mark.parametrize(
    ("activation", "bias", "shade"),
    [
        ("tanh", math.atanh(0.02), 0.02),
        ("tanh", math.atanh(-0.99), -0.99),
        ("sigmoid", 0, 0),
        ("sigmoid", math.log(3), 0.5),
        ("step", -1, -1),
        ("relu", 0.1, 0.1),
        ("linear", -7, -1),
        ("linear", 1e308, 1),
    ],
)
def test_a_colour_is_as_strong_as_the_output(client, activation, bias, shade):
    [pixels] = painted(client, [neuron("y", activation, {"a": 0}, bias=bias)])
    np.testing.assert_allclose(shades(pixels), shade, atol=0.012)


def test_bounds_put_white_halfway_between_them(client):
    [pixels] = painted(
        client, [neuron("y", "linear", {"b": 50}, bias=300)], bounds={"y": [200, 400]}
    )
    np.testing.assert_allclose(shades(pixels)[:, 7], np.linspace(0.975, -0.975, 40), atol=0.012)


def test_a_step_neurons_boundary_is_a_straight_line_and_no_stair(client):
    [pixels] = painted(client, [neuron("y", "step", {"a": 0.1, "b": 1})])
    # The red in a column says where the boundary crosses it. A stair is out by half a pixel.
    red_pixels = ((shades(pixels) + 1) / 2).sum(axis=0)
    np.testing.assert_allclose(red_pixels, 20 + np.linspace(-1.95, 1.95, 40), atol=0.15)
    assert pixels.min(axis=2).max(axis=0).min() > 110, "every column has a pale pixel"


def test_a_tie_fires_in_a_picture_too(client):
    on = [neuron(id_, "step", {"a": 0}) for id_ in "gh"]
    [pixels] = painted(client, [*on, neuron("y", "step", {"g": 0.7, "h": 0.1}, threshold=0.8)])
    assert (pixels == RED).all()


@pytest.mark.parametrize("activation", ["softmax", "log_softmax", "linear"])
def test_classes_share_one_picture(client, activation):
    weights = {"left": {"a": -20}, "right": {"a": 20}, "top": {"b": 20}}
    neurons = [neuron(id_, activation, each) for id_, each in weights.items()]
    colours = [*BLUE_TO_RED, "#00ff00"]
    [pixels] = painted(client, neurons, size=41, ids=[*weights], colours=colours, classes=True)
    places = [(20, 2), (20, 38), (2, 20), (38, 20)]
    assert [pixels[place].tolist() for place in places] == [BLUE, RED, GREEN, WHITE]


def test_inputs_and_features_have_pictures(client):
    inputs = [{"id": "p", "feature": "product", "of": ["a", "b"]}, {"id": "a"}, {"id": "b"}]
    across, product = painted(client, [neuron("y", "tanh", {"a": 1})], inputs, ids=["a", "p"])
    line = np.linspace(-1, 1, 40)
    np.testing.assert_allclose(shades(across)[3], line, atol=0.012)
    np.testing.assert_allclose(shades(product), np.outer(-line, line), atol=0.012)


def test_without_colours_a_map_is_levels(client):
    reply = ask(client, [neuron("y", "step", {"a": 1})], size=2, colours=None)
    [[levels]] = reply["pictures"]
    assert (levels["low"], levels["high"], list(b64decode(levels["pixels"]))) == (
        0,
        1,
        [0, 255] * 2,
    )


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        ({"colours": ["#000000"] * 3}, "two colours"),
        ({"classes": True}, "one for each of its classes"),
        ({"colours": ["red", "blue"]}, "colours"),
        ({"ids": ["z"]}, 'id "z"'),
    ],
)
def test_a_picture_that_cannot_be_painted_is_refused(client, picture, words):
    assert words in ask(client, [neuron("y", "tanh", {"a": 1})], **picture)["error"]
