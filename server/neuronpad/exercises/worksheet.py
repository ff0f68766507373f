"""Marks the pages of one student's work against the teacher's deck, whatever it claims itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network
from neuronpad.exercises.marking import (
    ROWS_PER_PASS,
    TOO_MANY_CASES,
    Marker,
    case_name,
    cost_in_signals,
    signal_count,
)
from neuronpad.exercises.questions import is_close_enough, question_name, right_answers
from neuronpad.formats.deck import Deck, Page, networks_of
from neuronpad.formats.hand_in import WorkPage

Status = Literal["passed", "failed", "untouched", "missing", "refused"]

MAX_NAMED = 5
IN_RANGE = Meta(ge=0, le=2**31)  # marks come back from the caller, to be added up again


class Failure(Struct, frozen=True, forbid_unknown_fields=True):
    """A case or a question."""

    index: int
    name: str
    hidden: bool


class PageMark(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    points: Annotated[int, IN_RANGE] | Annotated[float, IN_RANGE]
    status: Status
    passed: int
    total: int
    failed: list[Failure]
    reason: str | None


def add_points(points: Iterable[float]) -> int | float:
    """So that 0.1 and 0.2 are written as 0.3, and 2.0 as 2."""
    total = round(math.fsum(points), 9)
    return int(total) if total.is_integer() else total


class MarkedPage(ABC):
    """A page of the teacher's deck that is worth marking."""

    def __init__(self, page: Page, title: str, network: Network, tests: list[Failure]) -> None:
        self.id, self.title, self.network = page.id, title, network
        self.points = add_points([page.worth])
        self.cost = 0  # in signals, of all that has been run for it
        self._tests = {test.index: test for test in tests}

    def mark(self, work: WorkPage | None, limits: Limits) -> PageMark:
        if work is None:
            return self.nothing("missing", "The page is not in the file.")
        try:
            failures = self._failures(work, limits)
        except NeuronpadError as error:
            return self.nothing("refused", str(error))
        if failures is None:
            return self.nothing("untouched", "It is as it was handed out.")
        total = len(self._tests)
        if not failures:
            return PageMark(self.id, self.points, "passed", total, total, [], None)
        failed = [self._tests[index] for index in failures]
        names = ", ".join(test.name for test in failed[:MAX_NAMED])
        more = f" and {len(failed) - MAX_NAMED} more" if len(failed) > MAX_NAMED else ""
        reason = f"Fails: {names}{more}."
        return PageMark(self.id, 0, "failed", total - len(failed), total, failed, reason)

    def nothing(self, status: Status, reason: str) -> PageMark:
        return PageMark(self.id, 0, status, 0, len(self._tests), [], reason)

    @abstractmethod
    def _failures(self, work: WorkPage, limits: Limits) -> list[int] | None:
        """None if the student has not worked on it."""


class ExercisePage(MarkedPage):
    def __init__(self, page: Page, title: str, exercise: Network) -> None:
        tests = [
            Failure(index, case_name(exercise, index), bool(case.hidden))
            for index, case in enumerate(exercise.cases or [])
            if case.has_target
        ]
        super().__init__(page, title, exercise, tests)
        self.marker = Marker(exercise)
        self._start = _arithmetic(exercise)
        # Then it may be a key, written by hand, of which the class got an unsolved copy.
        self.is_solved = _passes_as_it_starts(self.marker)

    def _failures(self, work: WorkPage, limits: Limits) -> list[int] | None:
        submission = work.read_network(limits)
        if _arithmetic(submission) == self._start and not self._began_elsewhere(work, limits):
            return None
        self.cost += _checked_cost(self.network, submission, limits)
        return self.marker.failures(submission)

    def _began_elsewhere(self, work: WorkPage, limits: Limits) -> bool:
        """Whether the student reached the teacher's solution, and was not handed it."""
        return self.is_solved and _arithmetic(work.read_start(limits)) != self._start


