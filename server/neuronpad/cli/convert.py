"""neuronpad convert"""

from contextlib import suppress
from pathlib import Path

import click

from neuronpad.cli.context import command_context
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.formats.deck_file import write_document
from neuronpad.formats.targets import Target
from neuronpad.loading import open_document, open_network
from neuronpad.service.files import ExportRequest, export

TARGETS: dict[str, Target] = {".json": "json", ".onnx": "onnx", ".py": "numpy"}


@click.command()
@click.argument("source")
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--torch", is_flag=True, help="Write a .py target as a PyTorch module, not NumPy.")
def convert(source: str, target: Path, torch: bool) -> None:
    """Write SOURCE (.json, .onnx or example:NAME) as TARGET (.json, .onnx or .py)."""
    kind = TARGETS.get(target.suffix.lower())
    if kind is None:
        raise NeuronpadError(f"The target must end in one of {', '.join(TARGETS)}.")
    if torch and kind != "numpy":
        raise NeuronpadError("--torch needs a target that ends in .py.")
    # A network or deck file is the user's own copy, so it keeps all that the source holds.
    if kind == "json":
        write_file(target, write_document(open_document(source)).encode())
        return
    request = ExportRequest(network=open_network(source), format="torch" if torch else kind)
    write_file(target, export(command_context(), request)["file"])


def write_file(path: Path, data: bytes) -> None:
    """If writing fails, a file that was there before is still whole."""
    DEFAULT_LIMITS.check_bytes(len(data))
    unfinished = path.with_name(f".{path.name}.part")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise NeuronpadError(f"Cannot write {path}: {error.strerror}.") from error
