"""Opening large networks: beside Cytoscape.js, as wires grow tenfold, and memory after edits."""

from pathlib import Path
from typing import Any

import psutil
from page import VIEWPORT, Bench, bench, median_of

from networks import pictured

CYTOSCAPE = Path(__file__).parents[1] / "node_modules/cytoscape/dist/cytoscape.min.js"
MEGABYTE = 2**20

# With its fastest edges and positions given, and no file to read.
DRAW_IN_CYTOSCAPE = """async (sizes) => {
  const elements = [];
  sizes.forEach((size, layer) => {
    for (let i = 0; i < size; i += 1) {
      const position = { x: 500 * layer, y: (800 * i) / size };
      elements.push({ data: { id: `${layer}.${i}` }, position });
      for (let j = 0; j < (sizes[layer - 1] ?? 0); j += 1) {
        elements.push({ data: { source: `${layer - 1}.${j}`, target: `${layer}.${i}` } });
      }
    }
  });
  const start = performance.now();
  const style = [{ selector: "edge", style: { "curve-style": "haystack", width: 1 } }];
  const options = { container: document.body, elements, style, layout: { name: "preset" } };
  await new Promise((resolve) => cytoscape(options).one("render", resolve));
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def cytoscape_time(run: Bench, sizes: tuple[int, ...]) -> float:
    with run.browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.set_content('<body style="margin: 0; height: 100vh"></body>')
        page.add_script_tag(path=CYTOSCAPE)
        return float(page.evaluate(DRAW_IN_CYTOSCAPE, sizes))


def memory(run: Bench) -> tuple[float, float]:
    """Resident megabytes of the tab's process, and of all the server's."""
    renderers = [
        p for p in psutil.Process().children(True) if "--type=renderer" in " ".join(p.cmdline())
    ]
    tab = max(process.memory_info().rss for process in renderers)
    return tab / MEGABYTE, run.server.memory() / MEGABYTE


def opening(document: dict[str, Any], edits: int = 0) -> dict[str, float]:
    """On a new server each time, so that nothing is in its cache."""
    with bench() as run, run.editor() as editor:
        path, before = run.file_of(document), memory(run)
        editor.page.evaluate("void (window.opened = probes.timeOpening())")
        editor.page.set_input_files("#file-picker", path)
        result = {"time": editor.page.evaluate("window.opened")}
        result["memory"] = sum(memory(run)) - sum(before)
        for edit in range(edits):
            editor.press("/")
            editor.set_field("Name", f"n{1 + edit % 2}.{edit}")
            editor.inspector.get_by_label("Weight from").first.fill(str(edit))
            editor.press("Enter", "Escape")
        if edits:
            editor.expect_saved()
            result["tab"], result["server"] = memory(run)
        return result


def main() -> None:
    ours = median_of(3, lambda: opening(pictured(4096, 30, 1))["time"])
    with bench() as run:
        theirs = cytoscape_time(run, (4096, 30, 1))
    print(
        f"4096-30-1 opens in {ours:.0f} ms, Cytoscape.js in {theirs:.0f} ms: "
        f"{theirs / ours:.0f}× (target 20×)"
    )

    small, large = (
        opening(pictured(784, 126, 58, 10)),
        opening(pictured(784, 1024, 256, 10), edits=100),
    )
    for key, unit in (("time", "ms"), ("memory", "MB")):
        print(
            f"Ten times the wires: {large[key] / small[key]:.1f}× the {key}, "
            f"{large[key]:.0f} {unit} (target 12×)"
        )
    print(
        f"A million wires after 100 edits: tab {large['tab']:.0f} MB, "
        f"server {large['server']:.0f} MB (target 500)"
    )
