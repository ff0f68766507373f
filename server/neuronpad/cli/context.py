"""What the service knows of a command."""

import sys
from dataclasses import replace

from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.service.context import Context


def command_context() -> Context:
    """The limit on rows protects a server. A command takes as many as its user gives it."""
    return Context(limits=replace(DEFAULT_LIMITS, signals=sys.maxsize))
