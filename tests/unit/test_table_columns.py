"""What a column holds, and whether it is an input."""

import random

import pytest

from neuronpad.data.roles import default_target, left_out_columns
from table_files import cells, contents, csv_of, read, workbook


def column_of(texts):
    return read(csv_of(it=texts, other=[7] * len(texts)), header_rows=1).columns[0]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["$2,150", "$990"], [2150, 990]),
        (["1,200", "3.5"], [1200, 3.5]),
        (["1,200", "3,5"], [1.2, 3.5]),
        (["163 cm", "170cm", "158"], [163, 170, 158]),
        (["1 year", "12 years"], [1, 12]),
        (["21.5 °C", "-3 °C"], [21.5, -3]),
        (["163 cm", "170 cm", "1.6 m"], [163, 170, None]),
        (["163", "170", "1.6 m"], [163, 170, None]),
        (["2k", "1.5k", "900"], [2, 1.5, None]),
        (["1", "-", "NA", "2", "#DIV/0!"], [1, None, None, 2, None]),
        (["1", "2", "tow", "2", "1"], [1, 2, None, 2, 1]),
        (["f", "m", "NA"], ["f", "m", None]),
        (["YES", "NO", "NA"], ["YES", "NO", None]),
        (["red", "-", "blue"], ["red", None, "blue"]),
        (["Yes", "yes ", "Yes", "NO", "no", "no"], ["Yes"] * 3 + ["no"] * 3),
        (["M", "M", "m", "F"], ["M", "M", "M", "F"]),
        (["New  York", "New York", "New York."], ["New  York"] * 3),
    ],
)
def test_values(texts, expected):
    assert cells(column_of(texts)) == expected


@pytest.mark.parametrize(
    "texts",
    [
        ["0", "1", "1", "2", "4+"],
        ["1", "2", "none", "1", "2", "none"],
        ["+", "-", "+"],
        ["NA", "EU", "SA"],
        ["Na", "K", "Ca"],
        ["1st", "2nd", "3rd"],
        ["1_2", "2_1"],
        ["BB", "Bb", "bb"],
        ["AAA", "Aaa", "Baa"],
        ["hid", "hId", "hEd", "hAd", "hYd", "had", "hOd", "hod", "hUd", "hud", "hed"],
    ],
)
def test_categories_that_stay_as_they_are(texts):
    assert cells(column_of(texts)) == texts


def test_merged_spellings_and_units_are_told():
    assert column_of(["Oak", "oak", "Oak"]).notes == ['In "it", read "oak" as "Oak".']
    assert column_of(["3 kg", "4 kg"]).notes == ['Read "it" as numbers, in kg.']


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a,b\n1,2\n\n3,\n5,6", 'Row 4, column "b" is empty.'),
        ("a,b\n1,2\n3,N/A\n5,6", 'Row 3, column "b" is "N/A", which is no value.'),
        ("a,b\n1,2\n3,inf\n5,6", 'Row 3, column "b" is "inf", which is not a number.'),
        ("oops,2\n3,4\n5,6\n7,8", 'Row 1, column "column 1" is "oops", which is not a number.'),
    ],
)
def test_a_bad_cell_is_reported_by_row_and_column(text, fault):
    table = read(text)
    assert table.describe_faults(table.columns) == fault


@pytest.mark.parametrize(
    ("file", "cell"),
    [
        ("a;b\n3;2\n1,200;4", "1,200"),
        ("a;b\n3;2\n1.200;4", "1.200"),
        (workbook(Data=[["a", "b"], [3.5, 2.5], ["1,200", 4]]), "1,200"),
    ],
    ids=range(3),
)
def test_a_number_that_could_be_either_is_ambiguous(file, cell):
    assert read(file).columns[0].ambiguous == (1, cell)


def test_a_decimal_comma_far_down_settles_the_whole_file():
    table = read("a;b\n" + "1.200;1\n" * 30_000 + "5;0,5")
    assert (contents(table)["a"][0], table.reading.decimal) == (1200, ",")


def shuffled(values):
    return random.Random(0).sample(list(values), len(values))