class QuestionPage(MarkedPage):
    """Inputs that are the teacher's own data go out as they are, or as typical values."""

    def __init__(self, page: Page, title: str, network: Network, public: Network) -> None:
        self.questions = list(page.questions or [])
        self.names = [question_name(network, question) for question in self.questions]
        tests = [Failure(index, name, False) for index, name in enumerate(self.names)]
        super().__init__(page, title, network, tests)
        self.right = right_answers(network, self.questions)
        self._public_right = right_answers(public, self.questions)

    def _failures(self, work: WorkPage, limits: Limits) -> list[int] | None:
        answers = work.read_answers(self.questions)
        if all(answer is None for answer in answers):
            return None
        return min(_wrong(answers, self.right), _wrong(answers, self._public_right), key=len)


def _wrong(answers: list[float | None], rights: list[float]) -> list[int]:
    pairs = enumerate(zip(answers, rights, strict=True))
    return [index for index, (given, right) in pairs if not is_close_enough(given, right)]


class Worksheet:
    """The teacher's deck, ready to mark a class."""

    def __init__(self, deck: Deck, limits: Limits, public: Callable[[Network], Network]) -> None:
        """`public` gives a network as it is shared without its owner's data."""
        self._public = public
        self.name = deck.name or "Worksheet"
        self.pages: list[MarkedPage] = []
        self.notices = _doubts_about(deck)
        for number, page in enumerate(deck.pages, 1):
            title = page.title or (page.network and page.network.name) or f"Page {number}"
            try:
                self._add(page, title, limits)
            except NeuronpadError as error:
                raise type(error)(f"The page {quote(title)} cannot be marked. {error}") from None
        if not self.pages:
            raise NeuronpadError(
                "The deck has no questions, and no exercise with a target, so nothing to mark."
            )
        self.out_of = add_points(page.points for page in self.pages)

    def page_for(self, network: Network) -> ExercisePage | None:
        """The exercise that a lone network is an answer to, if that is beyond doubt."""
        pages = [page for page in self.pages if isinstance(page, ExercisePage)]
        if len(self.pages) > 1:
            pages = [page for page in pages if page.network.task == network.task]
        if len(pages) > 1:
            pages = [page for page in pages if network.name in (page.network.name, page.title)]
        return pages[0] if len(pages) == 1 else None

    def _add(self, page: Page, title: str, limits: Limits) -> None:
        if not (page.network and page.is_marked):
            return
        network = page.network.at_start()
        if page.questions:
            passes = len(network.sequence or []) or 1
            if passes * max(signal_count(network), ROWS_PER_PASS) > limits.signals:
                raise LimitError("Its sequence is too long for a network of this size.")
            self.pages.append(QuestionPage(page, title, network, self._public(network)))
        elif any(case.has_target for case in network.cases or []):
            _checked_cost(network, network, limits)
            exercise = ExercisePage(page, title, network)
            self.pages.append(exercise)
            if exercise.is_solved:
                self.notices.append(
                    f"The exercise {quote(title)} passes every case as it starts. "
                    "A student who was handed it so, and left it alone, scores nothing for it."
                )
        else:
            self.notices.append(
                f"The exercise {quote(title)} has no case with a target, so it is not marked. "
                "If its cases are all hidden, this is the students' copy."
            )


def _passes_as_it_starts(marker: Marker) -> bool:
    try:
        return not marker.failures(marker.exercise)
    except NeuronpadError:  # it is over its budget, or overflows
        return False


def _checked_cost(exercise: Network, network: Network, limits: Limits) -> int:
    cost = cost_in_signals(exercise, network)
    if cost > limits.signals:
        raise LimitError(TOO_MANY_CASES)
    return cost


def _doubts_about(deck: Deck) -> list[str]:
    if deck.role == "student" or deck.student:
        return [
            "This deck is a student's copy, which has no hidden cases, and which a student "
            "may have changed. Mark with the teacher's own copy."
        ]
    cases = (case for network in networks_of(deck) for case in network.cases or [])
    if deck.role == "author" or any(case.hidden for case in cases):
        return []
    return [
        'This deck has no hidden case and no "role": "author", so it may be the students\' copy. '
        "If you hid any cases, mark with your own copy."
    ]


def _arithmetic(network: Network) -> dict[str, object]:
    """To move or name a node, or to try other inputs, is not to work on it."""
    return {
        neuron.id: (
            neuron.activation,
            neuron.effective_bias,
            neuron.effective_slope,
            neuron.initial or 0,
            {source: weight for source, weight in neuron.all_wires.items() if weight},
        )
        for neuron in network.neurons
    }
