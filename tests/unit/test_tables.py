"""Finding the table in a file."""

import pytest

from neuronpad import NeuronpadError
from neuronpad.data.reader import read_table
from neuronpad.data.sheets import ReadingError
from neuronpad.engine.limits import DEFAULT_LIMITS
from table_files import as_bytes, contents, read, workbook

CLEAN = "size,price,kind\n-1.5,1200,größe\n0.25,30,small\n2,4500.5,größe\n"
EXPECTED = {
    "size": [-1.5, 0.25, 2],
    "price": [1200, 30, 4500.5],
    "kind": ["größe", "small", "größe"],
}
ROWS = [list(EXPECTED), *map(list, zip(*EXPECTED.values(), strict=True))]

SAVED_AS = {
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows": CLEAN.encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "German": "sep=;\nsize;price;kind\n-1,5;1.200;größe\n0,25;30;small\n2;4.500,5;größe\n",
    "dressed up": 'size, price, kind\n−1.5,"$1,200", größe \n25%,$30,small\n2,"$4,500.50",Größe',
    "aligned": 'size  price kind\n-1.5   1200\t"größe"\n0.25     30\t"small"\n 2 4500.5\t"größe"',
    "a title and notes": f"My data,,\n,,\n{CLEAN}\n,,\nTotal,5730.5,\nSource: me,,\n",
    "remarks": "# made by a program\n# in May\n" + CLEAN.replace(",", " "),
    "units": CLEAN.replace("kind\n", "kind\ncm,(euro),\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "two files joined": CLEAN.replace("small\n", "small\nsize,price,kind\n"),
    "a note at the side": CLEAN.replace("small", "small,,check this"),
    "a cover sheet": workbook(Cover=[["By", "me"]], Data=[["Title"], [], *ROWS]),
    "a note by the header": workbook(Data=[[*ROWS[0], None, "Measured in May"], *ROWS[1:]]),
    "a note against the table": workbook(Data=[*ROWS[:3], [*ROWS[3], "odd"], [None] * 3 + [7]]),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(name):
    table = read(SAVED_AS[name])
    assert contents(table) == EXPECTED
    again = read_table(as_bytes(SAVED_AS[name]), DEFAULT_LIMITS, table.reading)
    assert (contents(again), again.reading) == (EXPECTED, table.reading)


@pytest.mark.parametrize(
    ("encoding", "name", "words"),
    [
        ("cp1250", "Zwierzę", ["źrebię", "gęś"]),
        ("cp1251", "Погода", ["солнечно", "дождь"]),
        ("cp932", "天気", ["晴れ", "くもり"]),
        ("utf-8", "ok", ["☑", "☐"]),
        ("utf-8", "jour", ["fête", "é"]),
    ],
)
def test_other_languages(encoding, name, words):
    text = f"n;{name}\n" + "".join(f"7;{word}\n" for word in words * 15)
    assert contents(read(text.encode(encoding)))[name] == words * 15


def test_an_accent_far_down_a_file_is_seen():
    text = "n,word\n" + "1234567,cafeteria\n" * 15_000 + "1,café\n"
    assert read(text).columns[1].categories == ["cafeteria", "café"]


def test_what_is_passed_over_is_told():
    assert read(SAVED_AS["a title and notes"]).notes == [
        "Passed over the title above row 3.",
        'Passed over row 9 under the table: "Total".',
        'Passed over row 10 under the table: "Source: me".',
    ]
    assert read(SAVED_AS["a note at the side"]).notes == [
        'Passed over what is beside the table, such as "check this".'
    ]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ('"u" "v"\n"1" 0.5 3\n"2" 0.7 4', ["column 1", "u", "v"], 2),
        ("u,v\n0.5,3,p\n0.7,4,q", ["u", "v", "column 3"], 2),
        (",sex,fate\n1,man,lost\n2,man,saved", ["column 1", "sex", "fate"], 2),
        ("town,2010,2015\nAsh,1.5,2\nElm,2.5,3", ["town", "2010", "2015"], 2),
        ("town,2010,2011\nAsh,1500,2700\nElm,310,95", ["town", "2010", "2011"], 2),
        ("Ash,1990,1991\nElm,1985,1999", ["column 1", "column 2", "column 3"], 2),
        (
            "Arm,,Leg,\nleft,right,left,right\n1,2,3,4\n5,6,7,8",
            ["Arm left", "Arm right", "Leg left", "Leg right"],
            2,
        ),
        ("Arm,Arm,Sex\nleft,right,\n1,2,f\n5,6,m", ["Arm left", "Arm right", "Sex"], 2),
        (
            "sun,hot,out\nrain,hot,in\nsun,cold,in\nrain,cold,out",
            ["column 1", "column 2", "column 3"],
            4,
        ),
        ("sun,hot\nsun,hot\nrain,cold", ["column 1", "column 2"], 3),
        ("smoker,sex\nsmoker,f\nnever,m\nnever,f", ["smoker", "sex"], 3),
        ("170 cm,f\n180 cm,m\n175 cm,f", ["column 1", "column 2"], 3),
        ("weight\n0,5\n1,25", ["weight"], 2),
        ("a,a,a (2),\n1,2,3,4\n5,6,7,8", ["a", "a (3)", "a (2)", "column 4"], 2),
    ],
)
def test_headers(text, names, rows):
    table = read(text)
    assert ([column.name for column in table.columns], len(table.lines)) == (names, rows)


