"""`kata web`, the offline site, and pages with an assignment inside."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.web import page as pages
from katabox.web import page_with_assignment
from tests.checking import TICKET, TICKET_TESTS, work_of
from tests.web.driving import WEB, call

TITLE = "</script><!--<script>alert(1)</script> \\1 é"
ASSIGNMENT = assignment_bytes([BUILT_IN.find("ticket")], TITLE)
WORK = work_of("ticket", TICKET, TICKET_TESTS)


def test_without_the_companion_the_commands_say_how_to_get_it(kata, monkeypatch, tmp_path):
    monkeypatch.setattr(pages, "COMPANION", "not_installed")
    out = tmp_path / "page.html"
    for command in (["web"], ["web", "--out", out], ["assign", "--katas", "ticket", "--out", out]):
        kata(*command).assert_refused("pip install ./web")
    assert not list(tmp_path.iterdir())


def test_a_page_built_from_another_katabox_is_refused(kata, page_file, monkeypatch, tmp_path):
    changed = pages.own_files() | {"katas/ticket/exercise.py": b"# A newer kata."}
    monkeypatch.setattr(pages, "own_files", lambda: changed)
    kata("web", "--out", tmp_path / "page.html").assert_refused("built from another katabox")


def test_the_page_is_written_again_but_over_nothing_else(kata, page_file, tmp_path):
    for out in (tmp_path / "new" / "katabox.HTML", tmp_path / "site") * 2:
        assert kata("web", "--out", out).status == 0
    assert (tmp_path / "new" / "katabox.HTML").read_bytes() == page_file.read_bytes()
    assert sorted(path.name for path in (tmp_path / "site").iterdir()) == ["index.html", "sw.js"]
    (tmp_path / "index.html").write_text("My own page")
    kata("web", "--out", tmp_path).assert_refused("is not katabox's")
    kata("web", "--out", tmp_path / "index.html").assert_refused("is not katabox's")
    kata("web", "--out", tmp_path / "site" / "sw.js").assert_refused("is a file")
    kata("web", "--out", tmp_path / "site", "--port", 1).assert_refused("--port is for serving")
    assert (tmp_path / "index.html").read_text() == "My own page"
    assert not (tmp_path / "sw.js").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_it_serves_only_the_page_until_ctrl_c(kata, page_file):
    command = [sys.executable, "-m", "katabox", "web", "--no-open", "--port", "0"]
    with_companion = os.environ | {"PYTHONPATH": str(WEB)}
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, env=with_companion, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+)/)", server.stdout.readline()).groups()
            with socket.create_connection(("127.0.0.1", port)), fetch(url) as response:
                assert response.read() == page_file.read_bytes()  # An idle client holds up nobody.
            with pytest.raises(HTTPError, match="404") as refusal:
                fetch(f"{url}package.json")
            refusal.value.close()
            kata("web", "--no-open", "--port", port).assert_refused(f"port {port} is in use")
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_the_site_works_offline_and_a_new_release_replaces_it(site, restartable):
    def kept_releases(page):
        return page.evaluate("navigator.serviceWorker.ready.then(() => caches.keys())")

    (first,) = kept_releases(page := restartable(site.url))
    newer = pages.built_page().replace(b"<body>", b'<body data-release="2">', 1)
    for name, content in pages.site_files(newer).items():
        (site.folder / name).write_bytes(content)
    page.reload()
    assert page.get_attribute("body", "data-release") == "2"
    for _ in range(300):
        if first not in kept_releases(page):
            break
        page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})")
        page.wait_for_timeout(200)
    (second,) = kept_releases(page)
    assert second != first
    assert set(site.requests) <= {f"/school/year-9/{name}" for name in ("", "index.html", "sw.js")}
    site.stop()
    page = restartable(f"{site.url}index.html?from=class")
    assert page.get_attribute("body", "data-release") == "2"
    assert call(page, "checks.report", kata="ticket", files=WORK)["passed"]


def test_the_page_and_the_command_put_an_assignment_into_the_same_file(engine, open_page, tmp_path):
    made = engine.evaluate(
        "async (text) => (await katabox.pageWithAssignment(new TextEncoder().encode(text))).text()",
        ASSIGNMENT.decode(),
    )
    (file := tmp_path / "week 1.html").write_bytes(page_with_assignment(ASSIGNMENT))
    is_the_same = made.encode() == file.read_bytes()  # A difference would be too long to show.
    assert is_the_same
    assert ASSIGNMENT in map(
        b64decode, json.loads(pages.OPENING.search(made.encode())[0])["attached"]
    )
    opening = open_page(file.as_uri()).evaluate("katabox.opening")
    assert (opening["title"], [kata["id"] for kata in opening["katas"]]) == (TITLE, ["ticket"])


def test_a_download_that_was_cut_short_says_so(page_file, open_page, tmp_path):
    (file := tmp_path / "half.html").write_bytes(page_file.read_bytes()[:9_000_000])
    told = open_page(file.as_uri()).evaluate("katabox.ready.catch((error) => error.message)")
    assert "damaged or incomplete" in told


def test_the_page_carries_its_licences(engine):
    text = engine.evaluate("katabox.licences()")
    for part in ("Mozilla Public License, version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE"):
        assert part in text
    for name in ("Pyodide 314", "pytest 9", "jinja2 3", "@codemirror/view 6", "SCOWL"):
        assert f"=\n{name}" in text
    assert "=\ncharset-normalizer 3" in text


MIT = "The above copyright notice and this permission notice shall be included"
BSD = "Redistributions in binary form must reproduce the above copyright"
# By name: a sign of it in Pyodide's files, its holder, and words of its licence.
LINKED = {
    "Emscripten": ("emscripten_", "Emscripten authors", MIT),
    "MiniLZ4": ("MiniLZ4", "Pierre Curto", MIT),
    "musl": ("Illegal byte sequence", "Rich Felker", MIT),  # Its own words for EILSEQ.
    "hiwire": ("hiwire_", "Hood Chatham", "MPL-2.0"),
    "libffi": ("ffi_call", "Anthony Green", MIT),
    "expat": ("expat_2", "Clark Cooper", MIT),
    "mpdecimal": ("libmpdec", "Stefan Krah", BSD),
    "HACL*": ("Hacl_", "INRIA", MIT),
    "mimalloc": ("mimalloc", "Daan Leijen", MIT),
    "zstd": ("ZSTD_", "Meta Platforms", BSD),
    "zlib": ("inflate 1.", "Mark Adler", "Zlib"),
    "bzip2": ("BZ2_", "Julian R Seward", "bzip2-1.0.6"),
    "liblzma": ("lzma_", "Lasse Collin", "public domain"),
    "SQLite": ("sqlite3_", "Richard Hipp", "public domain"),
    "stackframe": ("stackframe.ts", "Eric Wendelin", MIT),
    "error-stack-parser": ("error-stack-parser.ts", "Eric Wendelin", MIT),
}


def test_what_pyodide_links_in_has_its_holder_and_its_licence(engine):
    _, *parts = re.split(r"(?m)^={79}\n(.+)\n={79}$", engine.evaluate("katabox.licences()"))
    notices = {name.split(",")[0]: text for name, text in zip(parts[::2], parts[1::2], strict=True)}
    pyodide = b"".join(map(Path.read_bytes, (WEB / "node_modules/pyodide").glob("pyodide.*")))
    for name, (sign, holder, terms) in LINKED.items():
        is_linked = sign.encode() in pyodide  # A failure would show all of Pyodide.
        assert is_linked, name
        notice = " ".join(notices[name].split())
        assert holder in notice and terms in notice, name
        assert not re.search("Holger Krekel|Pallets|AUTHORS file", notice), "the terms' lender"


def test_the_notices_were_written_for_this_pyodide():
    """Another may link in more: read its Makefile.envs, and mend web/building/licences.py."""
    package = json.loads((WEB / "package.json").read_text())
    assert package["dependencies"]["pyodide"].startswith("314.0.")


def test_versions_are_exact_and_name_no_registry():
    package = json.loads((WEB / "package.json").read_text())
    versions = [*package["dependencies"].values(), *package["devDependencies"].values()]
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", version) for version in versions)
    assert '"resolved"' not in (WEB / "package-lock.json").read_text()