def reason(name, values, first=True):
    rest = {"u": [0.5] * len(values), "v": [1.5] * len(values)}
    table = read(csv_of(**({name: values, **rest} if first else {**rest, name: values})))
    return left_out_columns(table.columns, table).get(name)


PEOPLE = ["Ada Moss", "Ben Hart", "Cy Dunn", "Di Lowe", "Ed Penn", "Flo Reed"]
LEFT_OUT = {
    "a counter": (range(1, 41), "only counts rows"),
    "a counter with a repeat": ([*range(30), 29], "only counts rows"),
    "a shuffled counter": (shuffled(range(1, 41)), "only counts rows"),
    "a filtered counter": ([n for n in range(60) if n % 5], "only counts rows"),
    "a counter's second half": (range(892, 1010), "only counts rows"),
    "serial numbers": (shuffled(range(15_600_001, 15_700_000, 3011)), "only names rows"),
    "codes, most all digits": (
        [f"T{n}" if n % 4 else n * 37 for n in range(60)],
        "only names rows",
    ),
    "names with a repeat": ([*"ABCDEFG", "A"], "only names rows"),
    "names that recur": (PEOPLE * 9, "holds names"),
    "names as registers write them": (
        ["LI, Anna", "Ben McLeod", "Ida van Dijk", "Jo O'Neil", "Max de la Cruz"] * 9,
        "holds names",
    ),
    "names with titles": (["Mr Li", "Mrs Li", "Dr. Berg"] * 9, "holds names"),
    "Unix times": (range(1_700_000_000, 1_700_100_000, 3600), "holds dates"),
    "addresses": (["a@example.org", "b@example.org"] * 9, "holds names"),
    "ISO dates": (["2024-05-01", "2024-05-02"] * 9, "holds dates"),
    "European dates": (["1.5.2024", "2.5.2024"] * 9, "holds dates"),
    "written dates": (["1 May", "2 May"] * 9, "holds dates"),
    "compact dates": ([20240501, 20240502] * 9, "holds dates"),
    "remarks": (["late"] + [""] * 9, "is mostly empty"),
}
KEPT = {
    "years": range(1950, 2021),
    "sorted heights": range(58, 73),
    "distinct prices": shuffled(range(100_003, 900_000, 20_011)),
    "sorted counts": [n * n for n in range(30)],
    "groups": ["Group A", "Group B", "Group C", "Group D", "Group E"] * 4,
    "titles": ["Mr", "Mrs", "Dr"] * 4,
    "months": ["Jan", "Feb", "Mar"] * 4,
}


@pytest.mark.parametrize("kind", LEFT_OUT)
def test_what_only_tells_rows_apart_is_left_out_whatever_its_heading(kind):
    values, expected = LEFT_OUT[kind]
    assert reason("Spalte", values) == expected


@pytest.mark.parametrize("kind", KEPT)
def test_measurements_are_kept(kind):
    assert reason("Spalte", KEPT[kind]) is None


def test_a_heading_or_a_place_settles_what_the_values_leave_open():
    assert reason("age", range(90)) is None
    assert reason("patient_id", [n // 3 for n in range(90)]) == "only names rows"
    assert reason("wealth", shuffled(range(1, 41)), first=False) is None


@pytest.mark.parametrize(
    "heading", ["Player", "Child's name", "What is your name?", "Name of pupil", "owner_first_name"]
)
def test_first_names_that_recur_are_known_by_their_heading(heading):
    assert reason(heading, ["Anna", "Ben", "Chloe"] * 9) == "holds names"
    assert reason("Species name", ["Adelie", "Gentoo", "Chinstrap"] * 9) is None


def test_a_spreadsheets_days_are_known_by_their_heading():
    days = [45_000 + n // 3 for n in range(30)]
    assert (reason("Start date", days), reason("Sales to date", days)) == ("holds dates", None)


def test_names_are_not_the_default_target():
    assert default_target(read(csv_of(u=[1, 5] * 3, mark=[2, 3] * 3, who=PEOPLE))).name == "mark"
