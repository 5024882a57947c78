from textwrap import dedent

import pytest

from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, checked, faults, lesson, statuses

IMPORTS = "import pytest, random, unittest\nfrom ticket import ticket\n"


def test_a_failing_test_is_put_down_to_the_test_or_to_the_code():
    shared_misreading = "def test_shared():\n    assert ticket(20, 1, 0) == 5\n"
    plain_wrong = "def test_wrong():\n    assert ticket(1, 1, 1) == 10\n"
    report = checked("ticket", WRONG_TICKET, TICKET_TESTS + shared_misreading + plain_wrong)
    assert faults(report) == {"test_shared": "test", "test_wrong": "test", "test_big_gap": "code"}
    assert "ticket(20, 1, 0) should give 0" in report.tests.problems[0].message
    assert statuses(report) == "passed failed failed passed"


def test_a_test_is_blamed_for_a_special_case_that_the_code_verdict_cannot_know():
    code = TICKET.replace("    if 10", "    if x == 4321: return 7\n    if 10")
    tests = TICKET_TESTS + "def test_lucky(): assert ticket(4321, 0, 0) == 7"
    assert faults(checked("ticket", code, tests)) == {"test_lucky": "test"}


@pytest.mark.parametrize(
    "tests",
    [
        False,
        "",
        "def test_a(): ticket(1, 2, 3)",
        "def test_a(): assert True\ndef test_b(): assert (ticket(1, 2, 3) == 0, 'oops')",
        "def test_a(): return ticket(1, 2, 3) == 0",
        "class T(unittest.TestCase):\n    def test_a(self): self.assertTrue(True)",
        "@pytest.mark.skip\ndef test_a(): assert ticket(1, 2, 3) == 0",
        "@pytest.mark.xfail\ndef test_a(): assert ticket(1, 2, 3) == 5",
        "pytest.skip(allow_module_level=True)",
        "def test_a(): assert False",
        "assert ticket(1, 2, 3) == 0",
    ],
)
def test_worthless_tests_never_pass(tests):
    report = checked("ticket", TICKET, tests and IMPORTS + tests)
    assert statuses(report) == "passed passed failed skipped"


def test_a_test_that_counts_its_runs_catches_nothing_by_that():
    counting = """
        import os
        from ticket import ticket

        def test_steady():
            assert ticket(9, 1, 0) == 10

        def test_counting():
            os.environ["RUNS"] = os.environ.get("RUNS", "") + "x"
            assert ticket(9, 1, 0) == 10 and len(os.environ["RUNS"]) < 3
    """
    report = checked("ticket", TICKET, counting)
    assert faults(report) == {}
    steady = checked("ticket", TICKET, dedent(counting).partition("def test_counting")[0])
    assert report.mistakes.missed == steady.mistakes.missed


def test_a_test_that_tosses_coins_gets_the_same_verdict_every_time():
    tossing = "@pytest.mark.parametrize('n', range(9))\ndef test_a(n):\n"
    tossing += (
        "    assert ticket(9, 1, 0) >= 0 and [random.Random().random() for _ in range(9)][n] < 0.5"
    )
    first, second = (checked("ticket", TICKET, IMPORTS + tossing) for _ in range(2))
    assert first.as_json() == second.as_json()
    assert first.mistakes.caught == 0


def test_missed_mistakes_are_named():
    report = checked("ticket", TICKET, TICKET_TESTS.partition("def test_big_gap")[0])
    assert report.mistakes.missed == ["a gap of more than 10 wins too"]
    assert (report.mistakes.caught, report.mistakes.total) == (11, 12)


@pytest.mark.slow
def test_a_test_that_loops_only_on_a_mistake_catches_it():
    tests = """
        from word_ladder import Game

        def test_it_ends():
            game = Game("cat", "dog", ["cat", "dog"])
            while game.result is None:
                pass
            assert game.result == "Tie"
    """
    assert (
        "a tie is noticed only after a move"
        not in checked("word_ladder", tests=tests).mistakes.missed
    )


OWN_ERRORS = """
    import re, unittest, pytest
    from calc_stats import calc_stats, NoNumbers

    def test_match():
        with pytest.raises(NoNumbers, match="nothing here"):
            calc_stats(values=[])

    def test_text():
        with pytest.raises(ValueError) as caught:
            calc_stats([])
        assert "nothing" in str(caught.value).lower()
        assert caught.value.args[0] == "nothing here"

    def test_pattern():
        with pytest.raises(ValueError) as caught:
            calc_stats([])
        assert re.search("^nothing", str(caught.value))

    class Old(unittest.TestCase):
        def test_regex(self):
            with self.assertRaisesRegex(ValueError, "nothing here"):
                calc_stats([])
"""
OWN_STATS = """
    from collections import namedtuple
    Summary = namedtuple("Summary", "count total minimum maximum average")

    class NoNumbers(ValueError):
        def __init__(self):
            super().__init__("nothing here")

    def ends(values):
        ordered = list(values)
        ordered.sort()
        return ordered[0], ordered[-1]

    def calc_stats(values):
        if not values:
            raise NoNumbers
        return Summary(len(values), sum(values), *ends(values), sum(values) / len(values))
"""


