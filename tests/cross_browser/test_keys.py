"""Browsers differ in when a list reports a change, and in where a dialog leaves the focus."""

from selenium.webdriver import ActionChains, Keys


def test_arrows_browse_a_list_and_enter_chooses(editor):
    editor.click(editor.node("xor"))
    editor.click(editor.field("Weight from NAND"))
    editor.type(Keys.TAB + Keys.DOWN + Keys.DOWN)
    editor.find("[data-part=weight][data-from=x2][data-to=xor]")
    editor.expect_size(nodes=5, wires=7)


def test_delete_takes_the_neuron_that_was_found(editor):
    editor.click(editor.node("or"))
    editor.type("/nand")
    ActionChains(editor.driver).send_keys(Keys.DELETE).perform()
    editor.expect_size(nodes=4, wires=3)
    assert editor.count("[data-node=nand]") == 0


def test_a_selection_is_copied_in_place_of_an_older_highlight(editor):
    heading = editor.find(".panel-body h3")
    editor.driver.execute_script("getSelection().selectAllChildren(arguments[0])", heading)
    assert editor.driver.execute_script("return getSelection().toString()")
    editor.click(editor.node("or"))
    editor.press_control("c")
    editor.press_control("v")
    editor.expect_size(nodes=6, wires=8)