FIVE = "grade,size,price\nFine,1,10\nPoor,2,20\nFine,3,30\nPoor,4,40\nFine,5,50\n"


@pytest.mark.parametrize(
    ("last", "is_data"),
    [
        ("Total,15,150", False),
        ("Total,,150", False),
        (",15,150", False),
        ("Average,3,30", False),
        ("Average,2,45", True),
        ("Total,2,45", True),
        ("Fine,15,150", True),
        ("Fine,,", True),
        (",2,45", True),
    ],
)
def test_a_last_row_is_a_total_only_if_it_adds_up(last, is_data):
    assert len(read(FIVE + last).lines) == 5 + is_data


def test_a_category_called_average_is_no_total():
    assert len(read(FIVE.replace("Poor", "Average") + "Average,3,30").lines) == 6


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    tidy = [["u", "v"], *([n, n % 2] for n in range(5))]
    raw = [["u", "v", "w"], *([9, 9, 9] for _ in range(40))]
    book = workbook(About=[["Year", 2024], ["By", "me"]], Tidy=tidy, Raw=raw)
    table = read(book)
    assert (table.reading.sheet, table.sheets) == ("Tidy", ["About", "Tidy", "Raw"])
    assert len(read(book, sheet="Raw").lines) == 40


@pytest.mark.parametrize(
    ("file", "choices", "expected"),
    [
        (
            "k\nå\nå".encode("mac-roman"),
            {"encoding": "mac-roman", "header_rows": 1},
            {"k": ["å", "å"]},
        ),
        ("u:v\n1:2", {"separator": ":"}, {"u": [1], "v": [2]}),
        ("1,2\n3,4", {"header_rows": 1}, {"1": [3], "2": [4]}),
        ("u,v\nw,x", {"header_rows": 0}, {"column 1": ["u", "w"], "column 2": ["v", "x"]}),
        ("by,me\nu,v\n1,2", {"first_row": 2}, {"u": [1], "v": [2]}),
        ("u,v\n1,2,3", {"row_names": False}, {"u": [1], "v": [2], "column 3": [3]}),
        ("u,v\n1.200,5", {"decimal": ","}, {"u": [1200], "v": [5]}),
        ("u;v\n1,200;5", {"decimal": "."}, {"u": [1200], "v": [5]}),
    ],
)
def test_each_guess_can_be_corrected(file, choices, expected):
    assert contents(read(file, **choices)) == expected


@pytest.mark.parametrize(
    ("file", "choices", "words", "choice"),
    [
        ("a,b\n", {}, "no rows", "header_rows"),
        ("a,b\n1,2\n1,2,3\n4,5", {}, "Row 3 has 3 cells", "separator"),
        ('a,b\n1,2\n3,"x\n4,5\n6,7', {}, "Row 3 .* never closed", "separator"),
        ("a,é", {"encoding": "ascii"}, "not ascii text", "encoding"),
        ("a,b", {"encoding": "rot13"}, 'no encoding "rot13"', "encoding"),
        ("a,b", {"encoding": "punycode"}, "no encoding", "encoding"),
        ("a,b\n1,2", {"first_row": 9}, "nothing from row 9", "first_row"),
        (workbook(Data=ROWS), {"sheet": "Dta"}, 'It has "Data"', "sheet"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_choice_that_may_mend_it(file, choices, words, choice):
    with pytest.raises(ReadingError, match=words) as refusal:
        read(file, **choices)
    assert refusal.value.choice == choice


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("", "nothing in the file"),
        (b"PK\x03\x04x", "not a workbook"),
        ("a\n" + "1\n" * 100_001, "100,000 rows"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_refused(file, words):
    with pytest.raises(NeuronpadError, match=words):
        read(file)
