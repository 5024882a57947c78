import ast
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from katabox.feedback.checker import check
from katabox.runners.native.isolation import NoIsolationError, bubblewrap
from katabox.runners.native.local import Pool
from tests.checking import TICKET, key, lesson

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


@pytest.fixture
def isolating(needs):
    try:
        return bubblewrap([])
    except NoIsolationError:
        return needs(False, "bubblewrap")


@pytest.mark.slow
@pytest.mark.parametrize("is_isolated", [False, True], ids=["control", "isolated"])
def test_student_code_cannot_read_write_or_connect(tmp_path, monkeypatch, request, is_isolated):
    monkeypatch.syspath_prepend(tmp_path)  # Being on Python's path does not reveal a folder.
    launcher = request.getfixturevalue("isolating") if is_isolated else None
    (tmp_path / "secret").write_text("answers")
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {name: os.fspath(tmp_path / name) for name in ("secret", "written")}
        probes = PROBES.format(port=server.getsockname()[1], **places)
        work = {"ticket.py": TICKET.encode(), "test_ticket.py": probes.encode()}
        with Pool(launcher) as pool, pool.runner() as runner:
            report = runner.run(check(key(lesson("ticket")), work))
    assert report.code.status == "passed"
    failed = sorted(problem.test for problem in report.tests.problems if problem.test)
    assert failed == (["test_connect", "test_read", "test_write"] if is_isolated else [])
    assert (tmp_path / "written").exists() != is_isolated


@pytest.mark.slow
def test_no_two_students_share_a_sandbox_and_none_sees_the_solutions(isolating):
    looking = (
        "import os, katabox\n"
        "def test_look():\n"
        "    solutions = os.listdir(os.path.dirname(katabox.__file__) + '/katas')\n"
        "    assert False, (solutions, os.listdir('../..'), os.getcwd())"
    )
    work = {"ticket.py": TICKET.encode(), "test_ticket.py": looking.encode()}
    with Pool(isolating) as pool, pool.runner() as one, pool.runner() as other:
        seen = [
            ast.literal_eval(
                r.run(check(key(lesson("ticket")), work)).tests.problems[0].error_info.message
            )
            for r in (one, other)
        ]
        homes = [os.path.realpath(r.source.server.folder.name) for r in (one, other)]
    assert [solutions for solutions, _, _ in seen] == [[], []]
    assert homes[0] != homes[1]
    assert all(folder.startswith(home) for (_, _, folder), home in zip(seen, homes, strict=True))


@pytest.mark.slow
def test_a_hang_is_ended_and_placed_within_the_isolation(isolating):
    work = {"ticket.py": b"def ticket(a, b, c):\n    while a == 12: pass"}
    with Pool(isolating) as pool, pool.runner() as runner:
        report = runner.run(check(key(lesson("ticket")), work))
    assert "endless loop (ticket.py, line 2)" in report.code.problems[0].message


@pytest.mark.slow
def test_a_python_reached_through_links_is_isolated_too(tmp_path, isolating):
    (tmp_path / "linked").symlink_to(sys.base_prefix)
    python = tmp_path / "linked/bin" / Path(sys.executable).resolve().name
    script = "from katabox.runners.native.isolation import bubblewrap; bubblewrap([])"
    paths = {"PYTHONPATH": os.pathsep.join(sys.path), "PATH": os.environ["PATH"]}
    done = subprocess.run([python, "-c", script], env=paths, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_bubblewraps_own_message_is_shown_with_the_remedy(tmp_path, monkeypatch):
    said = "bwrap: setting up uid map: Permission denied"
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{said}' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoIsolationError, match=f"{said}.*apparmor_restrict_unprivileged_userns=0"):
        bubblewrap([])
