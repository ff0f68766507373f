"""What marking reads of a student's file: their name, their wiring and their numbers.

The rest is the teacher's to decide, so it is not even checked, and a damaged page spoils no other.
"""

from typing import Any

import msgspec
from msgspec import Struct

from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network, Number
from neuronpad.formats.deck import Question, Student
from neuronpad.formats.deck_file import VERSION, is_deck
from neuronpad.formats.network_file import check_version, network_from_json
from neuronpad.formats.recording import parse_file_or_page
from neuronpad.formats.strict_json import convert

WORK_FIELDS = ("format", "version", "inputs", "neurons", "outputs")


class WorkPage(Struct, frozen=True):
    id: str
    network: Any = None
    questions: Any = None
    answers: Any = None

    def read_network(self, limits: Limits) -> Network:
        found = self.network
        if isinstance(found, Network):
            return found
        if isinstance(found, dict):
            found = {name: found[name] for name in WORK_FIELDS if name in found}
        return network_from_json(found, limits)

    def read_start(self, limits: Limits) -> Network:
        """What the work began from, by the file's own account."""
        found = self.network
        if isinstance(found, Network):
            return found.at_start()
        start = found.get("start")
        if isinstance(start, dict):
            found = {**start, "format": found.get("format"), "version": found.get("version")}
        return WorkPage(self.id, found).read_network(limits)

    def read_answers(self, asked: list[Question]) -> list[float | None]:
        """One for each of the teacher's questions, which may have moved since they went out."""
        answers = convert(self.answers or [], list[Number | None])
        own = convert(self.questions or [], list[Question])
        by_place = dict(enumerate(answers))
        if own == asked:
            return [by_place.get(place) for place in range(len(asked))]
        by_question = dict(zip(own, answers, strict=False))
        return [
            by_question.get(question) if question in own else by_place.get(place)
            for place, question in enumerate(asked)
        ]


class Work(Struct, frozen=True):
    pages: list[WorkPage]
    student: Student = msgspec.field(default_factory=Student)
    role: str | None = None


def read_work(data: bytes, limits: Limits) -> Work | Network:
    """From a deck, a lone network, or the page that plays either."""
    parsed = parse_file_or_page(data, limits)
    if not is_deck(parsed):
        return network_from_json(parsed, limits)
    check_version(parsed, "deck", VERSION)
    return convert(parsed, Work)
