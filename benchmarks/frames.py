"""Frame times over that of the idle page, and how soon an edit is answered."""

import time
from typing import Any

import numpy as np
from page import Bench, bench, median_of

from editor import Editor
from networks import layered, pictured

# 10-10-10-10 has 300 wires, the most that are drawn one by one.
SMALL = [(2, 8, 8, 1), (4, 8, 8, 2), (10, 10, 10, 10)]
LARGE = [(784, 30, 10), (4096, 30, 1), (784, 1024, 256, 10)]


def probe(editor: Editor, script: str, argument: object = None) -> float:
    def once() -> float:
        editor.press("Escape", "End", "f")
        took = editor.page.evaluate(f"argument => probes.{script}", argument)
        if editor.button("Undo").is_enabled() and editor.save_status.inner_text():
            editor.expect_saved()
        return float(took)

    return median_of(3, once)


def frame_times(editor: Editor) -> dict[str, float]:
    last_neuron = f'[data-node="{editor.nodes.last.get_attribute("data-node")}"]'
    times = {
        "pan": probe(editor, "drag('#canvas', { button: 1 })"),
        "zoom": probe(editor, "zoom()"),
        "drag": probe(editor, "drag(argument)", last_neuron),
    }
    if editor.node("picture").count():
        times["draw"] = probe(editor, "drag('[data-node=picture]', { radius: 40 })")
    play = "frameTime((i) => i === -10 && document.querySelector('.play').click())"
    return {**times, "play": probe(editor, play)}


def scrubbing_time(editor: Editor) -> float:
    editor.show("Explore", "Decision map").get_by_label("Show each neuron").check()
    editor.press("Escape", "End", "f")
    editor.node("n1.0").click()
    editor.settle()
    return median_of(3, lambda: editor.page.evaluate("probes.drag('[data-part=weight]')"))


def training_times(editor: Editor) -> tuple[float, float]:
    """The time of a frame, and the epochs in a sixtieth of a second."""
    editor.show("Train")
    editor.button("Run").click()
    editor.page.evaluate("probes.frameTime(() => {}, 400)")  # a run gathers speed

    def epoch() -> int:
        return int(editor.page.locator(".epoch").inner_text().replace(",", ""))

    first, start = epoch(), time.perf_counter()
    took = editor.page.evaluate("probes.frameTime(() => {}, 300)")
    return took, (epoch() - first) / (time.perf_counter() - start) / 60


def trainable(sizes: tuple[int, ...]) -> dict[str, Any]:
    """With 250 rows to learn, in batches of 10: the spirals if they fit, or else seeded cases."""
    document: dict[str, Any] = layered(*sizes, training={"batch": 10})
    if (sizes[0], sizes[-1]) == (2, 1):
        document["neurons"][-1]["activation"] = "sigmoid"
        return {**document, "data": {"source": "spirals", "size": 250, "test": 0}}
    inputs = [input_["id"] for input_ in document["inputs"]]
    outputs = [neuron["id"] for neuron in document["neurons"][-sizes[-1] :]]
    rows = np.random.default_rng(0).uniform(-1, 1, (250, len(inputs))).round(2)
    cases = [
        {
            "inputs": dict(zip(inputs, row, strict=True)),
            "expect": {id_: round(row[at] * row[at - 1], 2) for at, id_ in enumerate(outputs)},
        }
        for row in rows.tolist()
    ]
    return {**document, "cases": cases}


def answer_times(editor: Editor, neuron: str) -> dict[str, float]:
    times = {}
    for what, node, field in (
        ("input", editor.nodes.first, "Value"),
        ("weight", editor.node(neuron), "Weight from"),
    ):
        editor.press("Escape", "Escape", "End")
        node.click()
        editor.inspector.get_by_label(field).first.focus()
        times[what] = median_of(
            21, lambda: editor.page.evaluate("probes.framesToAnswer('ArrowUp')")
        )
    return times


def measure(run: Bench, sizes: tuple[int, ...]) -> None:
    name = "-".join(map(str, sizes))
    with run.editor(layered(*sizes) if sizes in SMALL else pictured(*sizes)) as editor:
        idle = probe(editor, "frameTime(() => {})")
        if sizes in ((4, 8, 8, 2), (4096, 30, 1)):
            answers = answer_times(editor, "n1.0").items()
            print(f"{name}, frames to answer:", ", ".join(f"{k} {v:.1f}" for k, v in answers))
        times = frame_times(editor)
        if sizes in SMALL:
            times["scrub with maps"] = scrubbing_time(editor)
    epochs = ""
    if sizes in SMALL:
        with run.editor(trainable(sizes)) as editor:
            times["train with maps"], rate = training_times(editor)
            epochs = f"; {rate:.1f} epochs a frame"
    ratios = ", ".join(f"{what} {took / idle:.2f}×" for what, took in times.items())
    print(f"{name}: {ratios}{epochs}", flush=True)


def main() -> None:
    print("Over the idle frame; the targets are 1.2×, and 10 epochs a frame.")
    with bench() as run:
        for sizes in SMALL + LARGE:
            measure(run, sizes)
