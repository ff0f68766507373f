"""Reading a data file for a command: the options, a progress bar, and saying what was chosen."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import click
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.analysis.explanation import printable
from neuronpad.cli.progress import progress_bar
from neuronpad.data.columns import match_columns
from neuronpad.data.reader import GUESS
from neuronpad.data.table import Column, Table
from neuronpad.data.text_file import SEPARATORS
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Data, Network, Reading
from neuronpad.service.context import Context
from neuronpad.service.reading import file_choices, is_same_file, read_data
from neuronpad.service.tables import (
    DataRequest,
    UploadRequest,
    notes_on,
    notes_on_order,
    preview_table,
    table_of,
    upload_table,
)

MARKS = {"point": ".", "comma": ","}
MAX_NAMES_TOLD = 12
SURE = ("ascii", "utf")  # the encodings that a file shows beyond doubt

# For each choice that a ReadingError may name.
ADVICE = {
    "sheet": "Choose the sheet with --sheet.",
    "encoding": "Name the encoding with --encoding, such as utf-8 or cp1252.",
    "separator": "If the separator was guessed wrongly, give it with --separator.",
    "first_row": "Say where the table starts with --first-row.",
    "header_rows": "If it has no header, give --header-rows 0.",
    "decimal": "Say which with --decimal point or --decimal comma.",
}


@dataclass(frozen=True)
class TableOptions:
    reading: Reading = GUESS
    ignored: tuple[str, ...] = ()
    ordered: bool = False  # the rows are in time order
    past: bool = False  # the target in earlier rows is an input


def _separator(text: str) -> str:
    separator = SEPARATORS.get(text, text.replace("\\t", "\t"))
    if len(separator) != 1:
        raise click.BadParameter(f"Give one character, or one of {', '.join(SEPARATORS)}.")
    return separator


def _mark(text: str) -> str:
    if MARKS.get(text, text) not in MARKS.values():
        raise click.BadParameter("Give point or comma.")
    return MARKS.get(text, text)


def _column_option(flag: str, name: str, help_: str) -> Callable[[Any], Any]:
    return click.option(flag, name, metavar="COLUMN", multiple=True, help=f"{help_} Repeatable.")


OPTIONS = [
    click.option("--sheet", metavar="NAME", help="By default the first that holds a table."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1252."),
    click.option("--separator", type=_separator, metavar="CHARACTER", help="Or tab, or space."),
    click.option("--first-row", type=click.IntRange(1, 2**31), metavar="N", help="Below a title."),
    click.option("--header-rows", type=click.IntRange(0, 3), help="0 if there is no header."),
    click.option(
        "--row-names/--no-row-names",
        default=None,
        help="Whether a header that is one cell short lacks its first name or its last.",
    ),
    click.option("--decimal", type=_mark, metavar="point|comma", help="The decimal mark."),
    _column_option("--number", "numbers", "Use this column, as numbers."),
    _column_option("--category", "categories", "Use this column, as categories."),
    _column_option("--ignore", "ignored", "Leave this column out."),
]


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options for reading a table, as its one argument `table`."""

    @functools.wraps(command)
    def gathering(*, ignored: tuple[str, ...], **options: Any) -> None:
        choices = {name: options.pop(name, None) for name in Reading.__struct_fields__}
        given = {name: value for name, value in choices.items() if value not in (None, ())}
        command(table=TableOptions(Reading(**given), ignored), **options)

    for option in reversed(OPTIONS):
        option(gathering)
    return gathering


def open_data(
    context: Context,
    path: Path,
    options: TableOptions,
    network: Network | None,
    target: str | None = None,
    predict: Literal["class", "number"] | None = None,
) -> Data:
    """Returns what names the table, and its columns, in later requests."""
    data = Data(
        source="table",
        stored=_upload(context, path, options.reading),
        target=target or UNSET,
        predict=predict or UNSET,
        ordered=options.ordered or UNSET,
        reading=options.reading,
    )
    table = read_data(context, data, network)
    _tell(f"Read {len(table.lines):,} rows: {_describe(table)}.")
    if not options.reading.encoding and not (table.reading.encoding or "utf").startswith(SURE):
        _tell("If accents or signs look wrong, name the encoding with --encoding, such as cp1252.")
    data = replace(data, reading=table.reading)
    data = replace(data, inputs=_choose_inputs(context, data, table, options, network))

    table = table_of(context, data, network)
    names = set(data.inputs or [])
    used = [column for column in table.columns if column.name in names]
    if network:
        used = list({c.name: c for c, _ in match_columns(table, network.inputs, used)}.values())
    for note in notes_on(table, used + ([table.column(target)] if target else [])):
        _tell(note)
    if network and network.is_recurrent and (skipped := table.describe_skipped_lines()):
        _tell(skipped)
    for note in notes_on_order(table, data):
        _tell(note)
    _tell_kinds(used)
    return data


