"""neuronpad check"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

import click
import msgspec
from msgspec.structs import replace

from neuronpad.analysis.explanation import printable
from neuronpad.cli.context import command_context
from neuronpad.cli.gradebook_table import gradebook_table
from neuronpad.cli.work_files import is_folder, paths_in, read_member
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Network
from neuronpad.exercises.gradebook import Gradebook
from neuronpad.exercises.hand_ins import LITTER
from neuronpad.exercises.marking import Mark, marked_cases, refused
from neuronpad.formats.archive import Unpacker, is_litter
from neuronpad.formats.deck import Deck, Document
from neuronpad.formats.recording import read_file_or_page
from neuronpad.formats.spreadsheet import write_csv
from neuronpad.loading import open_document, open_network
from neuronpad.service.gradebook import mark_class
from neuronpad.service.marking import mark_submission

PLATFORM_NAMES = {
    "moodle": "Ada Lovelace_123_assignsubmission_file",
    "canvas": "lovelaceada_123_4567_week1.json",
}


@click.command()
@click.argument("teachers_file", metavar="DECK")
@click.argument("work", metavar="WORK...", nargs=-1, required=True)
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help='Print a list of {"student", "file", "score", "out_of"}; '
    'or for a single exercise, of {"file", "passed", "total"}.',
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--moodle", is_flag=True, help="Print a grading worksheet for Moodle to import.")
@click.option("--canvas", is_flag=True, help="Print CSV for Canvas's gradebook to import.")
def check(
    teachers_file: str,
    work: tuple[str, ...],
    *,
    as_json: bool,
    as_csv: bool,
    moodle: bool,
    canvas: bool,
) -> None:
    """Mark WORK (files, folders or zips) against the teacher's DECK, or a single exercise."""
    flags = {"json": as_json, "csv": as_csv, "moodle": moodle, "canvas": canvas}
    form, *others = [name for name, chosen in flags.items() if chosen] or ["table"]
    if others:
        raise NeuronpadError(f"Choose one of --{form} and --{others[0]}.")
    document = open_document(teachers_file)
    if isinstance(document, Network) and form not in PLATFORM_NAMES:
        marked_cases(document)  # refuses an exercise with nothing to mark
        _print_marks(list(_mark_exercise(document, work, teachers_file)), form)
    else:
        _print_gradebook(_mark_deck(document, work, teachers_file), form)


def _mark_deck(deck: Document, work: tuple[str, ...], teachers_file: str) -> Gradebook:
    if isinstance(deck, Deck) and teachers_file.startswith("example:"):
        deck = replace(deck, role="author")  # it has no other copy
    files = map(read_member, paths_in(work, without=teachers_file))
    return mark_class(command_context(), deck, enumerate(files))


def _print_gradebook(book: Gradebook, form: str) -> None:
    for notice in book.notices:
        _note(notice)
    _note_skipped([(each.file, each.reason) for each in book.skipped])
    if not book.rows:
        raise NeuronpadError("There is no student's work there to mark.")
    if form == "json":
        click.echo(json.dumps(msgspec.to_builtins(book.rows)))
    elif form == "table":
        click.echo("\n".join(gradebook_table(book)))
    elif text := book.csv["table" if form == "csv" else form]:
        click.echo(text.encode(), nl=False)  # the platforms read UTF-8, whatever the terminal does
    else:
        raise NeuronpadError(
            f"No file is named as in a download from {form.title()}, such as "
            f"{PLATFORM_NAMES[form]}, so the students' ids there are not known."
        )


def _mark_exercise(
    exercise: Network, work: tuple[str, ...], teachers_file: str
) -> Iterator[tuple[str, Mark]]:
    context = command_context()
    unpacker, skipped = Unpacker(context.limits), []
    for given in work:
        if not (is_folder(given) or given.lower().endswith(".zip")):
            yield given, mark_submission(context, exercise, partial(open_network, given))
            continue
        files = map(read_member, paths_in([given], without=teachers_file))
        for file in (member for each in files for member in unpacker.files_in(each)):
            if is_litter(file.path):
                skipped.append((file.path, LITTER))
            elif file.problem:
                yield file.path, refused(exercise, file.problem)
            else:
                read = partial(read_file_or_page, file.data, context.limits)
                yield file.path, mark_submission(context, exercise, read)
    _note_skipped(skipped)


def _print_marks(marks: list[tuple[str, Mark]], form: str) -> None:
    if not marks:
        raise NeuronpadError("There is no student's work there to mark.")
    if form == "json":
        click.echo(json.dumps([{"file": file, **asdict(result)} for file, result in marks]))
        return
    rows = [(printable(file), m.passed, m.total, printable(_remark(m))) for file, m in marks]
    if form == "csv":
        click.echo(write_csv([("file", "passed", "total", "remark"), *rows]), nl=False)
        return
    width = max(len("File"), *(len(row[0]) for row in rows))
    click.echo(f"{'File':{width}}  Passed")
    for file, passed, total, remark in rows:
        click.echo(f"{file:{width}}  {f'{passed} of {total}':8}  {remark}".rstrip())


def _remark(result: Mark) -> str:
    return result.problem or (f"Fails: {', '.join(result.failed)}" if result.failed else "")


def _note_skipped(skipped: list[tuple[str, str]]) -> None:
    litter = [file for file, reason in skipped if reason == LITTER]
    if litter:
        more = f" and {len(litter) - 1} more like it" if len(litter) > 1 else ""
        _note(f"Skipped {litter[0]}{more}. {LITTER}")
    for file, reason in skipped:
        if reason != LITTER:
            _note(f"Skipped {file}. {reason}")


def _note(text: str) -> None:
    click.echo(printable(text), err=True)
