"""neuronpad train"""

from pathlib import Path
from typing import Any, Literal

import click
import msgspec
from msgspec import UNSET
from msgspec.structs import replace
from tqdm import trange

from neuronpad.analysis.explanation import printable
from neuronpad.cli.convert import write_file
from neuronpad.cli.data_file import open_table
from neuronpad.data.table import Table
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Data, Network
from neuronpad.formats.network_file import write_network
from neuronpad.loading import open_network
from neuronpad.training.design import design_network, why_not_an_input
from neuronpad.training.divergence import trained_network
from neuronpad.training.metrics import Score, score
from neuronpad.training.samples import Samples, from_table
from neuronpad.training.settings import Settings
from neuronpad.training.trainer import DEFAULT_STEPS, Trainer

FILE = click.Path(dir_okay=False, path_type=Path)
DEFAULTS = Settings()


@click.command()
@click.argument("file", required=False)
@click.option("--data", "data_file", required=True, type=FILE, help="A CSV, TSV or xlsx file.")
@click.option("--target", required=True, help="The column to predict.")
@click.option("--output", required=True, type=FILE, help="The network file to write.")
@click.option("--hidden", help="A new network's hidden layers, such as 32,16; 0 for none.")
@click.option("--predict", type=click.Choice(["class", "number"]), help="What a numeric target is.")
@click.option(
    "--epochs", type=click.IntRange(0), help=f"By default, about {DEFAULT_STEPS} batches."
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
@click.option("--test", type=click.FloatRange(0, 0.9), help="The share of rows held back: 0.2.")
@click.option("--skip-incomplete", is_flag=True, help="Leave out rows with a missing cell.")
@click.option(
    "--optimiser", type=click.Choice(["adam", "sgd"]), default=DEFAULTS.optimiser, show_default=True
)
@click.option("--rate", type=float, help="The learning rate. By default it suits the network.")
@click.option("--batch", type=int, default=DEFAULTS.batch, show_default=True)
@click.option("--l1", type=float, default=DEFAULTS.l1, show_default=True)
@click.option("--l2", type=float, default=DEFAULTS.l2, show_default=True)
def train(
    file: str | None,
    data_file: Path,
    target: str,
    output: Path,
    hidden: str | None,
    predict: Literal["class", "number"] | None,
    epochs: int | None,
    test: float | None,
    skip_incomplete: bool,
    **options: Any,
) -> None:
    """Train FILE, or a new network, on the rows of a table."""
    try:
        settings = msgspec.convert(options, Settings)
    except msgspec.ValidationError as error:
        raise NeuronpadError(
            f"An option is out of range: {str(error).replace('$.', '--')}."
        ) from None
    if file and hidden:
        raise NeuronpadError("--hidden is for a new network. Leave out either it or FILE.")
    if not output.parent.is_dir() or output.suffix.lower() != ".json":
        raise NeuronpadError("--output must end in .json, and be in a folder that exists.")

    table = open_table(data_file)
    data = Data(
        source="table",
        target=target,
        seed=settings.seed,
        test=UNSET if test is None else test,
        skip=skip_incomplete,
        predict=predict or UNSET,
    )
    network = open_network(file) if file else _new_network(table, data, hidden)
    samples = from_table(network, table, data)
    if skipped := len(table.lines) - len(samples.values):
        click.echo(f"Left out {skipped:,} incomplete rows.", err=True)
    trainer = Trainer(CompiledNetwork(_labelled(network, samples)), samples, settings)
    if any(
        n.activation in ("step", "perceptron") and n.id not in samples.outputs
        for n in network.neurons
    ):
        click.echo(
            "Hidden step neurons have no gradient and cannot learn; sigmoids would.",
            err=True,
        )

    try:
        _run(trainer, trainer.default_epochs if epochs is None else epochs)
    finally:
        trained = trainer.parameters.network()
        write_file(output, write_network(trained).encode())
    compiled = CompiledNetwork(trained)
    for name, rows in (("Training", trainer.rows), ("Test", samples.test)):
        if len(rows):
            click.echo(f"{name}: {_describe(score(compiled, samples, trainer.loss, rows))}")


def _run(trainer: Trainer, epochs: int) -> None:
    values = trainer.parameters.values
    for _ in trange(epochs, desc="Training", unit="epoch", leave=False, disable=None):
        good = values.copy()
        try:
            trainer.run(1)
            trained_network(trainer, trainer.rows[:64])
        except (NeuronpadError, KeyboardInterrupt):
            values[...] = good
            raise


def _new_network(table: Table, data: Data, hidden: str | None) -> Network:
    sizes = None if hidden is None else hidden.replace("-", ",").replace(" ", "").split(",")
    if sizes and not all(size.isdecimal() and len(size) < 10 for size in sizes):
        raise NeuronpadError("Give --hidden as sizes with commas between, such as 32,16.")
    target = table.column(data.target or "")
    inputs = []
    for column in table.columns:
        if column is not target and why_not_an_input(column, table):
            click.echo(
                f"Left out the column {printable(column.name)}, which only names rows.", err=True
            )
        elif column is not target:
            inputs.append(column.name)
    layers = None if sizes is None else [int(size) for size in sizes if int(size)]
    return design_network(table, replace(data, inputs=inputs), layers, DEFAULT_LIMITS)


def _labelled(network: Network, samples: Samples) -> Network:
    """A class's output has the class as its label, and the outputs are named from now on."""
    classes = (samples.classes or [])[-len(samples.outputs) :]
    labels = dict(zip(samples.outputs, classes, strict=False))
    lone = len(samples.outputs) == 1
    neurons = [
        replace(n, label=labels[n.id]) if n.id in labels and not (lone and n.label) else n
        for n in network.neurons
    ]
    return replace(network, neurons=neurons, outputs=samples.outputs)


def _describe(result: Score) -> str:
    if result.accuracy is None:
        figures = f"RMSE {result.rmse:.4g} (always guessing the mean: {result.baseline:.4g})"
    else:
        guess = f"always guessing the commonest class: {result.baseline:.1%}"
        figures = f"accuracy {result.accuracy:.1%} ({guess})"
    return f"{figures}, loss {result.loss:.4g}, on {result.count:,} rows"
