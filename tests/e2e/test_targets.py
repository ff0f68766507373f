"""An action lands on what the user sees, wherever the focus or a highlight was left."""

import json

from playwright.sync_api import expect

from editor import centre

COLOURS = {
    "format": "neuronpad",
    "version": 1,
    "inputs": [
        {
            "id": name,
            "column": "colour",
            "equals": name,
            "switch": True,
            "value": int(name == "red"),
        }
        for name in ("red", "green", "blue")
    ],
    "neurons": [{"id": "y", "activation": "step", "threshold": 1, "weights": {"green": 1}}],
}


def ids(editor):
    return editor.nodes.evaluate_all("nodes => nodes.map(node => node.dataset.node).sort()")


def send_key(editor, key, code, **fields):
    """A key as another layout or an input method sends it."""
    session = editor.page.context.new_cdp_session(editor.page)
    for kind in ("rawKeyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, **fields})
    editor.settle()


def test_typing_in_the_weighted_sum_stays_with_its_neuron(editor):
    editor.field("Size of a step").select_option("layer")
    editor.set_switches(x1=0, x2=0)
    editor.press("Escape", "Home", "p")
    # OR is shown until the layer has answered. NAND, which fires, would then take its place.
    editor.field("Weight from x₁").click()
    editor.keyboard.type("0.")
    editor.expect_states(nand="firing")
    editor.type("75")
    editor.expect_weight("x1", "or", "0.75")
    editor.mouse.move(5, 5)
    editor.press("Tab")
    editor.type("0.25")
    editor.expect_weight("x2", "or", "0.25")


def test_delete_takes_the_neuron_that_was_found(editor):
    editor.node("or").click()
    editor.press("/")
    editor.type("nand")
    expect(editor.node("nand")).to_be_focused()
    editor.press("Delete")
    assert ids(editor) == ["or", "x1", "x2", "xor"]


def test_delete_takes_what_was_just_made(editor):
    before = ids(editor)
    editor.node("or").click()
    editor.press("l", "Enter")
    expect(editor.nodes).to_have_count(8)
    editor.press("Delete")
    assert ids(editor) == before

    editor.tab_to(editor.node("x1"))
    editor.press("w")
    editor.tab_to(editor.node("xor"))
    editor.press("Enter")
    editor.type("2")
    editor.expect_weight("x1", "xor", "2")
    editor.press("Delete")
    expect(editor.wires).to_have_count(6)
    assert ids(editor) == before


def test_keys_select_several_and_act_on_them_all(editor):
    for id_ in ("or", "nand", "xor", "xor"):
        editor.tab_to(editor.node(id_))
        editor.press("Shift+Enter")
    expect(editor.node("xor")).to_be_focused()
    editor.press("Delete")
    assert ids(editor) == ["x1", "x2", "xor"]


def test_a_cut_input_returns_to_its_cases_even_after_a_reload(editor):
    editor.set_switches(x2=1)
    before = editor.saved()
    for reloads in (False, True):
        editor.part("label", "x1").click()
        editor.press("ControlOrMeta+x")
        expect(editor.nodes).to_have_count(4)
        if reloads:
            editor.expect_saved()
            editor.page.reload()
            editor.settle()
        editor.press("ControlOrMeta+v")
        expect(editor.nodes).to_have_count(5)
        assert editor.saved() == before


def test_the_later_of_a_highlight_and_a_selection_is_copied(editor):
    editor.sentence.click(click_count=3)
    editor.node("nand").click()
    editor.press("ControlOrMeta+c")
    assert [neuron["id"] for neuron in json.loads(editor.copied())["neurons"]] == ["nand"]
    editor.inspector.get_by_text("Weighted sum").click(click_count=3)
    editor.press("ControlOrMeta+c")
    assert editor.copied().strip().lower() == "weighted sum"


def test_shortcuts_work_on_a_russian_layout(editor):
    send_key(editor, "т", "KeyN")
    expect(editor.nodes).to_have_count(6)
    send_key(editor, "я", "KeyZ", modifiers=2)
    expect(editor.nodes).to_have_count(5)


def test_the_enter_of_an_input_method_commits_nothing(editor):
    editor.node("or").click()
    for opener, control in [("F2", editor.field("New label")), ("/", editor.field("Name"))]:
        editor.press(opener)
        editor.keyboard.insert_text("x")
        send_key(editor, "Enter", "Enter", windowsVirtualKeyCode=229)
        expect(control).to_be_focused()
        editor.press("Escape")
    expect(editor.button("Undo")).to_be_disabled()


def test_keys_browse_a_list_and_enter_chooses(editor):
    editor.node("xor").click()
    editor.tab_to(editor.field("Add a wire from"))
    editor.press("ArrowDown", "Shift+Tab", "Tab", "x", "Escape", "ArrowDown", "ArrowDown")
    expect(editor.button("Undo")).to_be_disabled()
    editor.press("Enter")
    editor.expect_weight("x2", "xor", "1")
    expect(editor.wires).to_have_count(7)
    expect(editor.field("Add a wire from")).to_have_value("")

    activation = editor.field("Activation")
    editor.tab_to(activation)
    editor.press("End", "Home", "ArrowDown", "ArrowDown", "Tab")
    expect(activation).to_have_value("sigmoid")
    editor.press("ControlOrMeta+z")
    expect(activation).to_have_value("step")


def test_after_a_choice_by_pointer_keys_act_on_the_selection(editor):
    editor.node("xor").click()
    editor.field("Add a wire from").click()
    editor.press("ArrowDown", "Enter")
    editor.expect_weight("x1", "xor", "1")
    editor.press("Delete")
    expect(editor.node("xor")).to_have_count(0)


def test_one_category_is_on_wherever_it_is_set(editor):
    def expect_on(name):
        lit = editor.page.locator("#canvas [data-node][aria-checked=true]")
        expect(lit).to_have_attribute("data-node", name)

    editor.open_file(COLOURS)
    editor.part("label", "blue").click()
    editor.field("On").check()
    expect_on("blue")
    table = editor.show("Explore", "Truth table")
    expect(table.locator("tbody tr")).to_have_count(3)
    editor.button("Play 1 0 0").click()
    expect_on("red")
    plot = editor.show("Explore", "Decision map").locator(".plot")
    plot.scroll_into_view_if_needed()
    x, y = centre(plot)
    editor.drag((x + 60, y), (x - 60, y))
    expect_on("green")
