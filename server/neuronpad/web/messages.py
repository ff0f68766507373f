"""Reading requests that carry a network, and writing replies."""

import hashlib
from typing import Any, TypeVar

import msgspec
from flask import Response, abort, request
from werkzeug.exceptions import Conflict

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import LimitError
from neuronpad.engine.network import Network
from neuronpad.formats.network_file import network_from_json
from neuronpad.formats.strict_json import convert, parse_json
from neuronpad.service.changes import apply_changes
from neuronpad.storage.networks import encode
from neuronpad.web.cache import Known
from neuronpad.web.errors import is_quiet
from neuronpad.web.site import site, visitor

T = TypeVar("T")

# From this many wires on, a network is worth naming by its hash.
LARGE_WIRES = 2_000


class WithNetwork(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A whole network; or, with the hash of a `base`, the changes to that."""

    network: Any
    base: str | None = None


def read_body(type_: type[T]) -> T:
    return convert(parse_json(request.get_data(cache=False), visitor().limits), type_)


def reply(body: Any) -> Response:
    return Response(msgspec.json.encode(body), mimetype="application/json")


def network_of(body: WithNetwork, *, computing: bool = True) -> Known:
    limits = visitor().limits
    if body.base is None:
        return remember(network_from_json(body.network, limits))

    base = site().cache.get(body.base) or _recall(body.base)
    if computing:
        base.compiled  # noqa: B018 (compiled once, it serves every change to it)
    # Input values travel apart from the changes, so drawing or sliding compiles nothing anew.
    key = hashlib.sha256(body.base.encode() + msgspec.json.encode(body.network)).hexdigest()
    if known := site().cache.get(key):
        return known
    network = apply_changes(base.network, body.network, limits)
    return site().cache.put(key, Known(network, like=base), _size(network))


def check_rows(compiled: CompiledNetwork, count: int, cost: int = 1) -> None:
    """`cost` is how many times more than its bare outputs a row takes to answer."""
    most = visitor().limits.signals // cost // (compiled.slot_count + 1)
    if count > most:
        raise LimitError(f"The limit for this network is {most:,} rows or cases in one request.")


def remember(network: Network, hash_: str | None = None, like: Known | None = None) -> Known:
    """Gives a large network a hash, by which later requests can name it."""
    if network.wire_count < LARGE_WIRES:
        return Known(network)
    hash_ = hash_ or encode(network)[1]
    return site().cache.put(hash_, Known(network, hash_, like), _size(network))


def offered(known: Known) -> dict[str, Any]:
    """A network as replies carry it."""
    return {"network": known.network, "base": known.hash}


def _recall(hash_: str) -> Known:
    stored = visitor().networks.read_by_hash(hash_)
    if stored is None:
        if is_quiet():
            abort(Response(status=204))
        raise Conflict("This server does not have that base. Send the whole network.")
    return remember(stored.network(), hash_)


def _size(network: Network) -> int:
    """In wires, or what weighs as much. Text and cases come at most once in a request."""
    cases = sum(len(case.inputs or {}) + 1 for case in network.cases or [])
    return network.wire_count + 10 * len(network.nodes) + cases + (request.content_length or 0) // 8
