"""Trying a network on its cases, and marking a student's."""

from collections.abc import Callable

from neuronpad.engine.errors import LimitError, NeuronpadError
from neuronpad.engine.network import Network
from neuronpad.exercises import marking
from neuronpad.exercises.marking import Mark
from neuronpad.formats.deck import one_network
from neuronpad.formats.recording import read_file_or_page
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, check_rows, resolve

ROWS_PER_PASS = 20


class MarkRequest(NetworkRequest, kw_only=True):
    file: bytes  # in base64, because it may be anything


def cases(context: Context, request: NetworkRequest) -> Reply:
    compiled = resolve(context, request).compile()
    check_rows(context, compiled, _cost_in_rows(compiled.network, compiled.network))
    return {"outcomes": marking.try_cases(compiled.network, compiled)}


def mark(context: Context, request: MarkRequest) -> Mark:
    exercise = resolve(context, request, computing=False).network
    return mark_submission(
        context, exercise, lambda: one_network(read_file_or_page(request.file, context.limits))
    )


def mark_submission(context: Context, exercise: Network, read: Callable[[], Network]) -> Mark:
    """A submission that cannot be read is marked too, with the reason."""
    try:
        submission = read()
    except NeuronpadError as error:
        return marking.refused(exercise, str(error))
    width = sum(input_.size for input_ in submission.inputs) + len(submission.neurons)
    if width * _cost_in_rows(exercise, submission) > context.limits.signals:
        raise LimitError("The exercise has too many cases for a network of this size.")
    return marking.mark(exercise, submission)


def _cost_in_rows(exercise: Network, network: Network) -> int:
    """Cases run side by side, but a recurrent network needs a pass for each tick of the longest."""
    lengths = [len(case.all_ticks) for case in exercise.cases or []]
    passes = max(lengths, default=0) if network.is_recurrent else 0
    return sum(lengths) + ROWS_PER_PASS * passes
