"""neuronpad run"""

import json
from pathlib import Path
from typing import Any

import click

from neuronpad.analysis.explanation import Explanation, name_of
from neuronpad.cli.data_file import open_table
from neuronpad.data.columns import complete_rows, match_columns, values_of
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.prediction import predict
from neuronpad.engine.rows import check_width
from neuronpad.formats.numbers import parse_row
from neuronpad.formats.spreadsheet import write_csv
from neuronpad.loading import load
from neuronpad.service.results import outputs_json, trace_json


@click.command()
@click.argument("file")
@click.option(
    "--input",
    "typed_rows",
    metavar="VALUES",
    multiple=True,
    help="Input values in file order, such as 2,0.5,1 or '2;0,5;1'. Repeat it for more rows.",
)
@click.option(
    "--data",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A CSV, TSV or xlsx file, with a row of inputs on each line.",
)
@click.option("--explain", is_flag=True, help="Show every neuron's working.")
@click.option("--json", "as_json", is_flag=True, help='Print {"outputs": [ids], "rows": [[…]]}.')
def run(
    file: str, typed_rows: tuple[str, ...], data: Path | None, explain: bool, as_json: bool
) -> None:
    """Feed inputs forward through FILE, a network file or example:NAME.

    Without --input or --data, uses the values saved in the file.
    """
    compiled = load(file)
    width = compiled.input_count
    if typed_rows and data:
        raise NeuronpadError("Choose one of --input and --data.")
    rows: Any = [parse_row(text, width) for text in typed_rows] or [compiled.values.tolist()]
    for row in rows:
        check_width(row, compiled.network.inputs, width, "--input")
    if data:
        table = open_table(data)
        feeds = match_columns(table, compiled.network.inputs, table.columns)
        rows = values_of(table, feeds, complete_rows(table, [c for c, _ in feeds], skip=False))

    if as_json:
        click.echo(json.dumps((trace_json if explain else outputs_json)(compiled, rows)))
        return
    if data and not explain:
        names = {neuron.id: name_of(neuron) for neuron in compiled.network.neurons}
        header = [names[id_] for id_ in compiled.outputs]
        click.echo(write_csv([header, *predict(compiled, rows).tolist()]), nl=False)
        return
    paragraphs = []
    for explanation in [Explanation(compiled, list(map(float, row))) for row in rows]:
        if explain:
            paragraphs.append("\n".join(explanation.working()))
        paragraphs.append("\n".join(explanation.answers()) or "The network has no outputs.")
    click.echo("\n\n".join(paragraphs))
