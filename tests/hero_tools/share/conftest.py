import shutil

import pytest

from hero_tools.share.page import page

sync_api = pytest.importorskip("playwright.sync_api")
pytest.importorskip("ziglang")

# The test is the monitor: `advance` shows so many frames, so far apart.
MONITOR = """
let waiting = null, now = 1000;
requestAnimationFrame = callback => waiting = callback;
globalThis.started = () => waiting !== null;
globalThis.advance = (frames, ms = 20) => { while (frames--) waiting(now += ms); };
"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def shipped_page(shipped, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "game.html"
    path.write_text(page(shipped), "utf-8")
    return path


@pytest.fixture
def visit(browser):
    """Open a page in a new browser profile. It must raise no error, and fetch nothing."""
    contexts, complaints = [], []

    def open_page(path, before="", **device):
        contexts.append(browser.new_context(**device))
        tab = contexts[-1].new_page()
        tab.on("pageerror", complaints.append)
        tab.on("request", lambda it: it.url.startswith(("file:", "blob:")) or complaints.append(it))
        tab.add_init_script(f"{MONITOR}{before}")
        tab.goto(path.as_uri())
        tab.wait_for_function("started()", polling=10)
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
