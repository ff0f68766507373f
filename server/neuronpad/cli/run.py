"""neuronpad run"""

import json

import click

from neuronpad.core.rows import check_width
from neuronpad.formats.explanation import Explanation
from neuronpad.formats.numbers import parse_row
from neuronpad.formats.results import outputs_json, trace_json
from neuronpad.formats.sources import load


@click.command()
@click.argument("file")
@click.option(
    "--input",
    "typed_rows",
    metavar="VALUES",
    multiple=True,
    help="Input values in file order, such as 2,0.5,1 or '2;0,5;1'. Repeat it for more rows.",
)
@click.option("--explain", is_flag=True, help="Show every neuron's working.")
@click.option("--json", "as_json", is_flag=True, help='Print {"outputs": [ids], "rows": [[…]]}.')
def run(file: str, typed_rows: tuple[str, ...], explain: bool, as_json: bool) -> None:
    """Feed inputs forward through FILE, a network file or example:NAME.

    Without --input, uses the values saved in the file.
    """
    engine = load(file)
    width = len(engine.values)
    rows = [parse_row(text, width) for text in typed_rows] or [engine.values.tolist()]
    for row in rows:
        check_width(row, engine.network.inputs, width, "--input")

    if as_json:
        click.echo(json.dumps((trace_json if explain else outputs_json)(engine, rows)))
        return
    paragraphs = []
    for explanation in [Explanation(engine, row) for row in rows]:
        if explain:
            paragraphs.append("\n".join(explanation.working()))
        paragraphs.append("\n".join(explanation.answers()) or "The network has no outputs.")
    click.echo("\n\n".join(paragraphs))
