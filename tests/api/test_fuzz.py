"""Whatever arrives as a file or a link is read or refused with a reason. Seeded."""

import base64
import copy
import json
import random
import zlib

import pytest

from networks import every_field, network, neuron

ROUNDS = 400

ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 1e308, -1e308, 10**400, float("nan"), float("inf")),
    *("", "10", "__proto__", "softmax", "\ud800", "\x00", "` - at `$.neurons[9]"),
    *([], {}, [[]], [1, 2], ["10"], [{}], {"10": []}, {"\ud800": 1}, {"id": "new"}),
    json.loads("[" * 200 + "]" * 200),
]


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


def mutated(document, rng):
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 2)):
        holder = rng.choice(list(containers(document))[:40] or [[None]])
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        odd = copy.deepcopy(rng.choice(ODD_VALUES))
        if (roll := rng.random()) < 0.2:
            del holder[key]
        elif roll < 0.35 and isinstance(holder, dict) and isinstance(odd, str):
            holder[odd] = holder.pop(key)
        else:
            holder[key] = odd
    return json.dumps(document).encode()


def scrambled(data, rng):
    start = rng.randrange(len(data))
    return data[:start] + rng.randbytes(rng.randint(0, 3)) + data[start + rng.choice([0, 1, 999]) :]


def was_read(reply):
    assert reply.status_code in (200, 400, 404, 413), reply.text
    assert reply.status_code == 200 or len(reply.json["error"]) > 15
    return reply.status_code == 200


@pytest.mark.parametrize("seed", range(2))
def test_files(client, seed):
    rng = random.Random(seed)
    clean = json.dumps(every_field()).encode()
    outcomes = []
    for number in range(1000):
        data = mutated(every_field(), rng) if number % 3 else scrambled(clean, rng)
        reply = client.post("/api/read", data=data)
        outcomes.append(was_read(reply))
        if outcomes[-1]:
            document = reply.json["network"]
            assert client.post("/api/read", json=document).json["network"] == document
            was_read(client.post("/api/forward", json={"network": document, "trace": True}))
    assert 50 < sum(outcomes) < 950


@pytest.mark.parametrize("seed", range(2))
def test_links(client, seed):
    rng = random.Random(seed)
    view = {
        "playhead": {"key": "inputs", "index": 0, "progress": 1},
        "selected": ["10"],
        "area": [0, 0, 1, 1],
    }
    envelope = {"link": 1, "view": view, "network": every_field()}
    clean = client.post("/api/links", json={"network": every_field(), "view": view}).json[
        "fragment"
    ]
    outcomes = []
    for number in range(1000):
        if number % 3:
            fragment = (
                "n=" + base64.urlsafe_b64encode(zlib.compress(mutated(envelope, rng))).decode()
            )
        else:
            fragment = scrambled(rng.choice([clean, "s=" + "0" * 32]).encode(), rng).decode(
                "latin-1"
            )
        outcomes.append(was_read(client.post("/api/links/read", json={"fragment": fragment})))
    assert 30 < sum(outcomes) < 950


def test_a_link_survives_mail_but_not_being_cut(client):
    fragment = client.post("/api/links", json={"network": every_field()}).json["fragment"]
    wrapped = f"n%3D{fragment[2:60]}%20\r\n{fragment[60:]})."
    assert (
        client.post("/api/links/read", json={"fragment": wrapped}).json["network"] == every_field()
    )
    assert (
        "cut short"
        in client.post("/api/links/read", json={"fragment": fragment[:-9]}).json["error"]
    )


SMALL = network(
    [{"id": "a", "column": "p"}, {"id": "b", "column": "q"}],
    neuron("h", "tanh", {"a": 1, "b": -1}),
    neuron("y", "sigmoid", {"h": 2}, bias=0),
    cases=[{"inputs": {"a": 1}, "expect": {"y": 1}}, {"expect": {"y": 0}}],
)
TABLE = b"p;q;kind\n1,5;2;yes\n3;4;no\n5;6;yes\n"
DATA = {"source": "table", "file": base64.b64encode(TABLE).decode(), "target": "kind", "test": 0.3}
TURN = {"settings": {"rate": 0.1, "batch": 2}, "progress": {"epoch": 0, "position": 1}, "epochs": 1}
REQUESTS = {
    "probe": {"rows": [[1, 2]], "ids": ["h"], "network": SMALL},
    "maps": {
        "row": [1, 2],
        "axes": [["a", 0, 1], ["b", 0, 1]],
        "pictures": [{"size": 3, "ids": ["y"]}],
        "network": SMALL,
    },
    "nudge": {
        "row": [1, 2],
        "output": "y",
        "changes": [{"neuron": "h", "source": "a", "by": 1}],
        "network": SMALL,
    },
    "unroll": {"rows": [[1, 2], [3, 4]], "network": SMALL},
    "cases": {"network": SMALL},
    "mark": {"file": base64.b64encode(json.dumps(SMALL).encode()).decode(), "network": SMALL},
    "export": {"format": "onnx", "network": SMALL},
    "page": {"network": SMALL},
    "train": {"data": DATA, **TURN, "network": SMALL},
    "train/example": {
        "data": {"source": "own", "rows": [[1, 2, 0], [3, 4, 1]]},
        **TURN,
        "network": SMALL,
    },
    "train/points": {"data": {"source": "cases"}, "network": SMALL},
    "train/scaling": {"data": DATA, "network": SMALL},
    "train/design": {"data": DATA, "hidden": [2]},
    "train/validate": {
        "data": {"source": "blobs", "size": 30},
        "search": {"losses": [0.5], "weights": "", "progress": {"epoch": 1}},
        "seconds": 0.0001,
        "network": {**SMALL, "splits": {"blobs": {"seed": 1, "test": 0.2, "cuts": {"0": 0.2}}}},
    },
    "tables/preview": {"data": DATA},
    "tables/predict": {"data": DATA, "network": SMALL},
}


@pytest.mark.parametrize("path", REQUESTS)
def test_other_requests(client, path):
    rng = random.Random(path)
    assert was_read(client.post(f"/api/{path}", json=REQUESTS[path]))
    for _ in range(ROUNDS):
        was_read(client.post(f"/api/{path}", data=mutated(REQUESTS[path], rng)))


def test_tables(client):
    rng = random.Random(0)
    pieces = [*b';,\t\n"', *b"0159.-e% a#", 0xE9, 0]
    outcomes = []
    for _ in range(ROUNDS):
        data = bytearray(TABLE[: rng.randint(1, 60)])
        for _ in range(rng.randint(1, 6)):
            data[rng.randrange(len(data))] = rng.choice(pieces)
        body = {"data": {"source": "table", "file": base64.b64encode(data).decode()}}
        outcomes.append(was_read(client.post("/api/tables/preview", json=body)))
        was_read(client.post("/api/train/design", json=body))
    assert 0 < sum(outcomes) < len(outcomes)
