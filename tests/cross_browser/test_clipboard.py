"""WebKit selects text under a drag, and offers Cut only for text, unless it is told otherwise."""


def test_a_box_selection_is_copied_and_pasted(editor):
    editor.select_by_box("or", "nand")
    assert editor.driver.execute_script("return getSelection().toString()") == ""
    editor.press_control("c")
    editor.press_control("v")
    editor.expect_size(nodes=7, wires=10)


def test_the_edit_menu_cuts_and_pastes(editor):
    editor.click(editor.node("or"))
    editor.choose("Edit", "Cut")
    editor.expect_size(nodes=4, wires=3)
    editor.choose("Edit", "Paste")
    editor.expect_size(nodes=5, wires=6)
