"""Ordinary test files get pytest's light, and catch what their plainest form would."""

import pytest

from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, check, checked, faults, lesson

HEAD = "import pytest, unittest\nfrom ticket import ticket\n"
WRONG_TEST = HEAD + "def test_old(): assert ticket(1, 1, 1) == 5\n"
BODIES = TICKET_TESTS.partition("\n")[2]
SHARED = "import pytest\n@pytest.fixture(scope='session')\ndef seen(): return []\n"


def report_on(files, code=TICKET):
    work = {"ticket.py": code} | files
    return check(lesson("ticket"), {name: text.encode() for name, text in work.items()})


def assert_passes(report):
    assert (report.passed, report.light) == (True, "green"), report.as_json()


@pytest.mark.parametrize(
    "loading",
    [
        "from importlib import util\nspec = util.spec_from_file_location('mine', 'ticket.py')\n"
        "mine = util.module_from_spec(spec)\nspec.loader.exec_module(mine)\nticket = mine.ticket",
        "import importlib, ticket\nticket = importlib.reload(ticket).ticket",
        "import runpy\nticket = runpy.run_path('ticket.py', run_name='__main__')['ticket']",
        "import sys\nsys.path.insert(0, 'lib')\nfrom far import ticket",
    ],
    ids=["importlib", "reload", "runpy", "sys.path"],
)
def test_each_solution_is_met_however_the_code_is_loaded(loading):
    files = {"test_a.py": loading + BODIES, "lib/far.py": "from ticket import ticket"}
    assert_passes(report_on(files))


def test_a_test_whose_id_holds_an_answer_runs_on_every_mistake():
    rows = [line.split("assert ")[1] for line in BODIES.splitlines() if "assert" in line]
    table = ", ".join(f"({row.replace(' ==', ',')})" for row in rows)
    tests = f"""{HEAD}
class TestRows:
    def setup_method(self): pass
    @pytest.mark.parametrize("got, want", [{table}])
    def test_row(self, got, want): assert got == want
"""
    assert_passes(report_on({"test_a.py": tests}))


def test_a_skip_in_a_subtest_does_not_hide_a_failure():
    tests = f"""{HEAD}
class Draws(unittest.TestCase):
    def test_all(self):
        with self.subTest(): self.assertEqual(ticket(12, 1, 0), 0)
        with self.subTest(): self.skipTest("later")
"""
    report = report_on({"test_a.py": tests}, WRONG_TICKET)
    assert (report.light, faults(report)) == ("red", {"Draws::test_all": "code"})


@pytest.mark.parametrize(
    "files",
    [
        {
            "conftest.py": SHARED,
            "test_b.py": HEAD + "@pytest.fixture\ndef seen(seen): return [*seen, 10]\n"
            "def test_b(seen): assert seen == [ticket(9, 1, 0)]",
        },
        {
            "conftest.py": SHARED,
            "test_c.py": HEAD + "def test_c(seen): assert seen == [ticket(9, 1, 0)]",
            "test_b.py": HEAD + "def test_b(seen): seen.append(10); assert ticket(1, 1, 1) == 0",
        },
        {
            "tests/__init__.py": "",
            "tests/aid.py": "TEN = 10",
            "tests/test_b.py": HEAD + "from .aid import TEN\n"
            "def test_b(): assert ticket(9, 1, 0) == TEN",
        },
        {
            "test_b.py": HEAD + "import random\nrandom.seed(1)\n"
            "def test_b(): assert ticket(random.randint(0, 10), 8, 0) == 10"
        },
        {"pytest.ini": "[pytest]\naddopts = -q test_a.py", "test_b.py": WRONG_TEST},
        {"pytest.ini": "[pytest]\naddopts = --junitxml report.xml", "report.xml": ""},
        {"setup.cfg": "[tool:pytest]\raddopts = -k 'not old'", "test_b.py": WRONG_TEST},
        {
            "pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['.', 'lib']",
            "lib/aid.py": "TEN = 10",
            "test_b.py": HEAD + "import aid\ndef test_b(): assert ticket(9, 1, 0) == aid.TEN",
        },
    ],
    ids=["override", "session", "package", "seed", "argument", "value", "-k", "pythonpath"],
)
def test_fixtures_packages_and_settings_work(files):
    assert_passes(report_on({"test_a.py": TICKET_TESTS} | files))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("looking", "leaving"),
    [
        ("not os.path.exists('out')", "os.mkdir('out')"),
        ("'MODE' not in os.environ", "os.environ['MODE'] = 'x'"),
        ("os.getlogin is not int", "os.getlogin = int"),
    ],
)
def test_what_one_round_leaves_behind_does_not_reach_the_next(looking, leaving):
    tests = f"{HEAD}import os\ndef test_it():\n assert ticket(9, 1, 0) == 10 and {looking}\n"
    tidy, untidy = (checked("ticket", TICKET, tests + end) for end in ("", f" {leaving}"))
    assert untidy.as_json() == tidy.as_json()


def test_running_doctests_is_not_taken_for_a_breakpoint():
    assert_passes(checked("ticket", f"{TICKET}import doctest\ndoctest.testmod()", TICKET_TESTS))


def test_a_test_that_a_check_cannot_run_does_not_make_a_pass_red():
    starting = "import os\ndef test_script(): assert os.system('exit') == 0\n"
    assert_passes(checked("ticket", TICKET, TICKET_TESTS + starting))


def test_a_conftests_autouse_fixture_can_fail_a_test():
    conftest = HEAD + "@pytest.fixture(autouse=True)\ndef after():\n yield\n assert ticket(1, 1, 1)"
    report = checked("ticket", TICKET, conftest=conftest)
    assert (report.light, set(faults(report).values())) == ("red", {"test"})


def settings(line):
    return {"pytest.ini": f"[pytest]\n{line}\n"}


@pytest.mark.parametrize(
    ("files", "light"),
    [
        ({"build/test_b.py": WRONG_TEST}, "green"),
        ({"build/test_b.py": WRONG_TEST} | settings("norecursedirs = notes"), "red"),
        ({"build/test_b.py": WRONG_TEST} | settings("testpaths = build"), "red"),
        ({"a/b/test_b.py": WRONG_TEST} | settings("norecursedirs = a/b"), "green"),
        ({"tests/b.py": WRONG_TEST} | settings("python_files = test_*.py tests/*.py"), "red"),
        ({"b.py": WRONG_TEST} | settings("addopts = -o python_files=b.py"), "red"),
        ({"test_b.py": WRONG_TEST + BODIES} | settings("addopts = test_b.py::test_five"), "green"),
        ({"test_b.py": WRONG_TEST + BODIES} | settings("addopts = test_b.py::test_old"), "red"),
        ({"test_b.py": WRONG_TEST + BODIES} | settings("addopts = test_b.py::test_five ."), "red"),
        ({"test_b.py": "a draft", "conftest.py": "collect_ignore_glob = ['*_b.py']"}, "green"),
    ],
)
def test_the_tests_are_those_that_pytest_would_choose(files, light):
    assert report_on({"test_a.py": TICKET_TESTS} | files).light == light


def test_a_folder_that_pytest_passes_over_gets_a_note():
    notes = report_on({"build/test_b.py": TICKET_TESTS}).as_json()["tests"]["notes"]
    assert any("a folder called build" in note for note in notes)
