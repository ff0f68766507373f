"""The right answers to a page's questions, and whether a student's number is near enough."""

from collections.abc import Sequence

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.network import Network
from neuronpad.engine.rows import saved_rows
from neuronpad.engine.sequence import run_sequence
from neuronpad.formats.deck import Question


def right_answers(network: Network, questions: Sequence[Question]) -> list[float]:
    """At the network's saved inputs; with a sequence, at its last tick."""
    compiled = CompiledNetwork(network)
    trace = run_sequence(compiled, saved_rows(network))
    results = {"sum": trace.sums, "output": trace.signals}
    slots = compiled.slots_of(question.neuron for question in questions)
    return [
        float(results[question.ask][slot, -1])
        for question, slot in zip(questions, slots, strict=True)
    ]


def question_name(network: Network, question: Question) -> str:
    neuron = next(neuron for neuron in network.neurons if neuron.id == question.neuron)
    return f"{question.ask.title()} of {neuron.label or neuron.id}"


def is_close_enough(given: float | None, right: float) -> bool:
    """As in Predict first: where the page shows a number rounded, a pencil can only be near it."""
    if given is None:
        return False
    is_short = float(f"{right:.6g}") == float(f"{right:.12g}")
    plain = is_short and round(right, 2) == round(right, 9)
    return abs(given - right) <= (1e-9 if plain else 0.01 * max(1, abs(right)))
