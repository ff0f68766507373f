"""Browsers differ in how they scale an image down, so the page must not leave that to them."""

import json

import pytest
from PIL import Image, ImageDraw
from selenium.webdriver.common.by import By

from networks import network, neuron

# The system's file dialog is out of the driver's reach.
DROP = """
const [name, type, bytes] = arguments;
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
const drop = new DragEvent("drop", { bubbles: true, cancelable: true });
Object.defineProperty(drop, "dataTransfer", { value: dataTransfer });
document.querySelector("#canvas").dispatchEvent(drop);
"""


@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", (0, 0, 0, 0))])
def test_a_hairline_is_unbroken(editor, tmp_path, ink, paper):
    """The line crosses six of the eight rows, so the ink adds up to 6."""
    picture = {"id": "picture", "shape": [8, 8]}
    counter = network([picture], neuron("ink", "linear", {"picture": [1] * 64}))
    editor.driver.execute_script(DROP, "a.json", "", list(json.dumps(counter).encode()))
    editor.expect_states(ink="quiet")

    image = Image.new("RGBA", (2048, 2048), paper)
    ImageDraw.Draw(image).line([(1101, 256), (1101, 1791)], fill=ink)
    image.save(tmp_path / "a.png")
    editor.driver.execute_script(DROP, "a.png", "image/png", [*(tmp_path / "a.png").read_bytes()])
    editor.expect_states(ink="firing")
    assert editor.node("ink").find_element(By.CSS_SELECTOR, ".output").text == "6"
