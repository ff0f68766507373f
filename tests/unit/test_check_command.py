import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from classwork import as_bytes, teachers_deck, work, zipped
from neuronpad.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(as_bytes(content))


def check(*arguments):
    return CliRunner().invoke(main, ["check", *arguments])


def test_files_folders_and_zips_make_one_list(tmp_path):
    moodle = zipped({"Cy Young_3_assignsubmission_file/../../w.json": work(either=2)})
    write({"class/deck.json": teachers_deck(), "class/in/a.json": work("Ada"), "m.zip": moodle})
    write({"class/.DS_Store": b"", "nameless.json": work(both=1)})
    before = set(tmp_path.rglob("*"))
    result = check("class/deck.json", "class", "m.zip", "nameless.json", "gone.json", "--json")
    assert [(r["student"], r["score"], r["out_of"]) for r in json.loads(result.stdout)] == [
        ("Ada", 3.5, 3.5),
        ("Cy Young", 2.5, 3.5),
        ("gone.json", 0, 3.5),
        ("nameless.json", 1.5, 3.5),
    ]
    assert "Skipped class/.DS_Store." in result.stderr
    assert set(tmp_path.rglob("*")) == before


def test_the_table():
    short = work("Bo\x1b", both=1, answers=[])
    del short["pages"][2]
    write({"deck.json": teachers_deck(), "a.json": work("Ada", "s1"), "b.json": short})
    assert check("deck.json", "a.json", "b.json").stdout.splitlines() == [
        "Student  ID  1  2  3    Score",
        "Ada      s1  2  1  0.5  3.5 of 3.5",
        "Bo\\x1b       0  ?  -    0 of 3.5",
        "",
        "1: AND (2 points)",
        "2: OR (1 point)",
        "3: By hand (0.5 points)",
        "No points: - untouched, ? missing",
        "",
        "Bo\\x1b (b.json)",
        "  OR: The page is not in the file.",
        "",
        "Failed most",
        "  1 of 2  AND: 0 and 1",
        "  1 of 2  AND: 1 and 0 (hidden)",
    ]


def test_a_platforms_csv_needs_its_names():
    write({"deck.json": teachers_deck(), "leesam_34_567_w.json": work()})
    canvas, moodle = (check("deck.json", ".", flag) for flag in ("--canvas", "--moodle"))
    assert canvas.stdout.splitlines()[-1] == '"leesam","34","","","",3.5'
    assert (moodle.exit_code, "download from Moodle" in moodle.stderr) == (1, True)


def test_a_refused_zip_alone_is_an_error():
    write({"deck.json": teachers_deck(), "all.zip": b"PK"})
    result = check("deck.json", "all.zip")
    assert (result.exit_code, "damaged or cut short" in result.stderr) == (1, True)


def test_a_single_exercise_marks_its_hidden_cases_from_a_zip_too():
    attempt = work()["pages"][1]["network"]
    attempt["neurons"][0]["weights"]["a"] = 2
    files = zipped({"Bo_7_assignsubmission_file_w.json": attempt, "Thumbs.db": b""})
    write({"and.json": teachers_deck()["pages"][1]["network"], "all.zip": files})
    (row,) = json.loads(check("and.json", "all.zip", "--json").stdout)
    assert (row["passed"], row["total"], row["failed"]) == (3, 4, ["1 and 0"])
    assert check("and.json", "all.zip", "--moodle").stdout.endswith('"Participant 7","Bo",0,1,""\n')
