"""How the screen is shared out, by measuring it: on a laptop, when presenting and on a phone."""

import pytest
from playwright.sync_api import expect

CLEAR_HEIGHT = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return box(".player").top - box(".tools").bottom;
}"""
DARK_BUTTONS = """buttons => buttons
  .filter((button) => getComputedStyle(button).backgroundColor === "rgb(29, 35, 46)")
  .map((button) => button.ariaLabel ?? button.textContent)"""
SMALL_TEXT = """() => [...document.querySelectorAll(".editor :not(svg, svg *)")]
  .filter((one) => [...one.childNodes].some((node) => node.nodeValue?.trim()))
  .filter((one) => one.checkVisibility() && parseFloat(getComputedStyle(one).fontSize) < 12)
  .map((one) => one.textContent)"""
PHONES = [(390, 844), (360, 640), (844, 390), (667, 375)]


def sized(width, height):
    return {"viewport": {"width": width, "height": height}}


def dark_buttons(editor):
    return editor.page.locator("button:visible").evaluate_all(DARK_BUTTONS)


def test_the_first_screen_shows_firing_and_quiet_neurons(server, visit):
    visit(server.url).expect_states(**{"or": "firing", "nand": "quiet", "xor": "quiet"})


def test_one_button_is_dark_and_it_is_the_next_to_press(editor):
    for tab in ("Inspect", "Check", "Explore"):
        editor.show(tab)
        assert dark_buttons(editor) == ["Play"]

    editor.show("Explore", "Silence")
    editor.node("or").click()
    editor.button("Silence OR").click()
    editor.settle()
    assert dark_buttons(editor) == ["Bring it back"]

    editor.open_lesson(1)
    editor.type_weight("light", "wake", 1)
    expect(editor.button("Next lesson")).to_be_visible()
    assert dark_buttons(editor) == ["Next lesson"]
    editor.button("Layer").click()
    editor.settle()
    assert dark_buttons(editor) == ["Add layer"]


@pytest.mark.parametrize(
    ("size", "presenting", "least"),
    [((1366, 768), False, 570), ((1280, 720), True, 540), ((360, 640), False, 384)],
)
def test_every_sentence_fits_and_leaves_the_canvas_its_room(server, visit, size, presenting, least):
    editor = visit(server.url, reduced_motion="reduce", **sized(*size))
    editor.open_example("A deep network")
    if presenting:
        editor.button("Present").click()
    editor.press("Home")
    heights = set()
    for _ in range(10):
        heights.add(editor.page.evaluate(CLEAR_HEIGHT))
        assert editor.sentence.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
        editor.press("PageDown")
    [height] = heights
    assert height >= least


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_on_a_phone_the_network_has_most_of_the_screen(server, visit, width, height):
    editor = visit(server.url, has_touch=True, **sized(width, height))
    editor.node("x1").tap()
    editor.expect_saved()
    assert editor.page.evaluate(CLEAR_HEIGHT) >= 0.6 * height
    assert editor.page.locator("#top-bar").bounding_box()["height"] < 48
    for control in editor.page.locator("button:visible, select:visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_text()

    editor.node("nand").tap()
    editor.button("Inspect: NAND").tap()
    editor.settle()
    assert editor.page.evaluate(CLEAR_HEIGHT) >= 200
    assert editor.page.evaluate(SMALL_TEXT) == []
    editor.button("Inspect: NAND").tap()
    expect(editor.button("Neuron")).to_be_visible()


def test_a_small_phone_has_room_for_a_question_and_for_an_exercise(server, visit):
    editor = visit(server.url, has_touch=True, **sized(360, 640))
    editor.button("Inspect: This network").tap()
    editor.show("Check").get_by_label("Predict first").check()
    expect(editor.button("It stays quiet")).to_be_in_viewport(ratio=1)
    editor.button("Stop predicting").tap()
    editor.open_lesson(6)
    assert editor.page.evaluate(CLEAR_HEIGHT) >= 200


def test_a_phone_reaches_every_action_that_a_laptop_does(server, visit):
    def reachable(editor):
        names = set()
        for opener in editor.page.locator("[popovertarget]:visible").all():
            opener.click()
            buttons = editor.page.locator("[data-action]:visible")
            names.update(buttons.evaluate_all("all => all.map(one => one.dataset.action)"))
            editor.press("Escape")
        return names

    on_a_laptop = reachable(visit(server.url))
    assert {"redo", "present", "help", "tidy", "library"} <= on_a_laptop
    assert reachable(visit(server.url, **sized(360, 640))) == on_a_laptop


def test_the_enlarge_button_stands_clear_of_the_activation_curve(editor):
    button = editor.button("Enlarge the plot").bounding_box()
    assert button["y"] + button["height"] < editor.inspector.locator(".curve").bounding_box()["y"]


def test_the_gallery_shows_every_picture_at_once_and_is_fetched_once(server, visit):
    editor = visit(server.url, **sized(1366, 768))
    editor.button("Examples").click()
    expect(editor.button("A first course")).to_be_in_viewport()
    pictures = editor.dialog.locator(".thumbnail").all()
    assert len(pictures) >= 14
    for picture in pictures:
        expect(picture).to_be_in_viewport(ratio=1)
    assert editor.page.evaluate(SMALL_TEXT) == []

    for title, threshold in {"AND": "≥ 2", "OR": "≥ 1"}.items():
        card = editor.dialog.get_by_role("listitem").filter(has=editor.button(title))
        expect(card.locator(".thumbnail")).to_have_text(threshold)

    notes = editor.dialog.get_by_text("It takes both inputs")
    expect(notes).to_be_hidden()
    editor.button("AND").hover()
    expect(notes).to_be_visible()

    editor.press("Escape")
    editor.page.route("**/api/**", lambda route: route.abort())
    editor.button("Examples").click()
    expect(editor.dialog.locator(".thumbnail")).to_have_count(len(pictures))
