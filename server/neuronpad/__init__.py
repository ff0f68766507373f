"""Build a neural network by hand and watch it decide."""

from neuronpad.core.errors import NeuronpadError
from neuronpad.formats.sources import load
from neuronpad.web import create_app

__all__ = ["NeuronpadError", "create_app", "load"]
