import pytest
from playwright.sync_api import expect, sync_playwright

from browsers import launch
from editor import Editor

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def server(start_server):
    return start_server("--port", 0)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. Any error on its console fails the test."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs each refused or failed request, which some tests ask for.
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_page(url, context=None, example=None, **options):
        if context is None:
            context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options})
            context.set_default_timeout(20_000)
            contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if example:
            # As a tab remembers the example that it had open.
            page.add_init_script(
                f"history.state ?? history.replaceState({{example: '{example}'}}, '')"
            )
        page.goto(url)
        editor = Editor(page)
        editor.settle()
        return editor

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def editor(server, visit):
    """The page on the XOR example, whose inputs are 1 and 0."""
    return visit(server.url, example="xor", permissions=["clipboard-read", "clipboard-write"])
