"""neuronpad check"""

import json
from dataclasses import asdict
from functools import partial

import click

from neuronpad.analysis.explanation import printable
from neuronpad.cli.context import command_context
from neuronpad.engine.errors import NeuronpadError
from neuronpad.exercises.marking import Mark, marked_cases
from neuronpad.formats.spreadsheet import write_csv
from neuronpad.loading import open_network
from neuronpad.service.marking import mark_submission


@click.command()
@click.argument("exercise_file", metavar="EXERCISE")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--json", "as_json", is_flag=True, help='Print a list of {"file", "passed", "total"}.'
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
def check(exercise_file: str, files: tuple[str, ...], as_json: bool, as_csv: bool) -> None:
    """Mark each FILE against the cases, locks and budget of EXERCISE."""
    if as_json and as_csv:
        raise NeuronpadError("Choose one of --json and --csv.")
    exercise = open_network(exercise_file)
    marked_cases(exercise)  # refuses an exercise with nothing to mark
    context = command_context()
    marks = [
        (file, mark_submission(context, exercise, partial(open_network, file))) for file in files
    ]

    if as_json:
        click.echo(json.dumps([{"file": file, **asdict(result)} for file, result in marks]))
        return
    rows = [(printable(file), m.passed, m.total, printable(_remark(m))) for file, m in marks]
    if as_csv:
        click.echo(write_csv([("file", "passed", "total", "remark"), *rows]), nl=False)
        return
    width = max(len("File"), *(len(row[0]) for row in rows))
    click.echo(f"{'File':{width}}  Passed")
    for file, passed, total, remark in rows:
        click.echo(f"{file:{width}}  {f'{passed} of {total}':8}  {remark}".rstrip())


def _remark(result: Mark) -> str:
    return result.problem or (f"Fails: {', '.join(result.failed)}" if result.failed else "")
