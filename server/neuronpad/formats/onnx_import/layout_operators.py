"""Operators that only move a tensor's elements about. They work on constants too."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from neuronpad.formats.onnx_import.affine import Affine, MixesRowsError, UnfaithfulError
from neuronpad.formats.onnx_import.call import Call, Value


def _moved(
    tensor: Value, move: Callable[[Any], Any], batch_axis: Callable[[int], int | None]
) -> Value:
    if not isinstance(tensor, Affine):
        return np.asarray(move(tensor))
    axis = None if tensor.batch_axis is None else batch_axis(tensor.batch_axis)
    return tensor.take(np.asarray(move(tensor.positions)), axis)


def _reshaped(tensor: Value, shape: list[int]) -> Value:
    def batch_axis(old: int) -> int | None:
        if math.prod(tensor.shape[:old]) == 1:
            return 0 if np.empty(tensor.shape, bool).reshape(shape).shape[:1] == (1,) else None
        if shape[-1] not in (1, -1) or math.prod(tensor.shape[old:]) != 1:
            raise MixesRowsError
        return len(shape) - 1

    return _moved(tensor, lambda array: array.reshape(shape), batch_axis)


def _spare_batch(tensor: Value, axis: int) -> int:
    axis = range(len(tensor.shape))[axis]
    if isinstance(tensor, Affine) and axis == tensor.batch_axis:
        raise MixesRowsError
    return axis


def reshape(call: Call) -> Value:
    tensor = call.value(0)
    shape = call.constant(1).tolist()
    if not call.attribute("allowzero", 0):
        shape = [side or tensor.shape[axis] for axis, side in enumerate(shape)]
    if isinstance(tensor, Affine) and tensor.batch_axis is not None and call.batch > 1:
        if shape[0] not in (call.batch, -1, tensor.shape[0] * (call.constant(1)[0] == 0)):
            raise MixesRowsError
        shape[0] = 1 if shape[0] == call.batch else shape[0]
    return _reshaped(tensor, shape)


def flatten(call: Call) -> Value:
    tensor, axis = call.value(0), call.attribute("axis", 1)
    if axis == 0 and call.batch > 1 and isinstance(tensor, Affine):
        raise MixesRowsError
    return _reshaped(tensor, [math.prod(tensor.shape[:axis]), -1])


def squeeze(call: Call) -> Value:
    tensor = call.value(0)
    given = call.listed(1, "axes")
    ones = [axis for axis, side in enumerate(tensor.shape) if side == 1]
    axes = ones if given is None else [range(len(tensor.shape))[axis] for axis in given]
    return _moved(
        tensor,
        lambda array: array.squeeze(tuple(axes)),
        lambda old: None if old in axes else old - sum(axis < old for axis in axes),
    )


def unsqueeze(call: Call) -> Value:
    tensor, given = call.value(0), call.listed(1, "axes") or []
    places = range(len(tensor.shape) + len(given))
    kept = [place for place in places if place not in {places[axis] for axis in given}]
    return _moved(tensor, lambda array: np.expand_dims(array, tuple(given)), kept.__getitem__)


def transposed(tensor: Value, order: list[int]) -> Value:
    return _moved(tensor, lambda array: array.transpose(order), order.index)


def transpose(call: Call) -> Value:
    tensor = call.value(0)
    return transposed(tensor, call.attribute("perm", [*reversed(range(len(tensor.shape)))]))


def gather(call: Call, axis: int | None = None) -> Value:
    tensor, indices = call.value(0), call.constant(1)
    along = _spare_batch(tensor, call.attribute("axis", 0) if axis is None else axis)
    call.builder.check_size(math.prod(tensor.shape) // tensor.shape[along] * indices.size)
    if isinstance(tensor, Affine) and indices.size > tensor.shape[along]:
        raise UnfaithfulError("it repeats its values")
    return _moved(
        tensor,
        lambda array: np.take(array, indices, along),
        lambda old: old if old < along else old + indices.ndim - 1,
    )


def slice_(call: Call) -> Value:
    tensor = call.value(0)
    starts, ends = call.listed(1, "starts") or [], call.listed(2, "ends") or []
    axes = call.listed(3, "axes") or range(len(starts))
    index = [slice(None)] * len(tensor.shape)
    for axis, *span in zip(
        axes, starts, ends, call.listed(4, "steps") or [1] * len(starts), strict=True
    ):
        if span[0] != 0 or span[1] < 2**31 - 1 or span[2] != 1:
            index[_spare_batch(tensor, axis)] = slice(*span)
    return _moved(tensor, lambda array: array[tuple(index)], lambda old: old)


def concat(call: Call) -> Value:
    parts = [call.value(index) for index in range(call.count)]
    axis = call.attribute("axis", 1)
    call.builder.check_size(sum(math.prod(part.shape) for part in parts))
    if not any(isinstance(part, Affine) for part in parts):
        return np.concatenate([call.constant(index) for index in range(call.count)], axis)

    biases = [part.bias if isinstance(part, Affine) else part for part in parts]
    owners = np.concatenate([np.full(bias.shape, n) for n, bias in enumerate(biases)], axis)
    places = np.concatenate([np.arange(bias.size).reshape(bias.shape) for bias in biases], axis)
    terms, batch_axis = [], None
    for number, part in enumerate(parts):
        if isinstance(part, Affine):
            _spare_batch(part, axis)
            call.builder.check_size(
                owners.size
                * len(parts)
                * sum(t.group.size if part.has_weights else 1 for t in part.terms)
            )
            own = owners == number
            terms += part.take(places * own, None).times(own.astype(float)).terms
            batch_axis = part.batch_axis
    return Affine(terms, np.concatenate(biases, axis).astype(float), batch_axis)


def shape(call: Call) -> Value:
    tensor = call.value(0)
    sides = list(tensor.shape)
    if isinstance(tensor, Affine) and tensor.batch_axis is not None:
        sides[tensor.batch_axis] = call.batch
    return np.array(sides[call.attribute("start", 0) : call.attribute("end", None)], dtype=np.int64)


def constant(call: Call) -> Value:
    (value,) = call.attributes.values()
    return np.asarray(value)


def constant_of_shape(call: Call) -> Value:
    sides = call.constant(0).tolist()
    call.builder.check_size(math.prod(sides))
    return np.full(sides, np.ravel(call.attribute("value", 0.0))[0])


OPERATORS: dict[str, Callable[[Call], Value]] = {
    "ArrayFeatureExtractor": lambda call: gather(call, axis=-1),
    "Concat": concat,
    "Constant": constant,
    "ConstantOfShape": constant_of_shape,
    "Flatten": flatten,
    "Gather": gather,
    "Identity": lambda call: call.value(0),
    "Reshape": reshape,
    "Shape": shape,
    "Slice": slice_,
    "Squeeze": squeeze,
    "Transpose": transpose,
    "Unsqueeze": unsqueeze,
    "ZipMap": lambda call: call.value(0),
}
