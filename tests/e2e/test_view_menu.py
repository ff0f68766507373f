"""The zoom and the display settings."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("example", ["xor", "lesson-3"])
def test_settings_are_edits_and_defaults_stay_out_of_the_file(server, visit, example):
    editor = visit(server.url, example=example)
    editor.button("View").click()
    editor.field("Biases as wires").check()
    editor.field("Digits shown").select_option("9")
    editor.expect_saved()
    editor.page.reload()
    editor.settle()
    assert editor.saved()["display"] == {"bias_wires": True, "digits": 9}

    editor.button("View").click()
    editor.field("Biases as wires").uncheck()
    editor.field("Digits shown").select_option(label="automatic")
    editor.press("Escape")
    assert "display" not in editor.saved()
    editor.button("Undo").click()
    assert editor.saved()["display"] == {"digits": 9}


def test_the_menu_is_worked_by_keyboard_and_stays_open_while_zooming(editor):
    editor.tab_to(editor.button("View"))
    editor.press("Enter", "Tab", "Tab", "Enter", "Tab", "Enter")
    expect(editor.button("Zoom to 100%")).to_have_text("125%")
    editor.press("Tab", " ", "Tab", "ArrowDown", "ArrowDown", "Enter", "Escape")
    expect(editor.button("View")).to_be_focused()
    assert editor.saved()["display"] == {"bias_wires": True, "digits": 2}
