import copy
import csv
import io
import json

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from networks import network, neuron, read
from neuronpad.cli import main
from neuronpad.engine.activations import ACTIVATIONS, DEFAULT_SLOPE
from neuronpad.engine.rows import case_row
from neuronpad.exercises.marking import DEFAULT_TOLERANCE, mark
from neuronpad.loading import LESSONS, open_example

BOTH = {"x1": 1, "x2": 1}
NEITHER = {"x1": -1, "x2": -1}

# For each lesson, what a student changes.
SOLUTIONS = [
    {"wake": {"weights": {"light": 1}}},
    {"go": {"weights": {"cheese": 1, "cat": -1}}},
    {"and": {"threshold": 2}},
    {"or": {"weights": BOTH, "threshold": 1}},
    {"nand": {"weights": NEITHER, "threshold": -1}},
    {"xor": {"weights": {**BOTH, "both": -2}}},
    {
        "n1": {"weights": BOTH},
        "n2": {"weights": NEITHER, "threshold": -1},
        "xor": {"weights": {"n1": 1, "n2": 1}, "threshold": 2},
    },
    {"carry": {"weights": BOTH, "threshold": 2}, "sum": {"weights": {**BOTH, "carry": -2}}},
    {"sure": {"activation": "sigmoid", "weights": {"clue": 2}}},
    {"alarm": {"weights": {"door": 1, "key": -2}, "delayed": {"alarm": 1}}},
    {
        "both": {"delayed": {"lamp": 1}},
        "lamp": {"weights": {"press": 1, "both": -2}, "delayed": {"lamp": 1}},
    },
]


def solved(number):
    document = msgspec.to_builtins(open_example(f"lesson-{number}"))
    for each in document["neurons"]:
        each.update(copy.deepcopy(SOLUTIONS[number - 1].get(each["id"], {})))
    return document


def marked(document, number=6):
    return mark(open_example(f"lesson-{number}"), read(document))


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_each_lesson_starts_unsolved_and_can_be_solved(number):
    lesson = open_example(f"lesson-{number}")
    start, end = mark(lesson, lesson), marked(solved(number), number)
    assert (start.problem, end.problem) == (None, None)
    assert start.passed < start.total == end.passed


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_only_a_sigmoid_solves_the_lesson_on_sigmoids(activation):
    lesson = open_example("lesson-9")
    clues, targets = np.array([[c.inputs["clue"], c.expect["sure"]] for c in lesson.cases]).T
    weights, biases = (grid[..., np.newaxis] for grid in np.mgrid[-3:3:0.02, -2:2:0.02])
    function = ACTIVATIONS[activation].function
    # A lone softmax neuron's log-probability is 0, whatever its z.
    z = (weights * clues + biases) * (not ACTIVATIONS[activation].softmax)
    misses = np.abs(function(z, np.array(DEFAULT_SLOPE)) - targets).max(axis=-1)
    assert (misses.min() <= 2 * lesson.tolerance) == (activation == "sigmoid")


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("number", range(2, 7))
def test_a_lone_neuron_passes_a_gates_cases_only_by_firing_as_asked(number, activation):
    """So no neuron of any kind does XOR, as lesson 6 says."""
    lesson = open_example(f"lesson-{number}")
    rows = np.array([case_row(case, lesson.inputs) for case in lesson.cases])
    targets = np.array([[*case.expect.values()] for case in lesson.cases]).ravel()
    grid = np.mgrid[-6:6.1:0.25, -6:6.1:0.25, -6:6.1:0.25].reshape(3, -1).T
    z = (grid[:, :2] @ rows.T + grid[:, 2:]) * (not ACTIVATIONS[activation].softmax)
    outputs = ACTIVATIONS[activation].function(z, np.array(DEFAULT_SLOPE))
    passing = z[(np.abs(outputs - targets) <= DEFAULT_TOLERANCE).all(axis=1)]
    fires = passing >= 0 if activation == "step" else passing > 0
    assert (fires == targets).all()
    assert number != 6 or len(passing) == 0


def test_a_file_is_marked_by_the_teachers_rules_whatever_it_claims():
    cheat = {**solved(6), "cases": [], "budget": 99, "tolerance": 9}
    cheat["neurons"][1]["weights"]["both"] = 0
    assert (marked(cheat).passed, marked(cheat).failed) == (3, ["1 and 1"])
    cheat["neurons"].append(neuron("extra", "step", {}))
    assert marked(cheat).problem == "It has 3 neurons; the budget is 2."


@pytest.mark.parametrize(
    "tamper",
    [
        lambda d: d["neurons"][0].update(threshold=1.5, locked=False),
        lambda d: d["neurons"][0].update(activation="perceptron"),
        lambda d: d["neurons"][0]["weights"].update(x1=1.5),
        lambda d: d["inputs"][0].update(scale=1.1),
    ],
)
def test_a_changed_lock_passes_nothing(tamper):
    document = solved(6)
    tamper(document)
    assert (marked(document).passed, marked(document).problem) == (
        0,
        'The locked neuron "both" has been changed.',
    )


def test_nodes_match_by_label_in_any_order_and_notation():
    own = network(
        [{"id": "q", "label": "X2 "}, {"id": "p", "label": "x₁"}],
        neuron("out", "step", {"p": 1, "q": 1, "h": -2}, bias=-1, label="xor"),
        neuron("h", "step", {"p": 1, "q": 1}, bias=-2, label="Both"),
    )
    assert marked(own).passed == 4
    own["neurons"][0]["label"] = "answer"
    assert marked(own).problem == 'It needs exactly one neuron called "XOR".'


def test_smooth_outputs_pass_within_the_tolerance_inclusive():
    def passes(output, **fields):
        exercise = network("", neuron("y", "linear", {}), cases=[{"expect": {"y": 1}}], **fields)
        return mark(
            read(exercise), read(network("", neuron("y", "linear", {}, bias=output)))
        ).passed

    assert [passes(0.95), passes(0.949), passes(0.8, tolerance=0.2)] == [1, 0, 1]


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ann.json").write_text(json.dumps(solved(6)))
    (tmp_path / "=2+2;@x.json").write_text("{")

    def run(*options):
        files = ["ann.json", "=2+2;@x.json", "example:lesson-6"]
        return CliRunner().invoke(main, ["check", "example:lesson-6", *files, *options]).stdout

    return run


def test_check_prints_a_table_in_which_a_broken_file_is_one_row(check):
    head, good, broken, start = check().splitlines()
    assert (head.split(), good.split()) == (["File", "Passed"], ["ann.json", "4", "of", "4"])
    assert "0 of 4" in broken
    assert "not valid JSON" in broken
    assert start.endswith("3 of 4    Fails: 1 and 1")


def test_check_prints_json_and_safe_csv(check):
    assert [(r["file"], r["passed"], r["total"]) for r in json.loads(check("--json"))] == [
        ("ann.json", 4, 4),
        ("=2+2;@x.json", 0, 4),
        ("example:lesson-6", 3, 4),
    ]
    assert list(csv.reader(io.StringIO(check("--csv"))))[2][:3] == ["'=2+2;'@x.json", "0", "4"]


def test_an_exercise_with_nothing_to_mark_is_refused():
    result = CliRunner().invoke(main, ["check", "example:sigmoid", "example:sigmoid"])
    assert (result.exit_code, "nothing to mark" in result.stderr) == (1, True)
