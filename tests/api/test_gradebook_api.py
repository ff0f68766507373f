import csv
import io
import itertools

import pytest

from classwork import in_base64, teachers_deck, work, zipped
from networks import network, neuron


@pytest.fixture
def mark(client):
    def post(files, deck=None, earlier=()):
        uploads = [
            {"source": source, "name": name, "file": in_base64(content)}
            for source, (name, content) in enumerate(files.items(), len(earlier))
        ]
        body = {"network": deck or teachers_deck(), "files": uploads, "earlier": earlier}
        return client.post("/api/gradebook", json=body).json

    return post


def scores(book):
    return [(row["student"], row["score"]) for row in book["rows"]]


def statuses(row):
    return [page["status"] for page in row["pages"]]


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_row_for_each_student_and_the_cases_that_they_failed_most(mark):
    book = mark(
        {
            "c.json": work("Cy", both=1, either=2, answers=[-2, 0.2]),
            "a.json": work("Ada", "s1"),
            "b.json": work("bo", both=0),
        }
    )
    assert (scores(book), book["out_of"]) == ([("Ada", 3.5), ("bo", 1.5), ("Cy", 0)], 3.5)
    assert [page["points"] for page in book["rows"][1]["pages"]] == [0, 1, 0.5]
    assert [page["reason"] for page in book["rows"][2]["pages"]] == [
        "Fails: 0 and 1, 1 and 0.",
        "Fails: 0 or 1, 1 or 0.",
        "Fails: Output of y.",
    ]
    worst = [(f["name"], f["hidden"], f["failed"], f["of"]) for f in book["most_failed"][:3]]
    assert worst == [("0 and 1", False, 2, 3), ("1 and 0", True, 2, 3), ("0 and 0", False, 1, 3)]


def test_only_the_teachers_deck_decides(mark):
    cheat = work("Ada", answers=[5, 1])
    _, both, either, asked = cheat["pages"]
    both["network"]["neurons"][0].update(weights={"a": 2, "b": 1})  # fails only the hidden case
    either["network"].update(cases=[], tolerance=9)
    either["network"]["neurons"][0]["threshold"] = 2
    asked["network"]["neurons"][0]["weights"] = {"a": 10}
    cheat["pages"] = [page | {"points": 100} for page in cheat["pages"]]
    (row,) = mark({"a.json": cheat})["rows"]
    assert (row["score"], row["out_of"], statuses(row)) == (0, 3.5, ["failed"] * 3)
    assert row["pages"][0]["failed"] == [{"index": 2, "name": "1 and 0", "hidden": True}]


def test_untouched_work_scores_nothing_even_if_the_start_passes(mark):
    deck, idle = work(), work("Ada", answers=[None])
    idle["pages"][1]["network"]["neurons"][0].update(x=1, y=2, label="moved")
    idle["pages"][2]["network"]["inputs"][0]["value"] = 1
    (row,) = mark({"a.json": idle}, deck)["rows"]
    assert (row["score"], statuses(row)) == (0, ["untouched"] * 3)


def test_the_teachers_own_solution_is_not_taken_for_the_start(mark):
    deck = teachers_deck()
    both = deck["pages"][1]["network"]
    both["start"] = {"inputs": both["inputs"], "neurons": both["neurons"]}
    both["neurons"] = work()["pages"][1]["network"]["neurons"]
    book = mark({"a.json": work("Ada"), "b.json": work("Bo", both=3)}, deck)
    assert [statuses(row)[0] for row in book["rows"]] == ["passed", "untouched"]


def test_answers_follow_their_questions_when_the_teacher_reorders_them(mark):
    deck = teachers_deck()
    deck["pages"][3]["questions"].reverse()
    assert scores(mark({"a.json": work("Ada")}, deck)) == [("Ada", 3.5)]


def test_a_missing_or_damaged_page_spoils_no_other(mark):
    short, damaged, over = work("Ada"), work("Bo"), work("Cy")
    del short["pages"][1]
    damaged["pages"][1]["network"]["neurons"][0]["weights"]["z"] = 1
    over["pages"][1]["network"]["neurons"].append(neuron("extra", "step", {}))
    over["pages"].reverse()
    book = mark({"a.json": short, "b.json": damaged, "c.json": over})
    assert scores(book) == [("Ada", 1.5), ("Bo", 1.5), ("Cy", 1.5)]
    assert [row["pages"][0]["reason"] for row in book["rows"]] == [
        "The page is not in the file.",
        'Neuron "y" has a wire from "z", but no input or neuron has that id.',
        "It has 2 neurons; the budget is 1.",
    ]


