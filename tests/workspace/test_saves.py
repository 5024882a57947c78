import os
import sys
from contextlib import closing

import pytest

from katabox.console.keys import letters_in
from katabox.packs import BUILT_IN
from katabox.workspace import files
from katabox.workspace.saves import Saves
from katabox.workspace.workspace import Workspace

ENOUGH_WAITS = 200


@pytest.fixture(params=["notified", "polling", "no notifications"])
def saves(request, root, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1" if request.param == "polling" else "false")
    monkeypatch.setattr("katabox.workspace.saves.SWEEP_SECONDS", 0.01)
    monkeypatch.setattr("katabox.workspace.saves.REST_PER_SWEEP", 0)
    if request.param == "no notifications":
        monkeypatch.setitem(sys.modules, "watchfiles", None)
    with closing(Saves(Workspace(root))) as saves:
        assert saves.wait() == []
        yield saves


def noticed(saves):
    changes = filter(None, (saves.wait() for _ in range(ENOUGH_WAITS)))
    return [kata.id for kata in next(changes, [])]


def test_a_second_save_of_the_same_size_and_time_is_noticed(root, saves):
    code = root / "ticket/ticket.py"
    for text in ("x = 1", "x = 2"):
        code.write_text(text)
        os.utime(code, (1_800_000_000, 1_800_000_000))
        assert noticed(saves) == ["ticket"]


def test_a_new_kata_and_a_removed_folder_are_noticed(root, saves):
    saves.workspace.start(BUILT_IN.find("bowling"))
    assert noticed(saves) == ["bowling"]
    (root / "ticket").rename(root / "elsewhere")
    assert noticed(saves) == ["ticket"]


def test_a_save_that_changes_no_work_is_not_a_change(root, saves):
    (root / "ticket/ticket.py").touch()
    (root / "ticket/.ticket.py.swp").write_text("an editor's")
    assert [saves.wait() for _ in range(3)] == [[], [], []]


def test_work_that_cannot_be_read_is_a_change_and_not_an_error(root, saves, monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 1)
    assert noticed(saves) == ["ticket"]


def test_arrows_and_function_keys_are_not_taken_for_letters():
    assert letters_in("\x1b[H\x1bOQ\x1b[1;5CH\xe0St\r\x1b") == "ht\n"
