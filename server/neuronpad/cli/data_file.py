"""Reading a data file for a command, with a progress bar if that takes a while."""

from pathlib import Path

import click

from neuronpad.analysis.explanation import printable
from neuronpad.cli.progress import progress_bar
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data
from neuronpad.service.context import Context
from neuronpad.service.tables import UploadRequest, table_of, upload_table


def open_data(context: Context, path: Path) -> Data:
    """Returns what names the table in later requests."""
    try:
        with path.open("rb") as file:
            request = UploadRequest(file=file.read(context.limits.table_bytes + 1))
        with progress_bar("Reading") as bar:
            for reply in upload_table(context, request):
                bar.update(reply.get("progress", 1) - bar.n)
    except OSError as error:
        raise NeuronpadError(f"Cannot open {path}: {error.strerror}.") from error
    except NeuronpadError as error:
        raise type(error)(f"Cannot read {path}. {error}") from None
    data = Data(source="table", stored=reply["stored"])
    for note in table_of(context, data).notes:
        click.echo(printable(note), err=True)
    return data
