"""In each process, one build of the page and one Chromium serve all these tests."""

from contextlib import ExitStack
from importlib.util import find_spec

import pytest

from katabox.web.page import built_page as page_of_the_companion
from katabox.web.page import site_files
from tests.web.driving import CHROMIUM, LAUNCH, SCREEN, WEB, Site, Watch, built_page, can_build


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "page_file" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
            # Two browsers at a time keep two cores busy, and more would starve each other.
            is_learners = item.path.name.startswith(("test_learner", "test_scorm"))
            item.add_marker(pytest.mark.xdist_group("learner" if is_learners else "browser"))


@pytest.fixture
def page_file(needs, monkeypatch):
    """The built page. `kata web` finds it too, as if the companion package were installed."""
    needs(can_build(), "Node, with `npm ci` run in web/,")
    monkeypatch.syspath_prepend(WEB)
    return built_page()


@pytest.fixture(scope="package")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def shared_browser(playwright):
    with playwright.chromium.launch(**LAUNCH) as browser:
        yield browser


@pytest.fixture
def watch(page_file, needs):
    needs(CHROMIUM and find_spec("playwright"), "Chromium, with Playwright,")
    watch = Watch()
    yield watch
    assert [fault for fault in watch.faults if fault not in watch.expected] == []


@pytest.fixture
def open_page(page_file, watch, request):
    """Open a page with empty storage. Options are those of Playwright's `new_context`."""
    browser = request.getfixturevalue("shared_browser")
    with ExitStack() as contexts:

        def opened(url=None, **options):
            context = contexts.enter_context(browser.new_context(**{"viewport": SCREEN} | options))
            return watch.visit(watch.over(context).new_page(), url or page_file.as_uri())

        yield opened


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="package")
def shared_page(shared_browser):
    watch = Watch()
    with watch.over(shared_browser.new_context(viewport=SCREEN)) as context:
        yield watch.visit(context.new_page(), built_page().as_uri()), watch


@pytest.fixture
def engine(watch, request):
    """One page for all the tests that only call its Python, which is slow to start."""
    page, its_watch = request.getfixturevalue("shared_page")
    its_watch.faults = watch.faults
    return page


@pytest.fixture
def restartable(page_file, watch, request, tmp_path_factory):
    """Each call closes the last browser, and opens the page in a new one with the same profile."""
    chromium = request.getfixturevalue("playwright").chromium
    profile = tmp_path_factory.mktemp("profile")
    with ExitStack() as running:

        def restarted(url=None):
            running.close()
            context = chromium.launch_persistent_context(profile, viewport=SCREEN, **LAUNCH)
            running.enter_context(context)
            return watch.visit(watch.over(context).pages[0], url or page_file.as_uri())

        yield restarted


@pytest.fixture
def site(page_file, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), "school/year-9/")
    site.folder.mkdir(parents=True)
    for name, content in site_files(page_of_the_companion()).items():
        (site.folder / name).write_bytes(content)
    yield site
    site.stop()
