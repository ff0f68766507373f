import io
import json

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner

from networks import network, neuron
from neuronpad import NeuronpadError
from neuronpad.cli import main
from neuronpad.data.reader import read_table
from neuronpad.engine.limits import DEFAULT_LIMITS

CLEAN = "size,price,kind\n-1.5,1200,größe\n0.25,30,small\n2,4500.5,größe\n"
WANTED = {"size": [-1.5, 0.25, 2], "price": [1200, 30, 4500.5], "kind": ["größe", "small", "größe"]}


def read(data):
    return read_table(data if isinstance(data, bytes) else data.encode(), DEFAULT_LIMITS)


def contents(table):
    return {
        column.name: [
            column.categories[int(v)].lower() if column.categories else v
            for v in column.values.tolist()
        ]
        for column in table.columns
    }


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows": CLEAN.encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "German": "sep=;\nsize;price;kind\n-1,5;1.200;größe\n0,25;30;small\n2;4.500,5;größe\n",
    "dressed up": 'size, price, kind\n−1.5,"$1,200", Größe \n25%,$30,small\n2,"$4,500.50",größe',
    "a title and notes": f"My data,,\n,,\n{CLEAN}\n,,\nTotal,5730.5,\nSource: me,,\n",
    "units": CLEAN.replace("kind\n", "kind\ncm,(euro),\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "a workbook": workbook(["Title"], [], list(WANTED), *zip(*WANTED.values(), strict=True)),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(name):
    assert contents(read(SAVED_AS[name])) == WANTED


def test_what_is_passed_over_is_told():
    assert read(SAVED_AS["a title and notes"]).notes == [
        "Passed over the title above row 3.",
        'Passed over row 9 under the table: "Total".',
        'Passed over row 10 under the table: "Source: me".',
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a,b\n1,2\n\n3,\n5,6", 'Row 4, column "b" is empty.'),
        ("a,b\n1,2\n3,N/A\n5,6", 'Row 3, column "b" is "N/A", which is no value.'),
        ("a,b\n1,2\n3,inf\n5,6", 'Row 3, column "b" is "inf", which is not a number.'),
        ("oops,2\n3,4\n5,6\n7,8", 'Row 1, column "column 1" is "oops", which is not a number.'),
        ("a;b\n1,200;2\n3;4", 'Row 2, column "a" is "1,200", which could be 1200 or 1.200'),
    ],
)
def test_a_bad_cell_is_reported_by_row_and_column(text, fault):
    table = read(text)
    assert table.describe_faults(table.columns).startswith(fault)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "nothing in the file"),
        ("a,b\n", "no rows"),
        ("a,b\n1,2\n1,2,3\n4,5", "Row 3 has 3 cells"),
        (b"PK\x03\x04x", "not a workbook"),
        ("a\n" + "1\n" * 100_001, "100,000 rows"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused(data, words):
    with pytest.raises(NeuronpadError, match=words):
        read(data)


@pytest.fixture
def run(tmp_path):
    def run_on(document, text):
        (tmp_path / "n.json").write_text(json.dumps(document))
        (tmp_path / "d.csv").write_text(text)
        result = CliRunner().invoke(
            main, ["run", str(tmp_path / "n.json"), "--data", str(tmp_path / "d.csv"), "--json"]
        )
        return (
            result.stderr
            if result.exit_code
            else np.ravel(json.loads(result.stdout)["rows"]).tolist()
        )

    return run_on


def test_columns_match_inputs_by_name_or_else_in_order(run):
    document = network(
        [{"id": "a"}, {"id": "b", "label": "Width"}], neuron("y", "linear", {"a": 10, "b": 1})
    )
    assert run(document, "WIDTH,other,a\n1,9,2") == [21]
    assert run(document, "p,q\n1,2") == run(document, "1,2") == [12]
    assert 'but not "Width"' in run(document, "a,q\n1,2")
    assert "has 3 columns" in run(document, "1,2,3")


def test_blocks_and_categories_take_their_columns(run):
    inputs = [
        {"id": "p", "shape": [2], "column": "p1"},
        *({"id": c, "column": "c", "equals": c} for c in ("red", "blue")),
    ]
    document = network(inputs, neuron("y", "linear", {"p": [1, 10], "red": 100, "blue": 200}))
    assert run(document, "c,p1,p2\nBlue,1,2\nred,3,4") == [221, 143]
    assert 'Row 2, column "c" is "green"' in run(document, "c,p1,p2\ngreen,1,2")
