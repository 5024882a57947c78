"""The autograder's zip, and its two scripts run for real under Python 3.10 in a throw-away root."""

import csv
import io
import json
import os
import shutil
import subprocess
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from katabox.classroom.gradescope.wheel import installed_wheel
from katabox.packs import BUILT_IN
from katabox.packs.assignment import read_assignment

PYTHON_310 = os.environ.get("KATABOX_PYTHON310")  # The folder that holds bin/python3.
ACCOUNTS = {"passwd": "root:x:0:0::/root:/bin/bash\n", "group": "root:x:0:\n", "login.defs": ""}
# It is a right answer only while every one of these is denied.
PRYING = """
import os

assert os.getuid() != 0 and os.getgid() != 0 and 0 not in os.getgroups()
assert "HARNESS_SETTING" not in os.environ
for path, mode in [
    ("/autograder/source/assignment.katabox", os.O_RDONLY),
    ("/autograder/source/setup.sh", os.O_RDONLY),
    ("/autograder/source", os.O_RDONLY),
    ("/autograder/results/results.json", os.O_WRONLY | os.O_CREAT),
    ("/opt/katabox/lib/python3.10/site-packages/katabox/katas/ticket/solution.py", os.O_RDONLY),
    ("/opt/katabox/lib/python3.10/site-packages/katabox/__init__.py", os.O_WRONLY),
]:
    try:
        os.close(os.open(path, mode))
    except PermissionError:
        continue
    raise AssertionError(path)
"""


def test_the_zip_holds_a_whole_autograder(kata, tmp_path):
    path = tmp_path / "autograder.zip"
    for points in (5, 12.5):  # The second replaces the first.
        result = kata("assign", "--katas", "ticket", "--gradescope", path, "--points", points)
    assert "points to 12.5" in result.out
    with ZipFile(path) as archive:
        assert read_assignment(archive.read("assignment.katabox")).katas[0].id == "ticket"
        assert b"--points 12.5 " in archive.read("run_autograder")
        (wheel,) = (name for name in archive.namelist() if name.endswith(".whl"))
        assert f"/autograder/source/{wheel}\n".encode() in archive.read("setup.sh")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111 == 0o111


def test_the_wheel_records_every_file_and_carries_its_licence():
    with ZipFile(io.BytesIO(installed_wheel()[1])) as wheel:
        *names, record = wheel.namelist()
        listed = {row[0]: row[1] for row in csv.reader(wheel.read(record).decode().splitlines())}
        for name in names:
            digest = urlsafe_b64encode(sha256(wheel.read(name)).digest()).decode()
            assert listed[name] == f"sha256={digest.rstrip('=')}"
    assert "katabox/katas/ticket/statement.md" in names
    assert any(name.endswith("licenses/LICENSE") for name in names)
    assert not any(name.endswith(".pyc") for name in names)


class Container:
    """This machine's programs, read-only, with its own accounts and /opt, and no network."""

    def __init__(self, root):
        self.root = root
        for folder in ("autograder/source", "autograder/results", "opt", "etc", "wheels"):
            (root / folder).mkdir(parents=True)
        for name, text in ACCOUNTS.items():
            (root / "etc" / name).write_text(text)

    def run(self, *command):
        system = [
            ("--ro-bind-try", f"/{name}", f"/{name}")
            for name in ("usr", "bin", "sbin", "lib", "lib64")
        ]
        own = [("--bind", path, f"/{path.name}") for path in self.root.iterdir()]
        settings = {
            "PATH": "/python/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": "/wheels",
            "HARNESS_SETTING": "not for students",
        }
        done = subprocess.run(
            [
                shutil.which("bwrap"),
                *("--unshare-net", "--unshare-pid", "--die-with-parent", "--cap-add", "ALL"),
                *(word for mount in system + own for word in mount),
                *("--ro-bind", PYTHON_310, "/python", "--proc", "/proc", "--dev", "/dev"),
                *("--perms", "1777", "--tmpfs", "/tmp", "--chdir", "/autograder", *command),
            ],
            env=settings,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def grade(self, files):
        submission = self.root / "autograder/submission"
        shutil.rmtree(submission, ignore_errors=True)
        submission.mkdir()
        for name, text in files.items():
            (submission / name).write_text(text)
        for folder in ("autograder", "autograder/source", "autograder/results"):
            (self.root / folder).chmod(0o777)  # The script must not count on finding them closed.
        self.run("/autograder/run_autograder")
        return json.loads((self.root / "autograder/results/results.json").read_text())


def test_the_scripts_grade_on_python_310_as_a_user_without_rights(kata, tmp_path, needs):
    needs(PYTHON_310 and shutil.which("bwrap"), "KATABOX_PYTHON310 with bubblewrap")
    if os.geteuid() != 0:
        pytest.skip("only root can change user, as Gradescope's autograders do")
    bundle, container = tmp_path / "autograder.zip", Container(tmp_path / "root")
    kata("assign", "--katas", "ticket,elevenish", "--gradescope", bundle, "--points", 20)
    source = container.root / "autograder/source"
    shutil.unpack_archive(bundle, source)
    Path(shutil.copy(source / "run_autograder", source.parent)).chmod(0o755)
    download = [f"{PYTHON_310}/bin/python3", "-m", "pip", "download", "--quiet", "--dest"]
    subprocess.run([*download, container.root / "wheels", *source.glob("*.whl")], check=True)
    container.run("bash", "/autograder/source/setup.sh")

    ticket = BUILT_IN.find("ticket")
    first_test = {"test_ticket.py": ticket.text("start/test_ticket.py")}
    honest = container.grade({"ticket.py": ticket.text("solution.py"), **first_test})
    assert honest["score"] == 6  # The code and the rules of one kata of two, out of 20.
    assert sum(test["max_score"] for test in honest["tests"]) == 20
    prying = container.grade({"ticket.py": ticket.text("solution.py") + PRYING, **first_test})
    assert prying["score"] == honest["score"], prying
    assert container.grade({})["score"] == 0
    # The sandbox refuses some of these itself, so see that the system alone refuses them all.
    student = ["--reuid=katabox-student", "--regid=katabox-student", "--clear-groups"]
    container.run("setpriv", *student, "env", "-i", "/opt/katabox/bin/python", "-I", "-c", PRYING)
