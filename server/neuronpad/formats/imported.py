"""Choices that every importer makes alike."""

import math

from neuronpad.engine.network import Input

MIN_PICTURE_PIXELS = 64
MAX_SEPARATE_INPUTS = 100
DIGIT_SHAPE = [28, 28]


def inputs_for(shape: list[int]) -> list[Input]:
    """A picture if the values look like one, a block if they are many, and else one by one."""
    size = math.prod(shape)
    sides = [side for side in shape if side > 1]
    if len(sides) < 2 and size >= MIN_PICTURE_PIXELS and math.isqrt(size) ** 2 == size:
        sides = [math.isqrt(size)] * 2
    if sides == DIGIT_SHAPE:
        return [Input(id="picture", shape=sides, centre=True)]
    if len(sides) >= 2:
        return [Input(id="picture", shape=sides)]
    if size > MAX_SEPARATE_INPUTS:
        return [Input(id="x", shape=[size])]
    return [Input(id=f"x{number}") for number in range(1, size + 1)]
