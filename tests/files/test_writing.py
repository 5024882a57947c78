import os

from katabox.files.names import is_clutter
from katabox.files.writing import clear_drafts, draft_for, write_whole


def test_two_writers_of_one_file_keep_their_own_drafts(tmp_path, monkeypatch):
    path = tmp_path / "grades.csv"
    monkeypatch.setattr(os, "fsync", lambda _: write_whole(path, b"the quicker"))
    write_whole(path, b"the slower", durable=True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"the slower"}


def test_a_draft_that_a_kill_leaves_is_ignored(tmp_path):
    assert is_clutter(draft_for(tmp_path / "test_ticket.py").name)


def test_the_next_command_clears_up_after_a_kill_and_only_that(tmp_path):
    draft_for(tmp_path / "a.py").touch()
    (tmp_path / ".mine.tmp").touch()
    write_whole(tmp_path / "b.py", b"")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".mine.tmp", "b.py"]


def test_a_write_survives_another_commands_clearing_up(tmp_path, monkeypatch):
    commands = [clear_drafts.__wrapped__]
    monkeypatch.setattr(os, "fsync", lambda _: commands and commands.pop()(tmp_path))
    write_whole(tmp_path / "a.py", b"whole", durable=True)
    assert not commands
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"whole"]
