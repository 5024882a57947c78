"""Steps recorded without a fresh check for each, and the states that a kill could leave."""

import sys
from functools import cache

from katabox.packs import BUILT_IN
from katabox.workspace.files import read_work
from katabox.workspace.workspace import Workspace
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, checked

KATA = BUILT_IN.find("ticket")
CHANGES_THE_DISK = {"open", "replace", "rename", "unlink", "mkdir", "rmdir", "write", "sendfile"}


@cache
def report(*, passed):
    return checked("ticket", TICKET if passed else WRONG_TICKET, TICKET_TESTS)


def step(root, *, passed, comment=""):
    """Save right or wrong code in the workspace, and record its check."""
    (root / "ticket/ticket.py").write_text((TICKET if passed else WRONG_TICKET) + comment, "utf-8")
    (root / "ticket/test_ticket.py").write_text(TICKET_TESTS)
    Workspace(root).history(KATA).record_step(read_work(root / "ticket"), report(passed=passed))


def files_in(root):
    paths = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def write_files(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def moments(root, action):
    """Run the action, and return each different state that the folder went through."""
    states = [files_in(root)]

    def look(frame, event, function):
        is_change = event == "c_return" and function.__name__ in CHANGES_THE_DISK
        if is_change and (now := files_in(root)) != states[-1]:
            states.append(now)

    sys.setprofile(look)
    try:
        action()
    finally:
        sys.setprofile(None)
    return states
