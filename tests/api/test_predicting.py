"""New rows come back as they were written, with predictions."""

import base64
import csv
import io
import math

import openpyxl
import pytest

from networks import network, neuron

INPUTS = [
    {"id": "size", "column": "size", "offset": 10, "scale": 0.5},
    *({"id": name, "column": "colour", "equals": name} for name in ("red", "blue")),
]
# price = 3 × (size − 10) × 0.5 + 100 if red
PRICE = network(INPUTS, neuron("y", "linear", {"size": 3, "red": 100}, label="price"))
KIND = network(
    INPUTS,
    neuron("p", "softmax", {"red": math.log(3)}, label="=warm"),
    neuron("q", "softmax", {"blue": math.log(9)}, label="cool"),
)


def predicted(client, document, file):
    file = file if isinstance(file, bytes) else file.encode()
    data = {"source": "table", "file": base64.b64encode(file).decode()}
    return client.post("/api/tables/predict", json={"network": document, "data": data}).json


def cells(reply, separator=","):
    return list(csv.reader(io.StringIO(reply["csv"]), delimiter=separator))


def test_other_columns_stay_and_a_row_with_a_gap_gets_no_prediction(client):
    reply = predicted(client, PRICE, "id,colour,size\n007,red,12\n=1+1,blue,-2\n009,red,\n")
    assert cells(reply) == [
        ["id", "colour", "size", "predicted price"],
        ["007", "red", "12", "103"],
        ["'=1+1", "blue", "-2", "-18"],
        ["009", "red", "", ""],
    ]
    assert (reply["predicted"], reply["incomplete"]) == (2, 1)
    assert reply["notes"] == ['Row 4, column "size" is empty.']


def test_semicolons_come_back_with_decimal_commas(client):
    reply = predicted(client, PRICE, "New rows\n\nsize;colour\n10,5;red\n-1,5;blue\n9;blue")
    assert cells(reply, ";") == [
        ["size", "colour", "predicted price"],
        ["10,5", "red", "100,75"],
        ["-1,5", "blue", "-17,25"],
        ["9", "blue", "-1,5"],
    ]


def test_classes_get_the_likeliest_and_their_shares(client):
    assert cells(predicted(client, KIND, "size,colour\n1,red\n2,blue")) == [
        ["size", "colour", "predicted class", "share of =warm", "share of cool"],
        ["1", "red", "'=warm", "0.75", "0.25"],
        ["2", "blue", "cool", "0.1", "0.9"],
    ]


def test_a_workbook_and_a_header_that_is_one_short(client):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["size", "colour"], [10.1, "red"], [12, "blue"]):
        book.active.append(row)
    book.save(file)
    assert cells(predicted(client, PRICE, file.getvalue()))[1] == ["10.1", "red", "100.15"]
    from_r = cells(predicted(client, PRICE, "size,colour\n1,10,red\n2,12,blue\n3,14,red"))
    assert from_r[:2] == [["", "size", "colour", "predicted price"], ["1", "10", "red", "100"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size,colour\n1,red\n2,green", 'Row 3, column "colour" is "green"'),
        ("size,shade\n1,red", '"colour"'),
    ],
)
def test_rows_that_do_not_fit_are_refused_by_cause(client, text, words):
    assert words in predicted(client, PRICE, text)["error"]
