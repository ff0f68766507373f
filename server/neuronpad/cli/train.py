"""neuronpad train"""

import time
from pathlib import Path
from typing import Any, Literal

import click
import msgspec
from msgspec import UNSET
from msgspec.structs import replace
from tqdm import tqdm

from neuronpad.analysis.explanation import printable
from neuronpad.cli.context import command_context
from neuronpad.cli.convert import write_file
from neuronpad.cli.data_file import TableOptions, open_data, table_options, with_reading
from neuronpad.cli.progress import progress_bar
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data, Network
from neuronpad.formats.network_file import write_network
from neuronpad.loading import open_network
from neuronpad.service import training
from neuronpad.service.context import Context
from neuronpad.service.tables import NetworkDataRequest
from neuronpad.service.training import DesignRequest, TrainRequest, ValidateRequest
from neuronpad.training.metrics import Score
from neuronpad.training.settings import Settings

FILE = click.Path(dir_okay=False, path_type=Path)
DEFAULTS = Settings()
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 0.05, 10


@click.command()
@click.argument("file", required=False)
@click.option("--data", "data_file", required=True, type=FILE, help="A CSV, TSV or xlsx file.")
@click.option("--target", required=True, help="The column to predict.")
@click.option("--output", required=True, type=FILE, help="The network file to write.")
@click.option("--hidden", help="A new network's hidden layers, such as 32,16; 0 for none.")
@click.option("--predict", type=click.Choice(["class", "number"]), help="What a numeric target is.")
@click.option("--epochs", type=click.IntRange(0), help="By default, chosen by validation rows.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
@click.option("--test", type=click.FloatRange(0, 0.9), help="The share of rows held back: 0.2.")
@click.option(
    "--skip-incomplete", is_flag=True, help="Leave out rows with a gap, in place of filling it."
)
@click.option(
    "--optimiser", type=click.Choice(["adam", "sgd"]), default=DEFAULTS.optimiser, show_default=True
)
@click.option("--rate", type=float, help="The learning rate. By default it suits the network.")
@click.option("--batch", type=int, default=DEFAULTS.batch, show_default=True)
@click.option("--l1", type=float, default=DEFAULTS.l1, show_default=True)
@click.option("--l2", type=float, help=f"{DEFAULTS.l2:g} with --epochs, and otherwise chosen too.")
@table_options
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
    l2: float | None,
    table: TableOptions,
    **options: Any,
) -> None:
    """Train FILE, or a new network, on the rows of a table."""
    try:
        settings = msgspec.convert(options | {"l2": DEFAULTS.l2 if l2 is None else l2}, Settings)
    except msgspec.ValidationError as error:
        raise NeuronpadError(
            f"An option is out of range: {str(error).replace('$.', '--')}."
        ) from None
    if file and hidden:
        raise NeuronpadError("--hidden is for a new network. Leave out either it or FILE.")
    if not output.parent.is_dir() or output.suffix.lower() != ".json":
        raise NeuronpadError("--output must end in .json, and be in a folder that exists.")

    context = command_context()
    given = open_network(file) if file else None
    data = replace(
        open_data(context, data_file, table, given, target, predict),
        seed=settings.seed,
        test=UNSET if test is None else test,
        skip=skip_incomplete,
    )
    network = given or _new_network(context, data, hidden)
    labelled = training.label_outputs(context, NetworkDataRequest(network=network, data=data))
    request = TrainRequest(network=labelled["network"], data=data, settings=settings)
    report = training.train(context, request)
    for note in report["notes"]:
        click.echo(printable(note), err=True)
    if any(n.is_binary and n.id not in network.output_ids for n in network.neurons):
        click.echo(
            "Hidden step neurons have no gradient and cannot learn; sigmoids would.", err=True
        )

    # Nothing has been learnt yet, so an interruption here must leave an earlier --output alone.
    if epochs is None:
        epochs = _validate(context, request, choose_l2=l2 is None)
    try:
        _run(context, request, epochs)
    finally:
        write_file(output, write_network(with_reading(request.network, data)).encode())
    for name, result in training.evaluate(context, request).items():
        if result:
            click.echo(f"{name.capitalize()}: {_describe(result)}")


def _validate(context: Context, run: TrainRequest, *, choose_l2: bool) -> int:
    """Returns the number of epochs, and sets the run's penalty."""
    request = ValidateRequest(
        network=run.network, data=run.data, settings=run.settings, choose_l2=choose_l2, seconds=1
    )
    with progress_bar("Validating") as bar:
        while "search" in (reply := training.validate(context, request)):
            request.search = reply["search"]
            bar.update(reply["done"] - bar.n)
    if reply["note"]:
        click.echo(reply["note"], err=True)
    run.settings = replace(run.settings, l2=reply["l2"])
    return int(reply["epochs"])


def _run(context: Context, request: TrainRequest, epochs: int) -> None:
    """However it ends, `request` then holds the last good weights."""
    started, stuck = time.perf_counter(), None
    with tqdm(total=epochs, desc="Training", unit="epoch", leave=False, disable=None) as bar:
        while request.progress.epoch < epochs:
            # Turns grow longer, because each has its overhead; an interruption loses only one.
            elapsed = time.perf_counter() - started
            request.seconds = min(max(elapsed / 4, MIN_TURN_SECONDS), MAX_TURN_SECONDS)
            request.epochs = epochs - request.progress.epoch
            reply = training.train(context, request)
            request.network, request.progress = reply["network"], reply["progress"]
            stuck = reply["stuck"]
            bar.update(request.progress.epoch - bar.n)
    if stuck:
        click.echo(f"{stuck} Another --seed gives a new network another start.", err=True)


def _new_network(context: Context, data: Data, hidden: str | None) -> Network:
    sizes = None if hidden is None else hidden.replace("-", ",").replace(" ", "").split(",")
    if sizes and not all(size.isdecimal() and len(size) < 10 for size in sizes):
        raise NeuronpadError("Give --hidden as sizes with commas between, such as 32,16.")
    request = DesignRequest(
        data=data,
        hidden=None if sizes is None else [int(size) for size in sizes if int(size)],
    )
    network: Network = training.design(context, request)["network"]
    return network


def _describe(result: Score) -> str:
    if result.accuracy is None:
        figures = f"RMSE {result.rmse:.4g} (always guessing the mean: {result.baseline:.4g})"
    else:
        guess = f"always guessing the commonest class: {result.baseline:.1%}"
        figures = f"accuracy {result.accuracy:.1%} ({guess})"
    return f"{figures}, loss {result.loss:.4g}, on {result.count:,} rows"
