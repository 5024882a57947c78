"""Hand-ins and assignments, in and out of the page."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from katabox.packs import BUILT_IN, Kata
from katabox.packs.assignment import assignment_bytes
from katabox.web.page import with_assignment
from katabox.workspace.handin import unzipped, zipped
from tests.checking import TICKET, TICKET_TESTS
from tests.web.learning import (
    assert_accessible,
    banner,
    become,
    check,
    editor,
    open_file,
    open_kata,
    pass_ticket,
    press,
    result,
    save_to_file,
    text_in,
    wait_until_saved,
)

MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>"


def totals(kata, folder):
    assert kata("grade", folder, "--katas", "ticket", "--out", f"{folder}-out").status == 0
    lines = Path(f"{folder}-out/grades.csv").read_text(encoding="utf-8-sig").splitlines()
    return {line.split(",")[0]: float(line.split(",")[-1]) for line in lines[1:]}


def test_a_hand_in_goes_to_the_command_and_back(page, kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expect(page.get_by_text("Not yet saved to a file")).to_be_visible()
    become(page, "Zoë Ng")
    open_kata(page, "Lottery ticket")
    check(page, {"test_ticket.py": TICKET_TESTS})
    pass_ticket(page)
    saved = save_to_file(page, tmp_path / "class")
    expect(page.locator(".saved-in-file")).to_have_text("Download started just now")
    press(page, "Yes, it is there")
    expect(page.get_by_text("Saved to a file just now", exact=True)).to_be_visible()
    assert totals(kata, "class") == {"Zoë Ng": 100}

    assert kata("init", "home", "--from", saved).status == 0
    monkeypatch.chdir("home")
    progress = json.loads(kata("status", "--json").out)["katas"]["ticket"]
    assert (progress["state"], progress["green"], progress["red"]) == ("passed", 1, 1)
    at_home = f"# Zoë, on Windows\n{TICKET}"
    Path("ticket/ticket.py").write_bytes(at_home.replace("\n", "\r\n").encode())
    Path("ticket/picture.png").write_bytes(bytes(range(256)))
    assert kata("check", "ticket").status == 0
    assert kata("handin", "--name", "Zoë Ng", "--out", "../back.zip").status == 0
    monkeypatch.chdir(tmp_path)

    open_file(page, "back.zip")
    expect(page.get_by_role("dialog")).to_contain_text("The file's work is newer")
    assert_accessible(page)
    press(page, "Cancel")
    assert text_in(page, "ticket.py") == TICKET
    open_file(page, "back.zip")
    page.get_by_role("button", name="Open it").click()
    banner(page, "Opened the work of Zoë Ng")
    open_kata(page, "Lottery ticket")
    assert text_in(page, "ticket.py") == at_home
    expect(result(page)).to_contain_text("All four verdicts pass")
    again = save_to_file(page, tmp_path / "again")
    assert kata("init", "last", "--from", again).status == 0
    for name in ("ticket/ticket.py", "ticket/picture.png"):
        assert Path("last", name).read_bytes() == Path("home", name).read_bytes()

    Path("cut.zip").write_bytes(saved.read_bytes()[:-40])
    Path("essay.txt").write_text("My holidays")
    with Path("film.zip").open("wb") as film:
        film.truncate(70_000_000)
    for name, cause in {
        "cut.zip": "damaged",
        "essay.txt": "choose a zip",
        "film.zip": "large",
    }.items():
        open_file(page, name)
        expect(banner(page, name)).to_contain_text(cause)
    assert text_in(page, "ticket.py") == at_home

    wait_until_saved(page)
    page.goto(page.url.partition("#")[0])  # The way back outlasts the page.
    press(page, "Work that was set aside")
    expect(page.get_by_role("dialog")).to_contain_text("Before back.zip was opened")
    assert_accessible(page)
    press(page, "Bring it back")
    banner(page, "The earlier work is back")
    open_kata(page, "Lottery ticket")
    assert text_in(page, "ticket.py") == TICKET
    press(page, "Undo")
    expect(editor(page, "ticket.py")).to_contain_text("on Windows")


def marked_up_ticket(folder):
    shutil.copytree(BUILT_IN.find("ticket").folder, folder / "ticket")
    statement = folder / "ticket" / "statement.md"
    extra = f"{MARKUP}\n\n[a link](javascript:alert(1)) ![a picture](http://127.0.0.1:9/x.png)\n"
    statement.write_text(f"{statement.read_text()}\n{extra}\n```\n</pre>{MARKUP}\n```\n")
    return Kata(folder / "ticket")


def assert_harmless(page, holder):
    expect(holder).to_contain_text(MARKUP)
    expect(page.locator("#app :is(img[src], script, [href^=javascript])")).to_have_count(0)


def test_an_assignment_has_its_own_katas_and_work_and_its_markup_stays_text(
    page, page_file, watch, kata, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    open_kata(page, "FizzBuzz")
    editor(page, "fizzbuzz.py").fill("# Another kata")
    unrelated = save_to_file(page, tmp_path)
    open_kata(page, "Lottery ticket")
    editor(page, "ticket.py").fill("# For practice")
    wait_until_saved(page)

    assignment = assignment_bytes([marked_up_ticket(tmp_path)], f"Week 1 {MARKUP}")
    Path("week1.katabox").write_bytes(assignment)
    Path("week1.html").write_bytes(with_assignment(page_file.read_bytes(), assignment))
    watch.visit(page, Path("week1.html").resolve().as_uri())
    assert_harmless(page, page.get_by_role("heading", level=1))
    expect(page.locator(".kata h3")).to_have_text(["The roller coaster", "Lottery ticket"])
    assert_accessible(page)
    open_kata(page, "Lottery ticket")
    assert_harmless(page, page.locator(".statement"))
    expect(editor(page, "ticket.py")).to_contain_text("NotImplementedError")
    noisy = f"def ticket(a, b, c):\n    print({MARKUP!r})\n    raise ValueError({MARKUP!r})\n"
    assert_harmless(page, check(page, {"ticket.py": noisy}))
    press(page, "Try")
    assert_harmless(page, page.locator(".outcome"))
    press(page, "Replay")
    assert_harmless(page, page.get_by_role("dialog"))
    press(page, "Close")
    pass_ticket(page)
    expect(page.get_by_role("button", name="solution")).to_have_count(0)
    open_file(page, unrelated)
    banner(page, "its katas (fizzbuzz) are not in this page")
    saved = save_to_file(page, tmp_path / "class")
    Path("other.zip").write_bytes(zipped(replace(unzipped(saved.read_bytes()), name=MARKUP)))
    open_file(page, "other.zip")
    assert_harmless(page, page.get_by_role("dialog"))
    assert kata("init", "home", "--from", saved).status == 0
    monkeypatch.chdir("home")
    assert list(json.loads(kata("status", "--json").out)["katas"]) == ["ticket"]

    watch.visit(page, page_file.as_uri())
    open_kata(page, "Lottery ticket")
    assert text_in(page, "ticket.py") == "# For practice"
    open_file(page, tmp_path / "week1.katabox")
    assert_harmless(page, banner(page, "Opened the assignment"))
    page.reload()
    expect(page.get_by_text("1 of 1 passed")).to_be_visible()
    press(page, "All the katas")
    expect(page.get_by_text(f"0 of {len(BUILT_IN.katas)} passed")).to_be_visible()
