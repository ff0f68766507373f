"""Words an importer's failure for the user, naming the part of the model at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

import onnx

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.formats.onnx_import.affine import MixesRowsError, UnfaithfulError


class BatchError(NeuronpadError):
    """The model cannot be read a row at a time."""


class MalformedError(NeuronpadError):
    """The model breaks ONNX's own rules."""


def subject_of(node: onnx.NodeProto) -> str:
    return f"The model's {quote(node.op_type)} operator"


@contextmanager
def naming_failures(subject: str) -> Iterator[None]:
    try:
        yield
    except NeuronpadError:
        raise
    except UnfaithfulError as error:
        kind = BatchError if isinstance(error, MixesRowsError) else NeuronpadError
        raise kind(f"{subject} cannot be shown faithfully as neurons: {error}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise MalformedError(f"{subject} is malformed: {str(error)[:200]}") from error
