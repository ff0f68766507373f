import json
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from networks import deck, every_field, layered, network, neuron
from neuronpad import NeuronpadError, load
from neuronpad.cli import main
from neuronpad.engine.errors import LimitError
from neuronpad.engine.limits import CLASS_LIMITS, DEFAULT_LIMITS
from neuronpad.formats.deck_file import deck_schema, read_document, write_document
from neuronpad.loading import example_decks, open_any_example

DOCS = Path(__file__).parents[2] / "docs"
HALF = network([{"id": "x", "value": 3}], neuron("y", "linear", {"x": 0.5}))
SUM = {"neuron": "y", "ask": "sum"}


def read(document, limits=DEFAULT_LIMITS):
    return read_document(json.dumps(document).encode(), limits)


def second(**fields):
    return deck({"id": "first"}, {"id": "b", **fields})


def test_a_deck_is_written_as_it_was_read():
    document = second(network=every_field(), text="two\nlines", points=0, hide=[])
    assert json.loads(write_document(read(document))) == document


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_as_windows_saves_it(encoding):
    document = second(title="Größe")
    text = json.dumps({**document, "version": 1.0}, indent=1, ensure_ascii=False)
    assert read_document(text.replace("\n", "\r\n").encode(encoding)) == read(document)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (deck(), "at least one page"),
        (deck({"id": "a"}, version=2), "The deck has version 2"),
        (deck({"id": "a"}, nmae=""), 'The deck has an unknown field "nmae". Did you mean "name"?'),
        (deck({"id": "a"}, student={"id": 7}), '"student", "id" must be text in quotes, not 7'),
        (deck({"id": "a"}, format="neuronpad"), 'needs "format": "neuronpad-deck"'),
        (deck({"id": "a"}, {"id": "a"}), 'Two pages have the id "a"'),
        (deck({"id": "a"}, {}), 'Page 2: It needs the field "id"'),
        (deck("a"), "Page 1: It must be an object"),
        (second(titel=""), 'Page 2 ("b"): It has an unknown field "titel". Did you mean "title"?'),
        (second(points=-1), 'Page 2 ("b"): "points" must be a number >= 0'),
        (second(view={"tol": "map"}), 'Did you mean "tool"?'),
        (second(hide=["all"]), '"hide", item 1 cannot be "all"'),
        (second(network=None), 'Page 2 ("b"): This is not a Neuronpad network'),
        (second(network=second()), 'Page 2 ("b"): This is a deck of pages'),
        (
            second(network=network("", neuron("y", "step", {"q": 1}))),
            '("b"): Neuron "y" has a wire',
        ),
        (
            second(network=network("", neuron("y", "step", {}, bias=""))),
            '("b"): Neuron "y", "bias"',
        ),
        (second(questions=[SUM]), 'so it needs a "network"'),
        (second(network=HALF, questions=[{**SUM, "neuron": "x"}]), 'Question 1 asks about "x"'),
        (second(network=HALF, questions=[{**SUM, "ask": "z"}]), 'Question 1, "ask" cannot be "z"'),
        (second(network=HALF, questions=[SUM], answers=[1, 2]), 'more "answers" (2) than'),
    ],
)
def test_a_mistake_is_named(document, message):
    with pytest.raises(NeuronpadError, match=re.escape(message)):
        read(document)


def test_the_limits_are_on_all_the_pages_together():
    pages = [{"id": str(number), "network": layered(2, 3)} for number in range(201)]
    assert read(deck(*pages[:200]), replace(DEFAULT_LIMITS, wires=1200)).wire_count == 1200
    with pytest.raises(LimitError, match="The deck has 1,200 wires; the limit is 1,199"):
        read(deck(*pages[:200]), replace(DEFAULT_LIMITS, wires=1199))
    with pytest.raises(LimitError, match="201 pages; the limit is 200"):
        read(deck(*pages))


def test_a_huge_deck_is_refused_before_it_is_parsed(monkeypatch):
    wide = network([{"id": "p", "shape": [9000]}], neuron("y", "step", {"p": [0.5] * 9000}))
    monkeypatch.delattr("neuronpad.formats.deck_file.parse_json")
    with pytest.raises(LimitError, match="The deck has 270,000 wires"):
        read(deck(*({"id": str(n), "network": wide} for n in range(30))), CLASS_LIMITS)


def test_the_published_schema_is_current_and_takes_the_documented_deck():
    schema = json.loads((DOCS / "deck.schema.json").read_text(encoding="utf-8"))
    assert schema == deck_schema()
    text = (DOCS / "deck-file.md").read_text(encoding="utf-8")
    documented = json.loads(text.partition("```json")[2].partition("```")[0])
    jsonschema.validate(documented, schema)
    assert [page.worth for page in read(documented).pages] == [0, 2]


def test_every_shipped_deck_can_be_saved_on_a_class_server():
    for name in example_decks():
        shipped = open_any_example(name)
        assert read_document(write_document(shipped).encode(), CLASS_LIMITS) == shipped


class TestCommands:
    @pytest.fixture(autouse=True)
    def in_a_folder_with_a_deck(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        Path("week #1.json").write_text(json.dumps(second(network=HALF)))

    @pytest.mark.parametrize(
        "arguments", [["run"], ["train", "--output", "out.json"], ["convert", "out.onnx"]]
    )
    def test_one_that_needs_a_network_says_how_to_choose_a_page(self, arguments):
        result = CliRunner().invoke(main, [arguments[0], "week #1.json", *arguments[1:]])
        assert result.exit_code != 0
        assert "is a deck. Choose a page's network, as in week #1.json#b." in result.stderr

    def test_a_page_is_chosen_by_its_id(self):
        assert load("week #1.json#b").predict([[5]]).tolist() == [[2.5]]
        with pytest.raises(NeuronpadError, match='no network on a page "first"'):
            load("week #1.json#first")

    def test_convert_writes_the_deck_or_one_page(self):
        for suffix, expected in (("", second(network=HALF)), ("#b", HALF)):
            CliRunner().invoke(main, ["convert", f"week #1.json{suffix}", "out.json"])
            assert json.loads(Path("out.json").read_text()) == expected