def test_an_unreadable_file_is_a_row_and_litter_is_skipped(mark):
    files = {"a.json": b"{", "__MACOSX/._a.json": b"\0", ".DS_Store": b"\0", "notes.pdf": b"%PDF"}
    book = mark({"all.zip": zipped(files), "bad.zip": b"PK"})
    assert scores(book) == [("all.zip/a.json", 0)]
    assert "not valid JSON" in book["rows"][0]["problem"]
    assert [each["file"] for each in book["skipped"]] == [
        *(f"all.zip/{name}" for name in list(files)[1:]),
        "bad.zip",
    ]


def test_a_lone_network_counts_for_the_page_whose_task_it_has(mark):
    either = work()["pages"][2]["network"]
    known, unknown = mark({"a.json": either, "b.json": either | {"task": "Other"}})["rows"]
    assert (known["score"], statuses(known)) == (1, ["missing", "passed", "missing"])
    assert known["notices"] == ['It is a lone network, so it counts only for "OR".']
    assert (unknown["score"], "lone network" in unknown["problem"]) == (0, True)


def test_a_downloaded_page_is_a_hand_in(client, mark):
    html = client.post("/api/page", json={"network": work("Ada", either=2)}).json["html"]
    assert scores(mark({"a.html": html.encode()})) == [("Ada", 2.5)]


def test_a_students_best_file_counts_however_the_files_are_dropped(mark):
    files = {
        "byronada_12_345_w.json": work("Ada Byron", "s1", both=1),
        "byronada_12_346_w-1.json": work("Ada Byron", "s1", either=2),
        "byronada_12_347_a.pdf": b"%PDF",
        "by email.json": work("ada  byron", "S1", both=1, either=2),
    }
    for order in itertools.permutations(files):
        first = mark({name: files[name] for name in order[:2]})
        book = mark({name: files[name] for name in order[1:]}, earlier=first["hand_ins"])
        (row,) = book["rows"]
        assert (row["student"], row["score"], row["file"]) == ("byronada", 2.5, list(files)[1])
        assert row["notices"] == [
            "Also handed in: byronada_12_345_w.json. It scores 1.5, and only the best file counts.",
            "Also handed in: by email.json. It scores 0.5, and only the best file counts.",
            "Also handed in: byronada_12_347_a.pdf. It was not marked: It is not a Neuronpad file.",
        ]


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": work("Sam", "1"), "b.json": work("Sam", "2", both=1)},
        {"a.json": work("Sam"), "b.json": work("Sam", both=1)},
        {f"Sam_{n}_assignsubmission_file/w.json": work("Sam", both=3 - n) for n in (1, 2)},
    ],
)
def test_two_students_with_one_name_keep_their_own_rows(mark, files):
    book = mark(files)
    assert scores(book) == [("Sam", 3.5), ("Sam", 1.5)]
    assert all("same name" in row["notices"][0] for row in book["rows"])


@pytest.mark.parametrize(
    "files",
    [
        {"week_1_2_a.json": work(), "week_1_2_b.json": work()},
        {"hw_1_1001_a.json": work("Ada"), "hw_1_1002_b.json": work("Bo")},
        {"cs_101_2026_all.zip": zipped({"a.json": work("Ada"), "b.json": work("Bo")})},
    ],
)
def test_names_that_only_look_like_canvas_s_put_nobody_together(mark, files):
    assert [row["platform"] for row in mark(files)["rows"]] == [None, None]


def test_each_platform_gets_its_own_students(mark):
    book = mark(
        {
            "Ada Byron_12_assignsubmission_file/w.json": work("Bo", either=2),
            "leesam_LATE_34_567_w.json": work("Sam Lee"),
        }
    )
    assert cells(book["csv"]["moodle"]) == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 12", "Ada Byron", "2.5", "3.5", ""],
    ]
    assert cells(book["csv"]["canvas"]) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "3.5"],
        ["leesam", "34", "", "", "", "3.5"],
    ]
    assert [(row["late"], row["notices"]) for row in book["rows"]] == [
        (False, ['The file is signed "Bo".']),
        (True, []),
    ]
    assert [notice.rpartition(": ")[2] for notice in book["notices"]] == ["leesam.", "Ada Byron."]


