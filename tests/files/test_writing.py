import os

from katabox.files.names import is_clutter
from katabox.files.writing import draft_for, write_whole


def test_two_writers_of_one_file_keep_their_own_drafts(tmp_path, monkeypatch):
    path = tmp_path / "grades.csv"
    monkeypatch.setattr(os, "fsync", lambda _: write_whole(path, b"the quicker"))
    write_whole(path, b"the slower", durable=True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"the slower"}


def test_a_draft_that_a_kill_leaves_is_ignored(tmp_path):
    assert is_clutter(draft_for(tmp_path / "test_ticket.py").name)
