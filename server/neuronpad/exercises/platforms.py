"""Whose file it is, by the name that Moodle or Canvas gave it in a download."""

import re
from typing import Literal

from msgspec import Struct

# NAME_ID_assignsubmission_PLUGIN is a folder, or else the start of a file's name.
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]", re.ASCII)
# What follows the upload's number is the student's own file name, with -1 on a second try.
CANVAS = re.compile(
    r"(?:(?P<name>[^\W\d_][\w-]*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?P<id>[1-9][0-9]*|anon_[A-Za-z0-9]{5})_(?:(?P<upload>[1-9][0-9]*)_.|(?:text|link)\.html$)"
)
MAX_NAME_LENGTH = 300


class Sender(Struct, frozen=True, forbid_unknown_fields=True):
    platform: Literal["moodle", "canvas"]
    name: str
    id: str
    late: bool = False
    upload: str | None = None  # Canvas's number for one uploaded file

    @property
    def is_anonymous(self) -> bool:
        return self.id.startswith("anon_") or self.name == "Participant"


def sender_of(path: str) -> Sender | None:
    """The outermost name counts: those inside it are the student's own choice."""
    parts = [part[:MAX_NAME_LENGTH] for part in path.split("/")]
    for part in parts:
        if found := MOODLE.match(part):
            return Sender("moodle", found["name"].strip(), found["id"])
    # Canvas makes no folders.
    files = [part for part in parts[:-1] if part.lower().endswith(".zip")] + parts[-1:]
    return next(filter(None, map(_canvas_sender, files)), None)


def _canvas_sender(name: str) -> Sender | None:
    found = CANVAS.match(name)
    if not found:
        return None
    student, id_ = found["name"] or "", found["id"]
    if student != student.lower() or bool(student) == id_.startswith("anon_"):
        return None
    return Sender("canvas", student or id_, id_, bool(found["late"]), found["upload"])
