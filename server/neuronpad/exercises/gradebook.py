"""One row for each student, from the marks of every file. The order of the files has no say."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from neuronpad.engine.errors import quote
from neuronpad.exercises.platforms import Sender
from neuronpad.exercises.worksheet import PageMark, Status, add_points


class HandIn(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A file, marked. One with no `pages` is nobody's work, and its `problem` says why."""

    source: int
    entry: tuple[int, ...]
    file: str
    hash: str = ""
    sender: Sender | None = None
    name: str = ""  # as the student typed them
    id: str = ""
    problem: str | None = None
    notices: list[str] = []
    pages: list[PageMark] = []

    @property
    def score(self) -> int | float:
        return add_points(page.points for page in self.pages)


class Heading(Struct, frozen=True):
    """Of a page's column."""

    id: str
    title: str
    points: int | float


class Row(Struct, frozen=True, kw_only=True):
    student: str
    id: str | None
    file: str
    score: int | float
    out_of: int | float
    platform: str | None
    platform_id: str | None
    late: bool
    problem: str | None
    notices: list[str]
    pages: list[PageMark]
    source: int
    entry: tuple[int, ...]

    def remarks(self, headings: list[Heading], statuses: Container[Status]) -> list[str]:
        """What the points do not say, with the reason for each page of these statuses."""
        reasons = [
            f"{heading.title}: {mark.reason}"
            for heading, mark in zip(headings, self.pages, strict=True)
            if mark.status in statuses
        ]
        return ["Late."] * self.late + self.notices + ([self.problem] if self.problem else reasons)


class Failed(Struct, frozen=True):
    page: str
    index: int
    name: str
    hidden: bool
    failed: int
    of: int


class Skipped(Struct, frozen=True):
    file: str
    reason: str


class Gradebook(Struct, frozen=True, kw_only=True):
    pages: list[Heading]
    out_of: int | float
    rows: list[Row]
    most_failed: list[Failed]
    notices: list[str]
    skipped: list[Skipped]
    csv: dict[str, str | None]
    hand_ins: list[HandIn]


def rows_of(hand_ins: Iterable[HandIn], out_of: float) -> list[Row]:
    # The same file may be dropped twice.
    work = {(each.file, each.hash): each for each in hand_ins if each.pages}
    rows = [_row(files, out_of) for files in _by_student(_without_false_senders([*work.values()]))]
    rows.sort(key=lambda row: (_plain(row.student), row.id or "", row.file, row.score))

    names = Counter(_plain(row.student) for row in rows)
    ids = Counter(_plain(row.id) for row in rows if row.id)
    for row in rows:
        if names[_plain(row.student)] > 1:
            advice = "" if row.id else " With no ID to tell by, it may be the same student's."
            row.notices.append(f"Another row has the same name.{advice}")
        if row.id and ids[_plain(row.id)] > 1:
            row.notices.append("Another row has the same ID.")
    return rows


def most_failed(rows: list[Row]) -> list[Failed]:
    marks = [mark for row in rows for mark in row.pages]
    tried = Counter(mark.id for mark in marks if mark.status in ("passed", "failed"))
    counts = Counter((mark.id, test) for mark in marks for test in mark.failed)
    order = {mark.id: place for row in rows[:1] for place, mark in enumerate(row.pages)}
    failed = [
        Failed(page, test.index, test.name, test.hidden, count, tried[page])
        for (page, test), count in counts.items()
    ]
    return sorted(failed, key=lambda each: (-each.failed, order[each.page], each.index))


def _without_false_senders(files: list[HandIn]) -> list[HandIn]:
    """week_1_2_ada.json only looks like Canvas's, and must not make one student of a class."""
    accounts: defaultdict[tuple[str, str], list[HandIn]] = defaultdict(list)
    for each in files:
        if each.sender and each.sender.platform == "canvas" and not each.problem:
            accounts[each.sender.name, each.sender.id].append(each)
    false = {key for key, own in accounts.items() if _is_several_people(key[0], own)}
    return [
        replace(each, sender=None)
        if each.sender and (each.sender.name, each.sender.id) in false
        else each
        for each in files
    ]


def _is_several_people(name: str, files: list[HandIn]) -> bool:
    signed = {_plain(each.name) for each in files if each.name}
    if len(signed) > 1 and not any(_is_like(typed, name) for typed in signed):
        return True
    # Canvas gives each upload a number of its own.
    uploads = {(each.sender, each.file.rpartition("/")[2]) for each in files}
    numbers = [sender for sender, file_name in uploads if file_name.startswith(f"{name}_")]
    return len(set(numbers)) < len(numbers)


def _by_student(files: list[HandIn]) -> Iterable[list[HandIn]]:
    """Files go together only where that is beyond doubt, since all but one are then set aside."""
    accounts: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
    for each in files:
        if each.sender:
            accounts[_signature(each)].add((each.sender.platform, each.sender.id))

    def student(each: HandIn) -> Hashable:
        if each.sender:
            return each.sender.platform, each.sender.id
        signature = _signature(each)
        # A file that came some other way joins the platform's file that is signed alike.
        return next(iter(accounts[signature])) if len(accounts[signature]) == 1 else signature

    groups: defaultdict[Hashable, list[HandIn]] = defaultdict(list)
    for each in files:
        groups[student(each)].append(each)
    return groups.values()


def _signature(file: HandIn) -> Hashable:
    if file.id:
        return "id", _plain(file.id), _plain(file.name)
    return "file", _plain(file.name) or file.file, file.hash


def _row(files: list[HandIn], out_of: float) -> Row:
    best, *others = sorted(files, key=_rank, reverse=True)
    sender = best.sender or next(filter(None, (each.sender for each in others)), None)
    notices = list(best.notices)
    if sender and best.name and not (sender.is_anonymous or _is_like(best.name, sender.name)):
        notices.append(f"The file is signed {quote(best.name)}.")
    for other in others:
        fate = f"It was not marked: {other.problem}" if other.problem else ""
        notices.append(
            f"Also handed in: {other.file}. "
            + (fate or f"It scores {other.score}, and only the best file counts.")
        )
    return Row(
        student=sender.name if sender else best.name or best.file,
        id=best.id or (sender.id if sender else None),
        file=best.file,
        score=best.score,
        out_of=out_of,
        platform=sender.platform if sender else None,
        platform_id=sender.id if sender else None,
        late=bool(sender and sender.late),
        problem=best.problem,
        notices=notices,
        pages=best.pages,
        source=best.source,
        entry=best.entry,
    )


def _rank(file: HandIn) -> tuple[float, bool, bool, int, str, str]:
    """Neither platform's zip says when a file was handed in, so the best stands for the last."""
    on_time = not (file.sender and file.sender.late)
    passed = sum(page.passed for page in file.pages)
    return file.score, file.problem is None, on_time, passed, file.file, file.hash


def _is_like(typed: str, given: str) -> bool:
    """Canvas runs the names together, surname first, and a student may shorten theirs."""
    words = "".join(char if char.isalnum() else " " for char in _unaccented(typed)).split()
    return any(word in _unaccented(given) for word in words)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", _plain(text))
    return "".join(char for char in letters if not unicodedata.combining(char))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
