import json

import pytest

from katabox.authoring.sources import exercises_in, read_sources
from katabox.errors import InputError

FARE = b"def fare(age):\n    return 0 if age < 5 else 2\n"
STUB = b"def fare(age):\n    pass\n"
TEST = b"from fare import fare\n\ndef test_baby():\n    assert fare(1) == 0\n"
CONFIG = json.dumps({"files": {"example": [".meta/example.py"]}, "blurb": "Fares."}).encode()


def read(files, name="week", kata_id=None):
    return [read_sources(folder, kata_id) for folder in exercises_in(files, name)]


@pytest.mark.parametrize(
    ("files", "solution", "has_starter"),
    [
        ({"fare.py": FARE, "test_fare.py": TEST}, "fare.py", False),
        ({"solution.py": FARE, "tests.py": TEST}, "solution.py", False),
        (
            {"fare.py": STUB, "fare_solution.py": FARE, "fare_test.py": TEST},
            "fare_solution.py",
            True,
        ),
        ({"src/fare.py": FARE, "tests/test_fare.py": TEST, "setup.py": b""}, "src/fare.py", False),
        (
            {"solution/fare.py": FARE, "starter/fare.py": STUB, "test_a.py": TEST},
            "solution/fare.py",
            True,
        ),
        (
            {
                ".meta/config.json": CONFIG,
                ".meta/example.py": FARE,
                "fare.py": STUB,
                "fare_test.py": TEST,
            },
            ".meta/example.py",
            True,
        ),
    ],
)
def test_each_layout_gives_one_exercise(files, solution, has_starter):
    (sources,) = read(files)
    assert (sources.id, sources.solution_file) == ("fare", solution)
    assert (sources.solution.encode(), bool(sources.starter)) == (FARE, has_starter)
    assert list(sources.tests.values()) == [TEST.decode()]


def test_folders_of_folders_are_named_after_them():
    files = {"week 1/01 Bus fare/solution.py": FARE, "week 2/Café/main.py": FARE, ".git/x.py": b""}
    assert [each.id for each in read(files)] == ["bus_fare", "cafe"]


def test_solutions_in_one_folder_each_get_their_own_files():
    files = {
        "fare.py": FARE,
        "test_fare.py": TEST,
        "fare.md": b"Fares",
        "add.py": b"print(input())",
    }
    add, fare = read(files | {"add_1.in": b"3\r\n", "add_1.out": b"3\r\n"})
    assert (add.tests, add.statement, add.runs) == ({}, "", {"add_1.in": ("3\n", "3\n")})
    assert (list(fare.tests), fare.statement, fare.runs) == (["test_fare.py"], "Fares", {})


def test_an_imported_module_is_a_helper_and_not_an_exercise():
    (sources,) = read({"fare.py": b"import prices\n" + FARE, "prices.py": b"ADULT = 2\n"})
    assert list(sources.data) == ["prices.py"]


def test_tests_follow_the_id_and_an_id_is_never_pythons():
    test = b"import fare\nfrom fare import fare as f\n\ndef test_a():\n    assert f(1) == 0\n"
    (sources,) = read({"fare.py": FARE, "test_fare.py": test}, kata_id="bus")
    assert sources.tests["test_fare.py"].startswith("import bus as fare\nfrom bus import fare as f")
    assert read({"statistics.py": FARE})[0].id == "statistics_kata"


def test_bare_asserts_below_a_solution_become_its_tests():
    (sources,) = read({"fare.py": FARE + b"\nassert fare(1) == 0\nassert fare(9) == 2\n"})
    assert sources.solution == FARE.decode()
    assert sources.tests["test_fare_checks.py"].endswith("():\n    assert fare(9) == 2\n")
    assert sources.tests["test_fare_checks.py"].count("def test_") == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    saved = FARE.decode().replace("\n", "\r\n").encode(encoding)
    assert read({"fare.py": saved})[0].solution == FARE.decode()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"test_fare.py": TEST}, "there is no solution"),
        ({"fare.py": b"x = 1\ndef fare(:\n"}, "fare.py, line 2 is not valid Python"),
        ({".meta/config.json": b"[]"}, "names no solution"),
    ],
)
def test_bad_sources_are_refused_with_the_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        read(files)
