"""Examples are found in the styles that courses use, before anything runs."""

import pytest

from katabox.authoring.adapting import only_test, trial_lines, without
from katabox.authoring.gathering import (
    Options,
    calls_of,
    looks_like_a_program,
    runs_of,
    without_stuck_tests,
)
from katabox.authoring.sources import exercises_in, read_sources
from katabox.authoring.starter import as_asked_for, outline_of
from katabox.errors import InputError

FARE = "def fare(age):\n    return 0 if age < 5 else 2\n"
ADD = "print(int(input()) + int(input()))\n"
MAIN = "def main():\n    print(fare(int(input())))\n"
TEST = "from fare import fare\ndef test_a():\n    assert fare(1) == 0\n"


def read(files):
    (folder,) = exercises_in({name: text.encode() for name, text in files.items()}, "week")
    return read_sources(folder)


@pytest.mark.parametrize(
    ("files", "claim"),
    [
        ({"fare.py": f"# fare(4) → 0\n\n{FARE}"}, "0"),
        ({"fare.py": FARE, "fare.md": "- `fare(4)` should return `0`."}, "0"),
        ({"fare.py": FARE, "fare.md": "Fares.\n\n    >>> fare(4)\n    0\n"}, "0\n"),
        ({"fare.py": FARE, "examples.txt": ">>> fare(4)\n0\n"}, "0\n"),
        ({"fare.py": f"{FARE}age = 4\nprint(f'It costs {{fare(age)}}')\n"}, None),
        ({"fare.py": f"{FARE}if __name__ == '__main__':\n    print('fare', fare(4))\n"}, None),
        (
            {
                "fare.py": FARE,
                "conftest.py": "import pytest\n@pytest.fixture\ndef age():\n    return 4\n",
                "test_fare.py": "from fare import *\ndef test_a(age):\n    assert fare(age) == 0\n",
            },
            None,
        ),
    ],
)
def test_a_call_is_found_wherever_it_is_written(files, claim):
    sources = read(files)
    assert not looks_like_a_program(sources, Options())
    (example,) = calls_of(sources, Options())
    assert (example.case, next(iter(example.claims), None)) == ("fare(4)", claim)


@pytest.mark.parametrize(
    "files",
    [
        {"input1.txt": "3\n4\n", "output1.txt": "7\n"},
        {"tests/in/a.txt": "3\r\n4", "tests/expected/a.txt": "7"},
        {"add.md": "Sample input\n```\n3\n4\n```\n\nSample output\n\n```text\n7\n```\n"},
        {"test_add.py": "@patch('builtins.input', side_effect=['3', '4'])\ndef test_a(_): pass"},
        {"test_add.py": "def test_a(m):\n    m.setattr('sys.stdin', io.StringIO('3\\n4\\n'))"},
        {
            "test_add.py": "def test_a(m):\n    lines = iter(['3', '4'])\n"
            "    m.setattr('builtins.input', lambda _: next(lines))"
        },
        {"test_add.py": "def run(text):\n    go(input=text)\ndef test_a():\n    run('3\\n4')"},
    ],
)
def test_so_are_the_lines_typed_into_a_program(files):
    sources = read({"add.py": ADD, **files})
    assert looks_like_a_program(sources, Options())
    assert [example.case for example in runs_of(sources, Options())] == ["run('3', '4')"]


@pytest.mark.parametrize(
    ("files", "is_program"),
    [
        ({"fare.py": f"{FARE}{MAIN}main()\n"}, True),
        ({"fare.py": f"{FARE}{MAIN}main()\n", "test_fare.py": TEST}, False),
        ({"fare.py": MAIN}, False),
    ],
)
def test_a_script_with_functions_is_a_program_unless_they_are_tested(files, is_program):
    assert looks_like_a_program(read(files), Options()) == is_program


def test_with_tests_neither_a_helper_nor_the_statement_adds_a_demand():
    helper = 'def half(n):\n    """\n    >>> half(2)\n    1\n    """\n'
    sources = read({"fare.py": FARE + helper, "test_fare.py": TEST, "fare.md": ">>> fare(9)\n2"})
    assert [example.case for example in calls_of(sources, Options())] == ["fare(1)"]


