"""Two editors on somebody else's page."""

import pytest
from playwright.sync_api import expect

from editor import centre

HOST = """<!doctype html><title>Host</title>
<h1>Host</h1><p>Some text</p><button>Own button</button><input aria-label="Own field">
<main class="editor canvas"><dialog class="wide"></dialog></main>
<div style="display: flex; gap: 20px">
  <div id="left" style="width: 920px; height: 600px"></div>
  <div id="right" style="width: 460px; height: 600px"></div>
</div>"""

HOST_STYLES = """() => [...document.querySelectorAll("html, body, body > *, .editor.canvas > *")]
  .map((element) => getComputedStyle(element))
  .map((style) => [...style].map((name) => `${name}: ${style.getPropertyValue(name)}`))"""

MOUNT = """async ({ entry, sheets, address }) => {
  await Promise.all(sheets.map((href) => new Promise((onload) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    document.head.append(link);
  })));
  const { createEditor } = await import(new URL("editor.js", entry));
  const { httpBackend } = await import(new URL("backend/http.js", entry));
  window.editors = ["#left", "#right"].map((root) =>
    createEditor(document.querySelector(root), httpBackend(address, localStorage)));
  await Promise.all(editors.map(({ ready }) => ready));
}"""


class Host:
    def __init__(self, page, address):
        self.page = page
        entry = page.locator("script[type=module]").evaluate("script => script.src")
        links = page.locator("link[rel=stylesheet]:not([href$='/page.css'])")
        sheets = links.evaluate_all("links => links.map(link => link.href)")
        # The server's own page, without its editor, becomes the host.
        page.route(entry, lambda route: route.fulfill(content_type="text/javascript"))
        page.reload()
        page.set_content(HOST)
        self.styles_before = page.evaluate(HOST_STYLES)
        page.evaluate(MOUNT, {"entry": entry, "sheets": sheets, "address": address})
        self.left, self.right = page.locator("#left"), page.locator("#right")
        self.expect_counts(5, 5)

    def expect_counts(self, left, right):
        expect(self.left.locator("[data-node]")).to_have_count(left)
        expect(self.right.locator("[data-node]")).to_have_count(right)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture
def host(server, visit):
    return Host(visit(server.url, bypass_csp=True).page, server.url)


def test_each_editor_has_its_own_shortcuts_and_undo(host):
    host.left.locator("[data-node=or]").click()
    host.press("Delete")
    host.expect_counts(4, 5)
    # The deleted neuron had the focus.
    host.press("n", "n")
    host.expect_counts(6, 5)

    host.right.locator("[data-node=nand]").click()
    host.press("ControlOrMeta+z", "i")
    host.expect_counts(6, 6)
    host.left.get_by_role("button", name="Undo").click()
    host.expect_counts(5, 6)
    host.press("ControlOrMeta+z", "ControlOrMeta+z")
    expect(host.left.locator("[data-node=or]")).to_be_visible()
    # The button that had the focus is now disabled.
    expect(host.left.get_by_role("button", name="Undo")).to_be_disabled()
    host.press("ControlOrMeta+y")
    host.expect_counts(4, 6)

    host.page.get_by_label("Own field").click()
    host.press("n")
    expect(host.page.get_by_label("Own field")).to_have_value("n")
    host.page.get_by_text("Some text").click()
    host.press("n", "ControlOrMeta+z")
    host.right.get_by_role("button", name="Undo").click()
    host.expect_counts(4, 5)


def test_nodes_are_copied_from_one_editor_to_the_other(host):
    host.page.get_by_text("Some text").dblclick()
    host.left.locator("[data-node=or]").click()
    host.press("ControlOrMeta+c")
    host.right.locator("[data-node=nand]").click()
    host.press("ControlOrMeta+v")
    host.expect_counts(5, 6)
    host.left.get_by_role("button", name="Edit", exact=True).click()
    host.left.get_by_role("button", name="Cut").click()
    host.expect_counts(4, 6)


def test_a_drag_may_end_outside_its_editor(host):
    node = host.left.locator("[data-node=or]")
    start = centre(node)
    host.page.mouse.move(*start)
    host.page.mouse.down()
    host.page.mouse.move(start[0], 10, steps=6)
    host.page.mouse.up()
    host.page.mouse.move(*start)
    expect(node).not_to_be_in_viewport()
    expect(host.left.get_by_text("Saved", exact=True)).to_be_visible()


def test_the_host_page_keeps_its_look_and_no_id_is_shared(host):
    assert host.page.evaluate(HOST_STYLES) == host.styles_before
    expect(host.page).to_have_title("Host")
    ids = host.page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    assert len(set(ids)) == len(ids) > 10
    # Each is laid out for its own width.
    expect(host.left.get_by_role("tablist")).to_be_visible()
    expect(host.right.get_by_role("tablist")).to_be_hidden()


def test_a_destroyed_editor_saves_its_text_and_leaves_nothing(host):
    host.left.get_by_label("Network name").fill("Half typed")
    with host.page.expect_response("**/api/networks/*") as save:
        host.page.evaluate("editors[0].destroy()")
    assert save.value.request.post_data_json["network"]["name"] == "Half typed"
    host.left.dispatch_event("keydown", {"key": "n"})
    assert host.left.evaluate("root => root.childNodes.length") == 0
    assert host.page.evaluate("editors[0].app.doc.network.neurons.length") == 3
    host.right.locator("[data-node=or]").click()
    host.press("Delete")
    host.expect_counts(0, 4)
