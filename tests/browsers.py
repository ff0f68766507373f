"""Finds a browser for the tests. Run as a script, it fails if none is on the PATH."""

import os
import shutil
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
HEADLESS = "chromium-headless-shell"  # it draws no toolbar, and so opens a page in half the time


def browser_on_path():
    names = NAMES if os.environ.get("HEADED") else (HEADLESS, *NAMES)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """Uses Playwright's own Chromium if the PATH has none, and fails if that is missing too."""
    return playwright.chromium.launch(
        executable_path=browser_on_path(),
        headless=not os.environ.get("HEADED"),
        # A name for this machine that the browser does not trust as it trusts localhost.
        args=["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"],
    )


if __name__ == "__main__":
    sys.exit(browser_on_path() is None)
