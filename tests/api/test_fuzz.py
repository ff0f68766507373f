"""Whatever arrives as a file or a link is read or refused with a reason. Seeded."""

import base64
import copy
import json
import random
import zlib

import pytest

from networks import every_field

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
        holder = rng.choice(list(containers(document))[:40])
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
