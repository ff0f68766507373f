"""A gradebook as text: the points, what they do not say, and the cases that were failed most."""

from collections.abc import Iterator

from neuronpad.analysis.explanation import printable
from neuronpad.exercises.gradebook import Gradebook, Row

MAX_FAILURES_SHOWN = 5
SIGNS = {"untouched": "-", "missing": "?", "refused": "!"}


def gradebook_table(book: Gradebook) -> Iterator[str]:
    return map(printable, _lines(book))


def _lines(book: Gradebook) -> Iterator[str]:
    numbers = [str(number) for number in range(1, len(book.pages) + 1)]
    yield from _aligned([["Student", "ID", *numbers, "Score"], *map(_cells, book.rows)])
    yield ""
    for number, page in zip(numbers, book.pages, strict=True):
        yield f"{number}: {page.title} ({page.points} {'point' if page.points == 1 else 'points'})"
    statuses = {mark.status for row in book.rows for mark in row.pages}
    if signs := [f"{sign} {status}" for status, sign in SIGNS.items() if status in statuses]:
        yield f"No points: {', '.join(signs)}"

    titles = {page.id: page.title for page in book.pages}
    for row in book.rows:
        # What a teacher may have to act on. Failing cases are in the CSV and the JSON.
        if remarks := row.remarks(book.pages, ("missing", "refused")):
            yield from ("", row.file if row.student == row.file else f"{row.student} ({row.file})")
            yield from (f"  {remark}" for remark in remarks)
    if book.most_failed:
        yield from ("", "Failed most")
    for each in book.most_failed[:MAX_FAILURES_SHOWN]:
        hidden = " (hidden)" if each.hidden else ""
        yield f"  {each.failed} of {each.of}  {titles[each.page]}: {each.name}{hidden}"


def _cells(row: Row) -> list[str]:
    points = [SIGNS.get(mark.status, str(mark.points)) for mark in row.pages]
    return [row.student, row.id or "", *points, f"{row.score} of {row.out_of}"]


def _aligned(lines: list[list[str]]) -> Iterator[str]:
    lines = [list(map(printable, line)) for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()