def test_users_text_stays_text_in_the_table(mark):
    book = mark({"@a.json": work("=1+1", "+x")})
    assert cells(book["csv"]["table"]) == [
        ["student", "id", "file", "score", "out_of", "AND", "OR", "By hand", "remarks"],
        ["'=1+1", "'+x", "'@a.json", "3.5", "3.5", "2", "1", "0.5", ""],
    ]
    assert (book["csv"]["moodle"], book["csv"]["canvas"]) == (None, None)


def test_a_deck_that_is_not_the_teachers_worksheet_is_told(mark):
    assert "student's copy" in mark({}, work("Ada"))["notices"][0]
    assert "may be the students' copy" in mark({}, work())["notices"][0]
    assert mark({})["notices"] == []
    talk = teachers_deck() | {"pages": [{"id": "only"}]}
    assert "nothing to mark" in mark({}, talk)["error"]
    earlier = mark({"a.json": work()})["hand_ins"]
    shorter = teachers_deck() | {"pages": teachers_deck()["pages"][:2]}
    assert "Send every file again" in mark({}, shorter, earlier)["error"]


@pytest.fixture
def review(client, mark):
    def post(content, page, **fields):
        file = zipped({"other": b"", "own.zip": zipped({"w.json": content})})
        (row,) = mark({"all.zip": file})["rows"]
        body = {"file": in_base64(file), "entry": row["entry"], "page": page, **fields}
        return client.post("/api/gradebook/work", json={"network": teachers_deck(), **body}).json

    return post


def test_a_students_network_opens_at_its_first_failing_case(review):
    own = work("Ada")
    own["pages"][1]["network"] = network(
        [{"id": "q", "label": "B", "value": 1}, {"id": "p", "label": "A"}],
        neuron("out", "step", {"p": 2, "q": 1}, threshold=2, label="y"),
    )
    reply = review(own, "and")
    shown = reply["network"]
    assert (reply["index"], shown["name"], shown["task"]) == (2, "Ada: AND", "Make and.")
    assert {input_["id"]: input_["value"] for input_ in shown["inputs"]} == {"p": 1, "q": 0}
    assert shown["cases"][3]["expect"] == {"out": 1}
    assert [input_["value"] for input_ in review(own, "and", index=1)["network"]["inputs"]] == [
        1,
        0,
    ]
    assert "no case 10" in review(own, "and", index=9)["error"]


def test_a_students_numbers_come_beside_the_right_ones(review):
    reply = review(work(answers=[-2]), "sum")
    assert reply["answers"] == [
        {"name": "Sum of y", "given": -2, "right": -2, "passes": True},
        {
            "name": "Output of y",
            "given": None,
            "right": pytest.approx(0.119203, abs=1e-6),
            "passes": False,
        },
    ]


def test_work_that_reaches_a_hand_written_solution_is_not_untouched(mark):
    key, reached = teachers_deck(), work("Ada")
    unsolved = teachers_deck()["pages"][1]["network"]
    key["pages"][1]["network"]["neurons"][0]["threshold"] = 2
    reached["pages"][1]["network"]["start"] = {
        name: unsolved[name] for name in ("inputs", "neurons")
    }
    book = mark({"a.json": reached, "b.json": work("Bo")}, key)
    assert [statuses(row)[0] for row in book["rows"]] == ["passed", "untouched"]
    assert ["passes every case as it starts" in notice for notice in book["notices"]] == [True]


def test_a_hand_written_deck_with_hidden_cases_leaves_without_its_solution(client):
    deck = teachers_deck()
    solved = deck["pages"][1]["network"]
    solved["start"] = {"inputs": solved["inputs"], "neurons": solved["neurons"]}
    solved["neurons"] = [neuron("y", "step", {"a": 1, "b": 1}, threshold=2)]
    fragment = client.post("/api/links", json={"network": deck}).json["fragment"]
    shared = client.post("/api/links/read", json={"fragment": fragment}).json["network"]
    assert shared["pages"][1]["network"]["neurons"][0]["threshold"] == 3
