"""A gradebook as CSV: to read in a spreadsheet, and for Moodle or Canvas to import."""

from neuronpad.exercises.gradebook import Heading, Row
from neuronpad.exercises.worksheet import Worksheet
from neuronpad.formats.spreadsheet import write_csv


def table_csv(rows: list[Row], headings: list[Heading]) -> str:
    titles = [heading.title for heading in headings]
    lines: list[list[object]] = [["student", "id", "file", "score", "out_of", *titles, "remarks"]]
    for row in rows:
        points = [mark.points for mark in row.pages]
        remark = " ".join(row.remarks(headings, ("failed", "untouched", "missing", "refused")))
        lines.append([row.student, row.id or "", row.file, row.score, row.out_of, *points, remark])
    return write_csv(lines)


def is_importable(row: Row, platform: str) -> bool:
    """Canvas finds nobody by the id that it gives for anonymous marking."""
    return row.platform == platform and (row.platform_id or "").isdigit()


def moodle_csv(rows: list[Row]) -> str | None:
    """An offline grading worksheet. Moodle refuses one without the column of dates."""
    lines = [
        (f"Participant {row.platform_id}", row.student, row.score, row.out_of, "")
        for row in rows
        if is_importable(row, "moodle")
    ]
    head = ("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")
    return write_csv([head, *lines]) if lines else None


def canvas_csv(rows: list[Row], worksheet: Worksheet) -> str | None:
    lines = [
        (row.student, row.platform_id, "", "", "", row.score)
        for row in rows
        if is_importable(row, "canvas")
    ]
    head = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section", worksheet.name)
    possible = ("Points Possible", "", "", "", "", worksheet.out_of)
    return write_csv([head, possible, *lines]) if lines else None
