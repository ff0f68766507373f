"""Build a neural network by hand and watch it decide."""

from neuronpad.engine.errors import NeuronpadError
from neuronpad.loading import load
from neuronpad.web import create_app

__all__ = ["NeuronpadError", "create_app", "load"]
