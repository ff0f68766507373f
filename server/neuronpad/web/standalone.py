"""One HTML file that plays a network from recorded traces, with the editor's own modules."""

import base64
import hashlib
import itertools
import json
from functools import cache

import msgspec
from flask import render_template

from neuronpad.core.feedforward import Feedforward
from neuronpad.core.rows import case_row
from neuronpad.formats.link import View
from neuronpad.formats.results import TRACE_COST, trace_json
from neuronpad.web.assets import IMPORT, modules_behind, read_asset, resolve
from neuronpad.web.messages import check_rows

ENTRY = "standalone.js"
STYLE_SHEETS = ("base", "layout", "canvas", "large", "player", "panel", "tools", "reader")
# With this few switches every setting is recorded, so that a reader can flip them.
MOST_SWITCHES = 6


def standalone_page(engine: Feedforward, view: View) -> str:
    network = engine.network
    check_rows(engine, len(network.cases or []) + 1, TRACE_COST)
    rows = [
        engine.values.tolist(),
        *(case_row(case, network.inputs) for case in network.cases or []),
    ]
    if len(network.inputs) <= MOST_SWITCHES and all(input_.switch for input_ in network.inputs):
        rows += map(list, itertools.product([0.0, 1.0], repeat=len(network.inputs)))

    recording = {"network": network, "view": view, "inputs": rows, **trace_json(engine, rows)}
    import_map, styles = _assets()
    return render_template(
        "standalone.html",
        title=network.name or "A neural network",
        # With no "<" in it, nothing in a label can end the script element.
        recording=msgspec.json.encode(recording).decode().replace("<", "\\u003c"),
        import_map=import_map,
        entry=json.loads(import_map)["imports"][f"neuronpad/{ENTRY}"],
        styles=styles,
        import_map_hash=_policy_hash(import_map),
        styles_hash=_policy_hash(styles),
    )


@cache
def _assets() -> tuple[str, str]:
    imports = {f"neuronpad/{module}": _data_url(module) for module in modules_behind(ENTRY)}
    styles = "".join(read_asset(f"css/{name}.css") for name in STYLE_SHEETS)
    return json.dumps({"imports": imports}), styles


def _data_url(module: str) -> str:
    """A module in a data URL has no folder, so it imports by the import map's names."""
    source = IMPORT.sub(
        lambda found: f'{found[1]}"neuronpad/{resolve(module, found[2])}";',
        read_asset(f"js/{module}"),
    )
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()


def _policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
