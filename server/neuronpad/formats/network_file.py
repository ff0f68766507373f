"""Reads and writes the network file."""

import json
from contextlib import suppress
from typing import Any

import msgspec

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.limits import DEFAULT_LIMITS, MEGABYTE, Limits
from neuronpad.engine.network import Network
from neuronpad.formats.nielsen import from_nielsen, is_nielsen
from neuronpad.formats.strict_json import UPGRADE, convert, parse_json

VERSION = 1
LINE_WIDTH = 160


def read_network(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    limits.check_bytes(len(data))
    if len(data) > MEGABYTE:
        _count_before_parsing(data, limits)
    document = parse_json(data, limits)
    return (from_nielsen if is_nielsen(document) else network_from_json)(document, limits)


def network_from_json(document: Any, limits: Limits = DEFAULT_LIMITS) -> Network:
    network = unchecked_network(document)
    check_network(network, limits)
    return network


def unchecked_network(document: Any) -> Network:
    """Fits the schema, but its parts may not fit one another."""
    found = document.get("format") if isinstance(document, dict) else None
    if found != "neuronpad":
        instead = "" if found is None else f", not {quote(found)}"
        raise NeuronpadError(
            f'This is not a Neuronpad network: it needs "format": "neuronpad"{instead}.'
        )
    version = document.get("version")
    if type(version) not in (int, float):
        raise NeuronpadError(f'The network needs "version": {VERSION}, as a plain number.')
    if version != VERSION:
        raise NeuronpadError(
            f"The network has version {quote(version)}, "
            f"and this Neuronpad reads version {VERSION}. {UPGRADE}"
        )
    return convert({**document, "version": VERSION}, Network)  # 1.0 is 1 too


def write_network(network: Network) -> str:
    """The file's text: a neuron a line where it fits, weights in node order, every digit."""
    return _document(msgspec.to_builtins(network)) + "\n"


def _document(document: dict[str, Any]) -> str:
    nodes = (*document["inputs"], *document["neurons"])
    order = {node["id"]: index for index, node in enumerate(nodes)}

    def in_node_order(by_id: dict[str, Any]) -> dict[str, Any]:
        return dict(sorted(by_id.items(), key=lambda pair: order[pair[0]]))

    cases = document.get("cases", [])
    ticks = [tick for case in cases for tick in case.get("ticks", [])]
    for item in (*document["neurons"], *cases, *ticks):
        for field in item.keys() & {"weights", "delayed", "inputs", "expect"}:
            item[field] = in_node_order(item[field])
    if "sequence" in document:
        document["sequence"] = [in_node_order(values) for values in document["sequence"]]

    members = []
    for key, value in document.items():
        if key in ("inputs", "neurons", "annotations", "cases") and value:
            text = _block("[]", [_item(item) for item in value], indent="  ")
        elif key == "sequence":
            text = _block("[]", [_line(values) for values in value], indent="  ")
        elif key == "start":
            text = _document(value).replace("\n", "\n  ")
        else:
            text = _line(value)
        members.append(f'"{key}": {text}')
    return _block("{}", members, indent="")


def network_schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | msgspec.json.schema(Network)


class _NeuronOutline(msgspec.Struct):
    weights: dict[str, msgspec.Raw] = {}
    delayed: dict[str, msgspec.Raw] = {}


class _Outline(msgspec.Struct):
    inputs: list[msgspec.Raw]
    neurons: list[_NeuronOutline]


def _count_before_parsing(data: bytes, limits: Limits) -> None:
    """Refuses a huge network without making an object of each of its numbers."""
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):  # parse_json says why
        outline = msgspec.json.decode(data, type=_Outline)
        wires = (each for neuron in outline.neurons for each in (neuron.weights, neuron.delayed))
        weights = (raw for each in wires for raw in each.values())
        limits.check_counts(
            wires=sum(bytes(raw).count(b",") + 1 for raw in weights),
            neurons=len(outline.neurons),
            inputs=len(outline.inputs),
        )


def _item(item: dict[str, Any]) -> str:
    members = _members(item)
    line = "{" + ", ".join(members) + "}"
    return line if len(line) <= LINE_WIDTH else _block("{}", members, indent="    ")


def _block(brackets: str, lines: list[str], indent: str) -> str:
    body = ",\n".join(f"{indent}  {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def _members(item: dict[str, Any]) -> list[str]:
    return [f"{_line(key)}: {_line(value)}" for key, value in item.items()]


def _line(value: Any) -> str:
    if isinstance(value, float):
        text = repr(value)
        return text if text == "-0.0" else text.removesuffix(".0")  # -0 would be read as 0
    if isinstance(value, list):
        return "[" + ", ".join(map(_line, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(_members(value)) + "}"
    return json.dumps(value, ensure_ascii=False)
