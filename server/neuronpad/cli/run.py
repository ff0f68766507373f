"""neuronpad run"""

import json
from pathlib import Path
from typing import Any

import click
from msgspec import UNSET

from neuronpad.analysis.explanation import name_of
from neuronpad.cli.context import command_context
from neuronpad.cli.data_file import TableOptions, open_data, table_options
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Network
from neuronpad.engine.rows import check_width, width_of
from neuronpad.formats.numbers import parse_row
from neuronpad.formats.spreadsheet import write_csv
from neuronpad.loading import open_network
from neuronpad.service import computing
from neuronpad.service.computing import ForwardRequest
from neuronpad.service.tables import NetworkDataRequest, input_rows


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
@table_options
def run(
    file: str,
    typed_rows: tuple[str, ...],
    data: Path | None,
    explain: bool,
    as_json: bool,
    table: TableOptions,
) -> None:
    """Feed inputs forward through FILE, a network file or example:NAME.

    Without --input or --data, uses the values saved in the file.
    With delayed wires, the rows are the ticks of one sequence.
    """
    context, network = command_context(), open_network(file)
    if typed_rows and data:
        raise NeuronpadError("Choose one of --input and --data.")
    rows: Any = [_parse_row(text, network) for text in typed_rows] or UNSET
    if data:
        opened = open_data(context, data, table, network)
        rows = input_rows(context, NetworkDataRequest(network=network, data=opened))
    elif table != TableOptions():
        raise NeuronpadError("The options for reading a table need --data.")
    request = ForwardRequest(network=network, rows=rows, trace=explain)

    if as_json:
        click.echo(json.dumps(computing.forward(context, request)))
        return
    if data and not explain:
        reply = computing.forward(context, request)
        names = {neuron.id: name_of(neuron) for neuron in network.neurons}
        header = [names[id_] for id_ in reply["outputs"]]
        click.echo(write_csv([header, *reply["rows"]]), nl=False)
        return
    paragraphs = []
    in_ticks = network.is_recurrent or (network.sequence and rows is UNSET)
    for tick, explanation in enumerate(computing.explain(context, request), start=1):
        parts = ["\n".join(explanation.working())] if explain else []
        parts.append("\n".join(explanation.answers()) or "The network has no outputs.")
        paragraphs.append((f"Tick {tick}\n" if in_ticks else "") + "\n\n".join(parts))
    click.echo("\n\n".join(paragraphs))


def _parse_row(text: str, network: Network) -> list[float]:
    width = width_of(network.inputs)
    row = parse_row(text, width)
    check_width(row, network.inputs, width, "--input")
    return row
