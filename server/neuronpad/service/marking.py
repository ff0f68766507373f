"""Trying a network on its cases, and marking a student's."""

from collections.abc import Callable

from neuronpad.engine.errors import LimitError, NeuronpadError
from neuronpad.engine.network import Network
from neuronpad.exercises import marking
from neuronpad.exercises.marking import Mark
from neuronpad.formats.deck import Document, one_network
from neuronpad.formats.recording import read_file_or_page
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, check_rows, resolve


class MarkRequest(NetworkRequest, kw_only=True):
    file: bytes  # in base64, because it may be anything


def cases(context: Context, request: NetworkRequest) -> Reply:
    compiled = resolve(context, request).compile()
    check_rows(context, compiled, marking.cost_in_rows(compiled.network, compiled.network))
    return {"outcomes": marking.try_cases(compiled.network, compiled)}


def mark(context: Context, request: MarkRequest) -> Mark:
    exercise = resolve(context, request, computing=False).network
    return mark_submission(
        context, exercise, lambda: read_file_or_page(request.file, context.limits)
    )


def mark_submission(context: Context, exercise: Network, read: Callable[[], Document]) -> Mark:
    """A submission that cannot be read is marked too, with the reason."""
    try:
        submission = one_network(read())
    except NeuronpadError as error:
        return marking.refused(exercise, str(error))
    if marking.cost_in_signals(exercise, submission) > context.limits.signals:
        raise LimitError(marking.TOO_MANY_CASES)
    return marking.mark(exercise, submission)