def test_lines_that_try_a_solution_out_go_and_those_that_set_it_up_stay():
    kept = "table = {}\nfor n in range(3):\n    table[n] = n\ndef f(n):\n    return table[n]\n"
    solution = f"{kept}values = [1]\nvalues.append(2)\nprint(f(len(values)))\n"
    assert without(solution, trial_lines(solution)) == kept


def test_asserts_under_a_main_guard_take_their_set_up_with_them():
    guard = "if __name__ == '__main__':\n    age = 1\n    assert fare(age) == 0\n    print('ok')\n"
    sources = read({"fare.py": FARE + guard})
    assert sources.solution == FARE
    assert sources.tests["test_fare_checks.py"].endswith(
        "():\n    age = 1\n    assert fare(age) == 0\n"
    )


def test_folders_and_marks_are_taken_out_of_the_tests():
    marks = "from gradescope_utils.autograder_utils.decorators import weight\n"
    test = "from src.fare import fare\n@weight(2)\ndef test_a():\n    assert fare('data/a.csv')\n"
    sources = read({"src/fare.py": FARE, "data/a.csv": "1", "tests/test_fare.py": marks + test})
    expected = "from fare import fare def test_a(): assert fare('a.csv')"
    assert (sources.tests["test_fare.py"].split(), [*sources.data]) == (expected.split(), ["a.csv"])


def test_so_they_are_when_the_files_are_named_one_by_one():
    test = "from bus.fare import fare\ndef test_a():\n    assert fare('../data/a.csv')\n"
    sources = read({"fare.PY": FARE, "a.csv": "1", "test_fare.py": test})
    assert sources.tests["test_fare.py"] == test.replace("bus.", "").replace("../data/", "")


def test_a_declared_encoding_goes_with_the_bytes_that_it_described():
    saved = "# coding: cp1252\nSIGN = '€'\n".encode("cp1252")
    solution = read_sources(*exercises_in({"sign.py": saved})).solution
    exec(solution.encode(), found := {})
    assert found["SIGN"] == "€"


def test_what_a_test_types_counts_even_if_it_cannot_run():
    test = "import tmc\n@patch('builtins.input', side_effect=['3', '4'])\ndef test_a(_): pass"
    sources = read({"src/add.py": ADD, "tmc/__init__.py": "", "test/test_add.py": test})
    notes = []
    sources, (run,) = without_stuck_tests(sources, [*runs_of(sources, Options())], True, notes)
    assert (sources.id, sources.tests, run.is_a_test) == ("add", {}, False)
    assert "needs the package `tmc`" in notes[0]


def test_but_its_calls_do_not():
    sources = read({"fare.py": FARE, "test_fare.py": f"import no_such_package\n{TEST}"})
    with pytest.raises(InputError, match="needs the package `no_such_package`"):
        without_stuck_tests(sources, calls_of(sources, Options()), False, [])


def test_one_test_can_be_taken_from_its_file():
    kept = "class T(TestCase):\n    def setUp(self): pass\n    def test_a(self): assert 1\n"
    source = f"{kept}    @patch('x')\n    def test_b(self): assert 2\ndef test_c(): assert 3\n"
    assert only_test(source, "test_x.py::T::test_a[1]") == kept


@pytest.mark.parametrize(
    ("used", "statement", "heading"),
    [("f(1)", "", "f(n)"), ("f(1, total=2)", "", "f(n, total=0)"), ("f(1)", "`total`", "total=0")],
)
def test_a_parameter_that_nobody_uses_stays_out_of_the_starter(used, statement, heading):
    assert heading in as_asked_for("def f(n, total=0): pass", (used,), statement)


def test_a_lambda_is_no_more_given_away_than_a_function():
    starter = outline_of("half = lambda n, by=2: n // by\n", ["half"], "half(4)")
    assert starter.startswith("def half(n, by=2):\n    raise NotImplementedError")


@pytest.mark.parametrize("solution", ["solution.py", "fare.py"])
@pytest.mark.parametrize("folder", ["submissions", "year 9"])
def test_students_work_beside_an_exercise_is_neither_its_starter_nor_its_tests(solution, folder):
    work = {"fare.py": "def fare(age): return 2", "test_fare.py": TEST.replace("0", "2")}
    files = {f"{folder}/{who}/{name}": work[name] for who in ("ann", "bo") for name in work}
    sources = read({solution: FARE, "test_fare.py": TEST, **files})
    assert (sources.solution, sources.starter, sources.tests) == (FARE, "", {"test_fare.py": TEST})
