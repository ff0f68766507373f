"""Frame times for large networks beside a small one, and how soon an edit is answered."""

from page import Bench, bench, median_of

from editor import Editor
from networks import layered, pictured

LARGE = [(784, 30, 10), (4096, 30, 1), (784, 1024, 256, 10)]


def last_neuron(editor: Editor) -> str:
    return f'[data-node="{editor.nodes.last.get_attribute("data-node")}"]'


def frame_times(editor: Editor) -> dict[str, float]:
    def probe(script: str, argument: object = None) -> float:
        editor.press("Escape", "End", "f")
        time = editor.page.evaluate(f"argument => probes.{script}", argument)
        if editor.button("Undo").is_enabled() and editor.save_status.inner_text():
            editor.expect_saved()
        return float(time)

    times = {
        "pan": probe("drag('#canvas', { button: 1 })"),
        "zoom": probe("zoom()"),
        "drag": probe("drag(argument)", last_neuron(editor)),
    }
    # The small network has no picture, so its peer for drawing is sliding an input.
    pen = "[data-node=picture]" if editor.node("picture").count() else "[data-part=slider]"
    times["draw"] = probe("drag(argument, { radius: 40 })", pen)
    times["play"] = probe("frameTime((i) => i === -10 && document.querySelector('.play').click())")
    return times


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


def scrubbing(run: Bench) -> None:
    with run.editor(layered(2, 8, 8, 1)) as editor:
        editor.show("Explore", "Decision map").get_by_label("Show each neuron").check()
        idle = editor.page.evaluate("probes.frameTime(() => {})")
        busy = median_of(3, lambda: editor.page.evaluate("probes.drag('[data-part=weight]')"))
        print(f"2-8-8-1, scrubbing with maps: {busy / idle:.2f}× the idle frame (target 1.2×)")


def main() -> None:
    with bench() as run:
        scrubbing(run)
        with run.editor(layered(4, 8, 8, 2)) as editor:
            answers = {"4-8-8-2 (target 2)": answer_times(editor, "n1.0")}
            small = frame_times(editor)
        print("4-8-8-2, ms a frame:", ", ".join(f"{k} {v:.1f}" for k, v in small.items()))
        for sizes in LARGE:
            with run.editor(pictured(*sizes)) as editor:
                ratios = {name: time / small[name] for name, time in frame_times(editor).items()}
                print(
                    "-".join(map(str, sizes)),
                    ", ".join(f"{k} {v:.2f}×" for k, v in ratios.items()),
                    "(target 1.2×)",
                )
                if sizes[0] == 4096:
                    answers["4096-30-1 (target 4)"] = answer_times(editor, "n1.0")
        for name, times in answers.items():
            print(f"Frames to answer, {name}:", ", ".join(f"{k} {v:.1f}" for k, v in times.items()))