def with_reading(network: Network, data: Data) -> Network:
    """Keeps how the table was read, but not the table, which the user has."""
    old = network.data or Data(source="table")
    if (old.file or old.stored) and not is_same_file(old, data):
        return network  # it may hold the only copy of that other table
    kept = replace(data, rows=old.rows, name=old.name, stored=old.stored, file=old.file)
    return replace(network, data=kept)


def _tell(text: str) -> None:
    click.echo(printable(text), err=True)


def _upload(context: Context, path: Path, reading: Reading) -> str:
    try:
        with path.open("rb") as file:
            request = UploadRequest(file=file.read(context.limits.table_bytes + 1), reading=reading)
        with progress_bar("Reading") as bar:
            for reply in upload_table(context, request):
                bar.update(reply.get("progress", 1) - bar.n)
    except OSError as error:
        raise NeuronpadError(f"Cannot open {path}: {error.strerror}.") from error
    except NeuronpadError as error:
        raise type(error)(f"Cannot read {path}. {error}") from None
    return str(reply["stored"])


def _choose_inputs(
    context: Context, data: Data, table: Table, options: TableOptions, network: Network | None
) -> list[str]:
    ignored = {table.column(name).name for name in options.ignored}
    numbers, categories = (
        {table.column(name).name for name in names or ()}
        for names in (options.reading.numbers, options.reading.categories)
    )
    if twice := (numbers & categories) | (ignored & (numbers | categories)):
        raise NeuronpadError(
            f"Give {quote(min(twice))} to one of --number, --category and --ignore."
        )
    if data.target:
        ignored.add(table.column(data.target).name)

    if network is None:
        for name, reason in preview_table(context, DataRequest(data=data))["left_out"].items():
            if name not in ignored | numbers | categories:
                _tell(f"Left out the column {name}, which {reason}.")
                ignored.add(name)
    elif network.data and network.data.inputs and _is_same_table(network.data, table):
        # Without a header, only this says which of the table's columns were the inputs.
        ignored |= {column.name for column in table.columns} - set(network.data.inputs)
    if options.ordered and data.target:
        target = table.column(data.target)
        named = (table.find(i.column) for i in (network.inputs if network else []) if i.column)
        nothing_else = ignored.issuperset(column.name for column in table.columns)
        if options.past or nothing_else or any(column is target for column in named):
            ignored.discard(target.name)
    return [column.name for column in table.columns if column.name not in ignored]


def _is_same_table(saved: Data, table: Table) -> bool:
    reading = saved.reading or GUESS
    return reading.hash == table.reading.hash and file_choices(reading) == file_choices(
        table.reading
    )


def _describe(table: Table) -> str:
    reading = table.reading
    if reading.sheet:
        parts = [f"sheet {quote(reading.sheet)}"]
    else:
        names = {separator: name for name, separator in SEPARATORS.items()}
        separator = names.get(reading.separator or "", quote(reading.separator))
        parts = [f"encoding {reading.encoding}", f"separator {separator}"]
    count, first = reading.header_rows or 0, reading.first_row
    headers = ["no header", f"header in row {first}"]
    parts.append(headers[count] if count < 2 else f"{count} header rows from row {first}")
    if reading.row_names is not UNSET:
        parts.append(f"no name for the {'first' if reading.row_names else 'last'} column")
    parts += [f"decimal {name}" for name, mark in MARKS.items() if mark == reading.decimal]
    return ", ".join(parts)


def _tell_kinds(columns: list[Column]) -> None:
    for kind, numeric in (("Numbers", True), ("Categories", False)):
        names = [quote(c.name) for c in columns if (c.categories is None) == numeric]
        more = f" and {len(names) - MAX_NAMES_TOLD:,} more" if len(names) > MAX_NAMES_TOLD else ""
        if names:
            _tell(f"{kind}: {', '.join(names[:MAX_NAMES_TOLD])}{more}.")
