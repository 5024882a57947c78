"""Test data that other people wrote. It is not part of the project, so it may be absent."""

import json
import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
FOLDER = Path(os.environ.get("KATABOX_TEST_DATA", PROJECT.parent / "shared" / "data"))


def outside_file(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"the outside data file {name} is absent; set KATABOX_TEST_DATA to its folder")
    return FOLDER / name


def outside_json(name):
    return json.loads(outside_file(name).read_text(encoding="utf-8"))


def exercism_cases(name):
    cases = outside_json(f"exercism/{name}.json")["cases"]
    replaced = {case.get("reimplements") for case in cases}
    return [case for case in cases if case["uuid"] not in replaced]
