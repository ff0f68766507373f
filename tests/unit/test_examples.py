import pytest

from neuronpad import load
from neuronpad.engine.forward import forward
from neuronpad.loading import EXAMPLES

BITS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def trace_case(name, case_name):
    engine = load(f"example:{name}")
    case = next(case for case in engine.network.cases if case.name == case_name)
    trace = forward(engine, [[case.inputs.get(input_.id, 0) for input_ in engine.network.inputs]])
    return {n.id for n in engine.network.neurons if trace.fires[engine.slots[n.id].start, 0]}


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("and", [[0], [0], [0], [1]]),
        ("or", [[0], [1], [1], [1]]),
        ("nand", [[1], [1], [1], [0]]),
        ("xor", [[0], [1], [1], [0]]),
        ("adder", [[0, 0], [1, 0], [1, 0], [0, 1]]),
    ],
)
def test_gates(name, answers):
    assert load(f"example:{name}").predict(BITS).tolist() == answers


@pytest.mark.parametrize(
    "name", ["neuron", "decision", "and", "or", "nand", "xor", "adder", "bird"]
)
def test_every_case_gets_its_wanted_answer_but_the_new_berry(name):
    for case in load(f"example:{name}").network.cases:
        firing = trace_case(name, case.name)
        right = all((id_ in firing) == wanted for id_, wanted in case.expect.items())
        assert right == ("new" not in case.name), case.name


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_says_what_to_try(name):
    network = load(f"example:{name}").network
    assert network.name
    assert network.notes
    assert len(network.cases) >= (1 if name == "backprop" else 2)


def test_the_bird_tells_its_berries_and_stones_apart():
    last_layer = {"redcurrant", "blueberry", "morsel", "stone"}

    def lit(case_name):
        return trace_case("bird", case_name) & last_layer

    assert lit("redcurrant") == {"redcurrant", "morsel"}
    assert lit("blueberry") == {"blueberry", "morsel"}
    assert lit("red stone") == {"redcurrant", "stone"}
    assert lit("gooseberry (new)") == {"morsel"}
    assert lit("grey stone") == {"stone"}


def test_the_deep_example_has_the_winners_that_its_cases_promise():
    assert "left" in trace_case("deep", "left wins")
    assert "right" in trace_case("deep", "right wins")
