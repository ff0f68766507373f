"""Mistakes that a user can mend, worded for that user."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

MAX_QUOTE_LENGTH = 60
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)


class NeuronpadError(ValueError):
    """Its message is complete, and is shown as it stands."""


class NotFoundError(NeuronpadError):
    """What was asked for is not there, or is somebody else's."""


class MissingFileError(NeuronpadError):
    """A model's weights are in a second file, which was not given."""


class LimitError(NeuronpadError):
    """Something is larger than Neuronpad takes."""


def quote(value: object) -> str:
    """A user's value as they would find it in the file, on one short line."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = _ENCODER.encode(value).encode(errors="backslashreplace").decode()
    return text if len(text) <= MAX_QUOTE_LENGTH else text[:MAX_QUOTE_LENGTH] + "…"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    matches = get_close_matches(word[:MAX_QUOTE_LENGTH].lower(), list(choices), n=1)
    return f" Did you mean {quote(matches[0])}?" if matches else ""
