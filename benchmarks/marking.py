"""A class's zip marked from start to finish, beside running its cases and nothing else."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from classwork import zipped
from neuronpad.cli.context import command_context
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.network import Network, Neuron, Start
from neuronpad.engine.prediction import probe_sequences
from neuronpad.engine.rows import case_rows
from neuronpad.exercises.marking import DEFAULT_TOLERANCE
from neuronpad.formats.archive import Member
from neuronpad.formats.deck import Deck, Page, Student, networks_of
from neuronpad.formats.deck_file import read_document, write_document
from neuronpad.loading import LESSONS, open_example
from neuronpad.service.gradebook import mark_class

STUDENTS, PAGES, ROUNDS = 200, 10, 15
RESHAPED = 0.5  # the share of pages that change more than numbers, and so are compiled afresh


def attempt(exercise: Network, rng: random.Random) -> Network:
    """As the page hands it in, with its cases and its start. No two are alike."""

    def worked_on(neuron: Neuron) -> Neuron:
        sources = [*neuron.wires] or [input_.id for input_ in exercise.inputs]
        return replace(neuron, weights={id_: round(rng.gauss(0, 1), 3) for id_ in sources})

    neurons = [neuron if neuron.locked else worked_on(neuron) for neuron in exercise.neurons]
    if rng.random() < RESHAPED:
        neurons[-1] = replace(neurons[-1], activation="perceptron")
    start = Start(inputs=exercise.inputs, neurons=exercise.neurons)
    return replace(exercise, neurons=neurons, start=start)


def deck_of(networks: list[Network], **fields: Any) -> Deck:
    pages = [Page(id=str(number), network=each) for number, each in enumerate(networks)]
    return Deck(format="neuronpad-deck", version=1, pages=pages, **fields)


def cases_alone(exercises: list[Network], decks: list[Deck]) -> Callable[[], int]:
    """Networks, rows and targets are ready in memory, so it only compiles, runs and compares."""
    tests = []
    for exercise in exercises:
        cases = exercise.cases or []
        ticks = [tick.expect or {} for case in cases for tick in case.all_ticks]
        ids = sorted({id_ for expect in ticks for id_ in expect})
        rows = np.array([row for case in cases for row in case_rows(case, exercise.inputs)])
        targets = np.array([[expect.get(id_, np.nan) for expect in ticks] for id_ in ids])
        tests.append((rows, [len(case.all_ticks) for case in cases], ids, targets))
    classwork = [networks_of(deck) for deck in decks]

    def run() -> int:
        passed = 0
        for networks in classwork:
            for network, (rows, lengths, ids, targets) in zip(networks, tests, strict=True):
                outputs = probe_sequences(CompiledNetwork(network), rows, lengths, ids)
                passed += not (np.abs(outputs - targets) > DEFAULT_TOLERANCE).any()
        return passed

    return run


def marking(teachers: Deck, decks: list[Deck]) -> Callable[[], int]:
    """From the bytes of the teacher's file and of Moodle's zip, to the gradebook and its CSVs."""
    file = write_document(teachers).encode()
    archive = zipped(
        {
            f"Student {n}_{n}_assignsubmission_file/work.json": write_document(deck).encode()
            for n, deck in enumerate(decks)
        }
    )

    def run() -> int:
        files = [(0, Member("class.zip", data=archive))]
        book = mark_class(command_context(), read_document(file), files)
        statuses = Counter(mark.status for row in book.rows for mark in row.pages)
        assert statuses["passed"] + statuses["failed"] == STUDENTS * PAGES, statuses
        return statuses["passed"]

    return run


def seconds(run: Callable[[], int]) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def runs() -> tuple[Callable[[], int], Callable[[], int]]:
    rng = random.Random(0)
    exercises = [open_example(name) for name in LESSONS[:PAGES]]
    decks = [
        deck_of([attempt(each, rng) for each in exercises], student=Student(name=f"Student {n}"))
        for n in range(STUDENTS)
    ]
    return marking(deck_of(exercises), decks), cases_alone(exercises, decks)


def main() -> None:
    ours, peer = runs()
    assert ours() == peer()
    pairs = [(seconds(ours), seconds(peer)) for _ in range(ROUNDS)]
    ratios = [whole / alone for whole, alone in pairs]
    whole, alone = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{STUDENTS} students × {PAGES} pages: {whole:.2f} s, and their cases alone {alone:.2f} s. "
        f"{statistics.median(ratios):.2f}× (target 2×), from {min(ratios):.2f} to {max(ratios):.2f}"
    )
