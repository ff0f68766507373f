"""Reading a data file for a command, with a progress bar if that takes a while."""

from pathlib import Path

import click
from tqdm import tqdm

from neuronpad.analysis.explanation import printable
from neuronpad.data.reader import reading_table
from neuronpad.data.table import Table
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import DEFAULT_LIMITS


def open_table(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            reading = reading_table(file.read(DEFAULT_LIMITS.table_bytes + 1), DEFAULT_LIMITS)
        layout = "{l_bar}{bar}| {remaining}"
        with tqdm(
            total=1, desc="Reading", delay=1, leave=False, disable=None, bar_format=layout
        ) as bar:
            while True:
                bar.update(next(reading) - bar.n)
    except StopIteration as done:
        table: Table = done.value
    except OSError as error:
        raise NeuronpadError(f"Cannot open {path}: {error.strerror}.") from error
    except NeuronpadError as error:
        raise type(error)(f"Cannot read {path}. {error}") from None
    for note in table.notes:
        click.echo(printable(note), err=True)
    return table
