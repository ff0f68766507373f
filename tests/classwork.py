"""A teacher's worksheet, and the files that a class hands in for it."""

import base64
import io
import json
import zipfile

from networks import network, neuron

ROWS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def gate(name, threshold, targets, **fields):
    """With weights of 1, a threshold of 2 makes AND, and one of 1 makes OR."""
    cases = [
        {"name": f"{a} {name} {b}", "inputs": {"a": a, "b": b}, "expect": {"y": target}}
        for (a, b), target in zip(ROWS, targets, strict=True)
    ]
    output = neuron("y", "step", {"a": 1, "b": 1}, threshold=threshold)
    return network("a b", output, task=f"Make {name}.", cases=cases, **fields)


def teachers_deck():
    """Worth 2 + 1 + 0.5. The sum is 2 × 0.5 − 1 × 3 = −2, and its sigmoid is 0.1192."""
    both, either = gate("and", 3, [0, 0, 0, 1], budget=1), gate("or", 3, [0, 1, 1, 1])
    both["cases"][2]["hidden"] = True
    inputs = [{"id": "a", "value": 0.5}, {"id": "b", "value": 3}]
    asked = network(inputs, neuron("y", "sigmoid", {"a": 2, "b": -1}))
    questions = [{"neuron": "y", "ask": "sum"}, {"neuron": "y", "ask": "output"}]
    pages = [
        {"id": "welcome", "text": "Not marked."},
        {"id": "and", "title": "AND", "points": 2, "network": both},
        {"id": "or", "title": "OR", "network": either},
        {"id": "sum", "title": "By hand", "points": 0.5, "network": asked, "questions": questions},
    ]
    return {"format": "neuronpad-deck", "version": 1, "name": "Week 1", "pages": pages}


def work(name=None, id_=None, *, both=2, either=1, answers=(-2, 0.12)):
    """All right, unless other thresholds or answers are given."""
    deck = teachers_deck()
    _, first, second, third = deck["pages"]
    del first["network"]["cases"][2]
    first["network"]["neurons"][0]["threshold"] = both
    second["network"]["neurons"][0]["threshold"] = either
    third["answers"] = list(answers)
    student = {key: value for key, value in (("name", name), ("id", id_)) if value}
    return deck | ({"student": student} if student else {})


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def in_base64(content):
    return base64.b64encode(as_bytes(content)).decode()
