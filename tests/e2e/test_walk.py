"""A short random walk with the real pointer and keyboard. tests/js/walk.test.js takes long ones."""

import json
import os
import random

import pytest
from playwright.sync_api import expect

from networks import network, neuron
from servers import free_port, request

SECRET = 73.171875
START = network(
    [{"id": "age", "value": SECRET}, {"id": "dose", "value": 2}],
    neuron("a", "sigmoid", {"age": 0.1, "dose": 1}),
    neuron("b", "sigmoid", {"age": -0.1, "dose": 2}),
    neuron("c", "sigmoid", {"a": 1, "b": 1}),
    neuron("y", "sigmoid", {"a": 3, "c": -1}),
    name="Patients",
    data={"source": "own", "rows": [[SECRET, 2, 1], [20, 1, 0]]},
)
FIRST, *LAST = map(int, os.environ.get("WALK_SEEDS", "1").split("-"))


def facts_of(document):
    facts = {("name",): document["name"]}
    for node in document["inputs"] + document["neurons"]:
        facts["label", node["id"]] = node.get("label")
        for source, weight in node.get("weights", {}).items():
            facts["weight", source, node["id"]] = weight
    return facts


class Walk:
    """Each edit gives the facts that should hold after it."""

    def __init__(self, seed, start_server, visit):
        self.random = random.Random(seed)
        self.port = free_port()
        self.start_server, self.visit = start_server, visit
        self.server = start_server("--port", self.port)
        self.away = False
        self.editor = visit(self.server.url)
        # The page asks before it is left with an edit unsaved.
        self.editor.page.context.on("dialog", lambda dialog: dialog.accept())
        self.editor.open_file(START)
        self.facts = facts_of(START)

    def some(self, kind):
        return self.random.choice([key[1:] for key in self.facts if key[0] == kind])

    def find(self, id_):
        self.editor.press("/")
        self.editor.type(id_)

    def type_weight(self):
        wire, weight = self.some("weight"), self.random.randint(11, 99) / 10
        self.editor.press("f")
        self.editor.type_weight(*wire, weight)
        return self.facts | {("weight", *wire): weight}

    def rename_found(self):
        [id_], label = self.some("label"), f"N{self.random.randint(10, 99)}"
        self.find(id_)
        self.editor.press("F2")
        self.editor.type(label)
        return self.facts | {("label", id_): label}

    def delete_found(self):
        clicked, found = self.random.sample(["a", "b", "c"], 2)
        self.editor.press("f")
        self.editor.node(clicked).click()
        self.find(found)
        self.editor.press("Delete")
        return {key: value for key, value in self.facts.items() if found not in key[1:]}

    def edit(self, make, keep):
        before = self.shown()
        expected = make()
        assert facts_of(self.shown()) == expected
        if keep:
            self.facts = expected
        else:
            self.editor.button("Undo").click()
            after = self.shown()
            assert (facts_of(after), after["neurons"]) == (self.facts, before["neurons"])

    def shown(self):
        """The download needs no server, and is also something that is shared."""
        document = self.editor.saved()
        assert str(SECRET) not in json.dumps(document)
        self.editor.button("Dismiss").click()
        return document

    def change_dose(self):
        self.find("dose")
        self.editor.set_field("Value", self.random.randint(3, 99))
        self.editor.press("Escape")

    def come_back(self):
        if self.away:
            self.server, self.away = self.start_server("--port", self.port), False

    def go_away(self):
        self.server.kill()
        self.away = True
        self.edit(self.type_weight, keep=True)

    def reload(self):
        self.come_back()
        self.editor.page.reload()
        self.editor.settle()

    def new_tab(self):
        self.come_back()
        self.editor.expect_saved()
        first, self.editor = self.editor, self.visit(self.server.url, self.editor.page.context)
        self.edit(self.rename_found, keep=True)
        expect(first.save_status).to_have_text("Changed elsewhere")
        first.page.close()

    def check(self):
        assert facts_of(self.shown()) == self.facts
        if self.away:
            expect(self.editor.save_status).to_have_text("Not saved")
            return
        self.editor.expect_saved()
        stored = request(self.server.url + "api/start")[1]["network"]
        assert (facts_of(stored), stored["data"]) == (self.facts, START["data"])


@pytest.mark.parametrize("seed", range(FIRST, max([FIRST, *LAST]) + 1))
def test_a_walk(seed, start_server, visit):
    walk = Walk(seed, start_server, visit)
    steps = [
        lambda: walk.edit(walk.type_weight, keep=False),
        lambda: walk.edit(walk.delete_found, keep=False),
        walk.change_dose,
        walk.go_away,
        walk.reload,
        walk.new_tab,
    ]
    walk.random.shuffle(steps)
    for step in [*steps, walk.come_back]:
        step()
        walk.check()

    fragment = walk.editor.share_link().split("#")[1]
    shared = request(walk.server.url + "api/links/read", {"fragment": fragment})[1]
    assert str(SECRET) not in json.dumps(shared)
