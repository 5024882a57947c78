import os
import socket

import pytest

from katabox.classroom.isolation import bubblewrap
from katabox.practice.checker import check
from katabox.practice.processes import Workers
from tests.checking import TICKET, lesson

PROBES = """
import socket
from pathlib import Path

def test_read():
    assert Path({secret!r}).read_text() == "answers"

def test_write():
    assert Path({written!r}).write_text("x")

def test_connect():
    assert socket.create_connection(("127.0.0.1", {port}), timeout=2)
"""


@pytest.mark.parametrize("is_isolated", [False, True], ids=["control", "isolated"])
def test_student_code_cannot_read_write_or_connect(tmp_path, monkeypatch, needs, is_isolated):
    monkeypatch.syspath_prepend(tmp_path)  # Being on Python's path does not reveal a folder.
    launcher = bubblewrap([]) if is_isolated else None
    needs(launcher or not is_isolated, "bubblewrap")
    (tmp_path / "secret").write_text("answers")
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {name: os.fspath(tmp_path / name) for name in ("secret", "written")}
        probes = PROBES.format(port=server.getsockname()[1], **places)
        work = {"ticket.py": TICKET.encode(), "test_ticket.py": probes.encode()}
        report = check(lesson("ticket"), work, Workers(launcher))
    assert report.code.status == "passed"
    failed = [problem.test for problem in report.tests.problems if problem.test]
    assert failed == (["test_read", "test_write", "test_connect"] if is_isolated else [])
    assert (tmp_path / "written").exists() != is_isolated