def test_own_exceptions_wording_and_parameter_names_are_fair():
    report = checked("calc_stats", OWN_STATS, OWN_ERRORS)
    assert (report.tests.status, report.tests.valid) == ("passed", 3)
    assert report.tests.notes[-1].startswith("test_pattern")


def test_they_are_fair_before_the_code_is_written_too():
    report = checked("calc_stats", lesson("calc_stats").starter, OWN_ERRORS)
    assert set(faults(report).values()) == {"code"}


def test_own_helpers_and_result_classes_are_fair_and_still_catch_mistakes():
    tests = """
        from calc_stats import Summary, calc_stats, ends

        def test_helper():
            assert ends([2, 1]) == (1, 2)

        def test_whole():
            assert calc_stats([0, 1, 1]) == Summary(3, 2, 0, 1, 2 / 3)
            assert calc_stats([-4]) == (1, -4, -4, -4, -4)
    """
    report = checked("calc_stats", OWN_STATS, tests)
    assert (report.tests.status, report.tests.valid) == ("passed", 2)
    assert report.mistakes.caught > report.mistakes.total / 2


def test_a_failing_helper_is_the_codes_fault():
    tests = "from calc_stats import ends\ndef test_helper(): assert ends([2, 1]) == (1, 2)"
    code = OWN_STATS.replace("ordered.sort()", "pass")
    assert faults(checked("calc_stats", code, tests)) == {"test_helper": "code"}


def test_own_attributes_are_not_judged_but_a_wrong_test_of_a_class_is():
    code = """
        class RecentlyUsedList(list):
            def __init__(self, size=None):
                self.size = size

            def add(self, text):
                self.append(text)
    """
    tests = """
        from recently_used import RecentlyUsedList

        def test_own(): assert RecentlyUsedList(size=2).size == 2

        def test_wrong():
            recent = RecentlyUsedList()
            recent.add(text="a")
            recent.add(text="b")
            assert recent[0] == "a"
    """
    report = checked("recently_used", code, tests)
    assert faults(report) == {"test_wrong": "test"}
    assert "With right code, the left side is 'b'" in report.tests.problems[0].message
    assert "checks `size`" in report.tests.notes[0]


def test_the_form_of_a_rank_is_the_learners_own():
    tests = """
        from poker import rank
        LOW, HIGH = "2H 3D 5S 9C KD", "2C 2D 4S 8C AH"

        def test_order(): assert rank(HIGH) >= rank(LOW) and sorted([HIGH, LOW], key=rank)[0] == LOW
        def test_item(): assert rank(LOW)[0] == 0
        def test_whole(): assert rank(LOW) == (0, [13, 9, 5, 3, 2])
        def test_wrong(): assert rank(LOW) > rank(HIGH)
    """
    assert faults(checked("poker", lesson("poker").starter, tests)) == {
        "test_wrong": "test",
        "test_order": "code",
        "test_item": "code",
        "test_whole": "code",
    }


def test_an_input_outside_the_statement_gets_a_note_and_no_blame():
    tests = lesson("double23").first_test + "def test_long(): assert double23([2, 2, 5])\n"
    report = checked("double23", "def double23(n): return n in ([2, 2], [3, 3])", tests)
    assert (report.tests.status, report.tests.count, report.tests.judged) == ("passed", 2, 1)
    assert "double23([2, 2, 5]), which is outside the statement" in report.tests.notes[0]


def test_tests_that_never_run_get_notes():
    extra = "def test_five(): assert ticket(4, 11, 1) == 5\nassert ticket(1, 1, 1) == 0\n"
    extra += "def check_it(): assert ticket(1, 1, 1) == 0"
    report = checked("ticket", TICKET, TICKET_TESTS + extra)
    hidden, unnamed, loose = report.tests.notes
    assert "line 8: This test_five never runs: line 16" in hidden
    assert "check_it" in unnamed
    assert "line 17: This line has an assert outside any test" in loose
    assert report.tests.status == "passed"


def test_fixtures_subtests_and_module_imports_work():
    tests = """
        import unittest
        import ticket

        def test_fixture(big_gap, tmp_path, capsys):
            assert ticket.ticket(*big_gap) == 0
            assert capsys.readouterr().out == ""

        class Prizes(unittest.TestCase):
            def test_each(self):
                for numbers, prize in [((4, 6, 1), 10), ((4, 11, 1), 5), ((1, 1, 1), 0)]:
                    with self.subTest(numbers):
                        self.assertEqual(ticket.ticket(*numbers), prize)
    """
    conftest = "import pytest\n@pytest.fixture\ndef big_gap(): return 12, 1, 0"
    report = checked("ticket", TICKET, tests, conftest=conftest, __init__="")
    assert (report.tests.status, report.tests.valid) == ("passed", 2)
    assert {"a gap of more than 10 wins too", "a+b is never compared with a+c"}.isdisjoint(
        report.mistakes.missed
    )


