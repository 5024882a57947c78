"""A new pytest can break only what session.py does."""

import re
from pathlib import Path

import katabox

PACKAGE = Path(katabox.__path__[0])
PRIVATE_NAME = re.compile(r"\b(_pytest|_unittest|callspec|fixturenames|ParameterSet)\b")
PRIVATE_ATTRIBUTE = re.compile(r"(?<!self)(?<!other)(?<!sys)\._(?!_|replace\b|fields\b)\w+")


def test_pytests_private_parts_are_used_in_one_file():
    users = set()
    for path in [*PACKAGE.glob("sandbox/*/*.py"), *PACKAGE.glob("runners/**/*.py")]:
        source = path.read_text(encoding="utf-8")
        holds_its_objects = path.parent.name == "testing" or path.name == "one_test.py"
        if PRIVATE_NAME.search(source) or (holds_its_objects and PRIVATE_ATTRIBUTE.search(source)):
            users.add(path.relative_to(PACKAGE).as_posix())
    assert users == {"sandbox/testing/session.py"}
