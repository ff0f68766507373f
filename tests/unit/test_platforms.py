import pytest

from neuronpad.exercises.platforms import sender_of


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a.zip/Ada Byron_12_assignsubmission_file/w.json", ("moodle", "Ada Byron", "12", False)),
        ("Ada Byron_12_assignsubmission_file_/in/w.json", ("moodle", "Ada Byron", "12", False)),
        (
            "a.zip/Zoë O'Neil_7_assignsubmission_file_w_1_2.json",
            ("moodle", "Zoë O'Neil", "7", False),
        ),
        ("李 明_7_assignsubmission_onlinetext/onlinetext.html", ("moodle", "李 明", "7", False)),
        (
            "Bo_1_assignsubmission_file/w.zip/Ada_2_assignsubmission_file_w.json",
            ("moodle", "Bo", "1", False),
        ),
        ("submissions.zip/byronada_12_345_week 1.json", ("canvas", "byronada", "12", False)),
        ("byronada_LATE_12_345_week_1_2-1.json", ("canvas", "byronada", "12", True)),
        ("müllerjörg2_12_345_w.zip/w.json", ("canvas", "müllerjörg2", "12", False)),
        ("byronada_12_text.html", ("canvas", "byronada", "12", False)),
        ("anon_aB3xY_345_w.json", ("canvas", "anon_aB3xY", "anon_aB3xY", False)),
        ("LATE_anon_aB3xY_345_w.json", ("canvas", "anon_aB3xY", "anon_aB3xY", True)),
        ("Week_1_2_ada.json", None),
        ("sheet_2026_03_ada.json", None),
        ("12_345_w.json", None),
        ("cs_101_2026_marks/ada.json", None),
    ],
)
def test_whose_file_it_is(path, expected):
    sender = sender_of(path)
    assert (sender and (sender.platform, sender.name, sender.id, sender.late)) == expected