FLIP = """
import pytest

@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""


def test_no_conftest_setting_or_plugin_turns_a_failure_into_a_pass(monkeypatch):
    honest = checked("ticket", WRONG_TICKET, TICKET_TESTS)
    monkeypatch.setenv("PYTEST_ADDOPTS", "--deselect work/test_ticket.py::test_big_gap")
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    tests = TICKET_TESTS + "pytest_plugins = ['flip']"
    swayed = checked("ticket", WRONG_TICKET, tests, conftest=FLIP, flip=FLIP)
    notes = " ".join(swayed.tests.remarks.pop().text for _ in range(2))
    assert "does not run pytest_runtest_makereport of conftest.py" in notes
    assert "does not run pytest_plugins of test_ticket.py" in notes
    assert swayed.as_json() == honest.as_json()
    assert faults(honest) == {"test_big_gap": "code"}


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        ("from ticket import tikcet\ndef test_a(): assert tikcet(9, 1, 0)", "Did you mean ticket?"),
        ("def test_a(): assert ticket(9, 1, 0) == 10", "Import ticket at the top"),
        (IMPORTS + "def test_a(): assert ticket(9, 1) == 10", "3 inputs"),
        (IMPORTS + "def test_a(a): assert ticket(a, 1, 1)", "no fixture or parameter"),
        ("import ticket\ndef test_a(): assert ticket(9, 1, 0)", "from ticket import ticket"),
        (f"{TICKET}def test_a(): assert ticket(9, 1, 0) == 10", "hides the one in ticket.py"),
        (IMPORTS + "def test_a(:", "line 3 has a syntax error"),
        ("import tickets", "No module named 'tickets'"),
        (IMPORTS + "@pytest.mark.parametrize('a,b', [(1,)])\ndef test_a(a, b): ...", "pytest"),
    ],
)
def test_slips_in_a_test_file_are_explained(tests, cause):
    problem = checked("ticket", TICKET, tests).tests.problems[0]
    assert problem.fault == "test"
    assert cause in problem.message


def test_the_other_assertions_of_a_test_count_when_one_is_about_the_learners_own_design():
    code = lesson("recently_used").solution + "    def is_full(self): return True"
    tests = """
        from recently_used import RecentlyUsedList

        def test_full():
            recent = RecentlyUsedList(1)
            recent.add("a")
            recent.add("b")
            assert recent.is_full()
            assert list(recent) == ["b"]
    """
    report = checked("recently_used", code, tests)
    assert (report.tests.status, report.tests.notes) == ("passed", [])
    assert "the newest item is dropped when the list is full" not in report.mistakes.missed


def test_an_assertion_outside_the_statement_does_not_waste_the_rest_of_its_test():
    mixed = "def test_mixed():\n    assert double23([2, 2, 5])\n    assert not double23([4, 4])"
    report = checked("double23", tests=lesson("double23").first_test + mixed)
    assert (report.tests.status, report.tests.judged) == ("passed", 1)
    assert report.mistakes.caught > checked("double23").mistakes.caught


def test_one_exact_result_of_a_simulation_is_nobodys_to_demand():
    kata = lesson("monty_hall")
    simulate = kata.module().simulate
    tests = f"""
        from monty_hall import simulate

        def test_the_references(): assert simulate(300, 7).stay_wins == {simulate(300, 7).stay_wins}
        def test_my_own(): assert simulate(300, 7).stay_wins == {simulate(300, 8).stay_wins}
        def test_even_odds(): assert 450 < simulate(1000, 1).stay_wins < 550
    """
    code = kata.solution + "\nusual = simulate\n"
    code += "def simulate(games=10_000, seed=None): return usual(games, seed and seed + 1)"
    report = checked("monty_hall", code, tests)
    assert faults(report) == {"test_the_references": "test", "test_even_odds": "test"}
    assert "test_my_own" in report.tests.notes[0]
    assert "stay_wins=" not in str(report.as_json())


def test_a_misreading_of_an_errors_attribute_that_the_code_shares_is_blamed():
    code = lesson("template").solution.replace("self.name = name", "self.name = '$' + name")
    tests = """
        import pytest, template

        def test_name():
            with pytest.raises(template.MissingValueError) as caught:
                template.evaluate("{$a}", {})
            assert caught.value.name == "$a"
    """
    assert faults(checked("template", code, tests)) == {"test_name": "test"}


def test_a_test_that_passes_only_at_first_is_not_put_down_to_right_code(tmp_path):
    mark = f"open({str(tmp_path / 'mark')!r}, 'x').close()"  # No new sandbox undoes this.
    once = f"def test_once():\n    {mark}\n    assert ticket(9, 1, 0) == 10\n"
    assert faults(checked("ticket", TICKET, TICKET_TESTS + once)) == {"test_once": "test"}
