"""How `train` and `run` read a table."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from networks import network, neuron
from neuronpad.cli import main
from table_files import as_bytes, csv_of, workbook


class Commands:
    def __init__(self, folder):
        self.table, self.network = folder / "rows.csv", folder / "network.json"

    def train(self, file, target, *options):
        """Returns what was said on standard error."""
        fixed = ["--target", target, "--output", self.network, "--epochs", 1]
        return self._invoke(file, "train", *fixed, *options).stderr

    def run(self, file, *options):
        """Returns the outputs, or else the error."""
        result = self._invoke(file, "run", self.network, "--json", *options)
        if result.exit_code:
            return result.stderr
        return np.ravel(json.loads(result.stdout)["rows"]).tolist()

    def use(self, inputs, weights):
        self.network.write_text(json.dumps(network(inputs, neuron("y", "linear", weights))))

    def saved(self):
        return json.loads(self.network.read_text(encoding="utf-8"))

    def labels(self, part):
        return [node["label"] for node in self.saved()[part] if "label" in node]

    def _invoke(self, file, *arguments):
        self.table.write_bytes(as_bytes(file))
        arguments = [*arguments, "--data", self.table]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path)


PUPILS = csv_of(
    Nummer=range(1, 13),
    who=[f"Pupil {letter}" for letter in "ABCDEFGHIJKA"],
    room=[1, 2, 3] * 4,
    height=[f"{150 + n} cm" for n in range(12)],
    passed=["yes", "no", "Yes", "yes"] * 3,
)


def test_train_says_what_it_chose_and_keeps_no_names(commands):
    assert commands.train(PUPILS, "passed").splitlines()[:6] == [
        "Read 12 rows: encoding ascii, separator comma, header in row 1.",
        "Left out the column Nummer, which only counts rows.",
        "Left out the column who, which only names rows.",
        'Read "height" as numbers, in cm.',
        'In "passed", read "Yes" as "yes".',
        'Numbers: "room", "height".',
    ]
    assert "Pupil" not in commands.network.read_text()


def test_each_column_may_be_a_number_a_category_or_ignored(commands):
    commands.train(
        PUPILS, "passed", "--number", "Nummer", "--category", "room", "--ignore", "height"
    )
    assert commands.labels("inputs") == ["Nummer", "room: 1", "room: 2", "room: 3"]
    assert 'no column "rom". Did you mean "room"?' in commands.train(
        PUPILS, "passed", "--ignore", "rom"
    )
    assert "one of --number" in commands.train(
        PUPILS, "passed", "--ignore", "room", "--number", "room"
    )


def test_an_ambiguous_number_is_asked_about_even_when_rows_may_be_skipped(commands):
    file = "rent;rooms\n1,200;3\n950;2\n700;1"
    assert commands.train(file, "rooms", "--skip-incomplete").endswith(
        'Row 2, column "rent" is "1,200", which could be 1200 or 1.2. '
        "Say which with --decimal point or --decimal comma.\n"
    )
    commands.train(file, "rooms", "--decimal", "point")
    assert commands.saved()["inputs"][0]["offset"] == 950
    assert commands.run("rooms;rent\n1;1,100") == commands.run("rent\n1100")


def test_an_ambiguous_column_that_is_not_used_is_no_question(commands):
    commands.use([{"id": "a"}], {"a": 2})
    assert commands.run("a;b\n4;1,200") == [8]


def test_a_refusal_names_the_option_that_mends_it(commands):
    commands.use([{"id": "a"}, {"id": "b"}], {"a": 10, "b": 1})
    assert "--separator" in commands.run("a,b\n1,2\n1,2,3")
    assert commands.run("a:b\n1:2", "--separator", ":") == [12]


def test_the_same_table_is_read_the_same_way_again(commands):
    book = workbook(
        First=[["u", "v"], *([n, n] for n in range(5))],
        Second=[[10, 7, 1.5, "p"], [11, 9, 2.5, "q"], [12, 8, 3.5, "p"]],
    )
    commands.train(book, "column 4", "--sheet", "Second", "--ignore", "column 2")
    assert commands.run(book) == commands.run("10,1.5\n11,2.5\n12,3.5")
    said = commands.train(book, "column 4", commands.network)
    assert said.startswith(
        'Read 3 rows: sheet "Second", no header.\nNumbers: "column 1", "column 3".'
    )


def test_a_chosen_encoding_mends_a_wrong_guess_for_new_rows_but_spoils_no_right_one(commands):
    commands.train("town,ok\nÅs,1\nBø,0\nÅs,1".encode("cp865"), "ok", "--encoding", "cp865")
    assert commands.labels("inputs") == ["town: Bø", "town: Ås"]
    outputs = commands.run("town\nBø".encode("cp865"))
    assert (outputs, len(outputs)) == (commands.run("town\nBø"), 2)


def test_a_network_finds_its_accented_column_in_a_windows_file(commands):
    commands.use([{"id": "a", "column": "Größe"}, {"id": "b"}], {"a": 10, "b": 1})
    assert commands.run("b;Größe\n1;2".encode("cp1252")) == [21]
    assert "--encoding" in commands.train("b;Größe\n1;2".encode("cp1252"), "b")


def test_a_few_new_rows_are_read_as_the_many_were(commands):
    known = {"kids": ["01", "2+"], "test": ["+", "-"], "gene": ["Bb", "bb"]}
    inputs = [
        {"id": one, "column": c, "equals": one} for c, kinds in known.items() for one in kinds
    ]
    commands.use(inputs, {"01": 1, "2+": 2, "+": 10, "-": 20, "Bb": 100, "bb": 200})
    assert commands.run("kids,test,gene\n1,-,bb") == [221]
    assert commands.run("2+,+,Bb") == [112]
    assert '"BB", which is no category' in commands.run("kids,test,gene\n1,-,BB")
    assert 'Row 2, column "gene" is empty' in commands.run("kids,test,gene\n1,-,")


def test_classes_that_differ_in_case_stay_apart(commands):
    file = csv_of(height=[9.5, 7, 5] * 3, gene=["TT", "Tt", "tt"] * 3)
    commands.train(file, "gene")
    assert commands.labels("neurons") == ["TT", "Tt", "tt"]
    assert "Error" not in commands.train(file, "gene", commands.network)


def test_columns_match_inputs_by_name_or_else_in_order(commands):
    commands.use([{"id": "a"}, {"id": "b", "label": "Width"}], {"a": 10, "b": 1})
    assert commands.run("WIDTH,other,a\n1,9,2") == [21]
    assert commands.run("p,q\n1,2") == commands.run("1,2") == [12]
    assert commands.run("1,5,2", "--ignore", "column 2") == [12]
    assert 'but not "Width"' in commands.run("a,q\n1,2")
    assert "has 3 columns" in commands.run("1,2,3")


def test_names_that_differ_in_case_alone_match_exactly(commands):
    commands.use([{"id": "x"}, {"id": "X"}], {"x": 10, "X": 1})
    assert commands.run("X,x\n1,2") == [21]


@pytest.mark.parametrize(
    "header", ["weight_kg,height_cm", "Weight (lb),HeightCm", "weight,Height_in"]
)
def test_a_header_with_units_is_matched(commands, header):
    commands.use([{"id": "height"}, {"id": "weight"}], {"height": 10, "weight": 1})
    assert commands.run(f"{header}\n1,2") == [21]


@pytest.mark.parametrize(
    "names",
    [("body height", "body weight"), ("hieght", "wieght"), ("heights", "weights"), ("hei", "wei")],
)
def test_a_header_that_only_resembles_is_never_fed_in_another_order(commands, names):
    commands.use([{"id": "height"}, {"id": "weight"}], {"height": 10, "weight": 1})
    assert commands.run(",".join(names) + "\n1,2") == [12]
    assert "is not in its place" in commands.run(",".join(names[::-1]) + "\n1,2")


def test_blocks_and_categories_take_their_columns(commands):
    inputs = [
        {"id": "p", "shape": [2], "column": "p1"},
        *({"id": c, "column": "c", "equals": c} for c in ("red", "blue")),
    ]
    commands.use(inputs, {"p": [1, 10], "red": 100, "blue": 200})
    assert commands.run("c,p1,p2\nBlue,1,2\nred,3,4") == [221, 143]
    assert 'Row 2, column "c" is "green"' in commands.run("c,p1,p2\ngreen,1,2")


def test_a_target_that_never_changes_is_trained_on(commands):
    commands.train("u,y\n1,0.5\n4,0.5", "y")
    assert commands.saved()["neurons"][-1]["bias"] == 0.5
