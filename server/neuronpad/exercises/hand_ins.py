"""Marks one file of a class's, whatever it turns out to be."""

import hashlib
from functools import partial

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.exercises.gradebook import HandIn
from neuronpad.exercises.platforms import sender_of
from neuronpad.exercises.worksheet import Worksheet
from neuronpad.formats.archive import Member, is_litter
from neuronpad.formats.hand_in import Work, WorkPage, read_work

WORK_ENDINGS = (".json", ".html", ".htm")
LITTER = "A desktop left it there for its own use."


def mark_file(worksheet: Worksheet, file: Member, source: int, limits: Limits) -> HandIn:
    hand_in = partial(HandIn, source=source, entry=file.entry, file=file.path)
    if is_litter(file.path):
        return hand_in(problem=LITTER)
    sender = sender_of(file.path)
    hand_in = partial(hand_in, sender=sender, hash=hashlib.sha256(file.data).hexdigest()[:32])
    try:
        if file.problem:
            raise NeuronpadError(file.problem)
        work, notices = work_on(worksheet, file.data, limits)
    except NeuronpadError as error:
        looks_like_work = file.path.lower().endswith(WORK_ENDINGS)
        problem = str(error) if looks_like_work or file.problem else "It is not a Neuronpad file."
        if not (sender or looks_like_work):
            return hand_in(problem=problem)
        pages = [page.nothing("refused", problem) for page in worksheet.pages]
        return hand_in(problem=problem, pages=pages)

    by_id = pages_by_id(work)
    is_other = not any(page.id in by_id for page in worksheet.pages)
    return hand_in(
        name=(work.student.name or "").strip(),
        id=(work.student.id or "").strip(),
        problem="It has none of this worksheet's pages." if is_other else None,
        notices=notices,
        pages=[page.mark(by_id.get(page.id), limits) for page in worksheet.pages],
    )


def work_on(worksheet: Worksheet, data: bytes, limits: Limits) -> tuple[Work, list[str]]:
    """And notices about it. A lone network is taken for the page whose task it has."""
    work = read_work(data, limits)
    if isinstance(work, Work):
        return work, ["The file is an author's copy."] * (work.role == "author")
    page = worksheet.page_for(work)
    if page is None:
        raise NeuronpadError("It is a lone network, and its task is not that of any one page.")
    notice = f"It is a lone network, so it counts only for {quote(page.title)}."
    return Work([WorkPage(page.id, work)]), [notice] * (len(worksheet.pages) > 1)


def pages_by_id(work: Work) -> dict[str, WorkPage]:
    return {page.id: page for page in reversed(work.pages)}
