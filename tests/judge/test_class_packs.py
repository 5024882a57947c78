"""Packs whose katas have class methods, static methods and class attributes."""

import shutil
from pathlib import Path

import pytest

import katabox
from katabox.authoring.pack_check import findings_in
from katabox.packs import Kata
from katabox.packs.lesson import lesson_of
from tests.checking import check, check_code

SOLUTION = """
class Money:
    CENTS = 100

    def __init__(self, cents):
        self.cents = cents

    @classmethod
    def from_euros(cls, euros):
        return cls(euros * cls.CENTS)

    @staticmethod
    def total(amounts):
        return sum(amounts)

    def split(self, parts):
        return self.cents // parts
"""
EXERCISE = """
from katabox.exercise import Exercise, Mistake, Rule

exercise = Exercise(
    names=["Money"],
    generate=lambda random: ["Money.CENTS", "Money(9).split(3)"],
    allows={"Money.from_euros": lambda euros: euros >= 0, "Money.total": lambda amounts: True,
            "Money.split": lambda parts: parts > 0},
    rules=[
        Rule("A euro is 100 cents.", "Try two.", ["Money.from_euros(2).cents"],
             [Mistake("euros are cents", {"euros * cls.CENTS": "euros"})]),
        Rule("All count.", "Try two.", ["Money.total([1, 2])"],
             [Mistake("the first is lost", {"sum(amounts)": "sum(amounts[1:])"})]),
    ],
)
"""
FIRST_TEST = "from money import Money\ndef test_cents(): assert Money(5).cents == 5\n"
FILES = {
    "kata.toml": 'summary = "Money"',
    "statement.md": "# Money\n\n`Money.from_euros`, `Money.total`, `split`, `CENTS`.\n\n"
    "```\n>>> Money(5).cents\n5\n```\n",
    "solution.py": SOLUTION,
    "exercise.py": EXERCISE,
    "start/money.py": "class Money:\n    def __init__(self, cents): raise NotImplementedError\n",
    "start/test_money.py": FIRST_TEST,
}


@pytest.fixture
def money(tmp_path):
    def written(old="", new=""):
        (tmp_path / "money/start").mkdir(parents=True)
        assert old in EXERCISE
        for name, text in (FILES | {"exercise.py": EXERCISE.replace(old, new, 1)}).items():
            (tmp_path / "money" / name).write_text(text)
        return Kata(tmp_path / "money")

    return written


def test_such_a_pack_is_sound(money):
    assert findings_in(money()) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("def from_euros", "def in_euros", "raises AttributeError"),
        ("    CENTS = 100", "    CENTS = 100.0", "200.0"),
        ("return sum(amounts)", "amounts.append(0); return sum(amounts)", "it is now [1, 2, 0]"),
    ],
)
def test_a_wrong_member_fails(money, old, new, told):
    verdict = check_code(lesson_of(money()), SOLUTION.replace(old, new))
    assert verdict.status == "failed"
    assert any(
        told in problem.actual for problem in [*verdict.problems, *verdict.wrong_cases.values()]
    )


def test_tests_of_such_members_catch_mistakes_and_may_go_outside(money):
    tests = FIRST_TEST + (
        "def test_euros(): assert Money.from_euros(euros=2).cents == 2 * Money.CENTS\n"
        "def test_total(): assert Money.total([1, 2]) == 3\n"
        "def test_debt(): assert Money.from_euros(-1).cents == 0\n"
    )
    work = {"money.py": SOLUTION.encode(), "test_money.py": tests.encode()}
    report = check(lesson_of(money()), work)
    assert report.passed
    assert "Money.from_euros(-1), which is outside the statement" in report.tests.notes[0]


@pytest.mark.parametrize(
    ("case", "fault"),
    [
        ("Money.from_euro(2)", "fails on the reference by accident, with AttributeError"),
        ("Money(1, 2).cents", "fails on the reference by accident, with TypeError"),
        ("Money.total(['a'])", "fails on the reference by accident, with TypeError"),
        ("Money(4).split(-2)", "calls Money.split with arguments that `allows` refuses"),
        ("Money.from_euros(-1).cents", "calls Money.from_euros with arguments that `allows`"),
    ],
)
def test_a_case_that_slips_is_a_fault_of_the_pack(money, case, fault):
    (found,) = findings_in(money('"Money.CENTS"', f'"{case}"')).faults
    assert fault in found


def test_a_missing_field_is_named(money):
    (found,) = findings_in(money("    names=", "    # ")).faults
    assert found.endswith("Exercise(...) needs `names`")


def test_a_rule_without_a_mistake_gets_a_warning(money):
    findings = findings_in(
        money("    ],\n)", '    Rule("Share.", "Try.", ["Money(4).split(2)"])])')
    )
    assert findings == ([], ["no test needs to cover the rule 'Share.': give it a mistake"])


@pytest.mark.slow
def test_a_constant_answer_that_would_survive_gets_a_warning(tmp_path):
    folder = Path(shutil.copytree(Path(katabox.__file__).parent / "example-pack", tmp_path / "p"))
    assert findings_in(Kata(folder / "leap_year")) == ([], [])
    with (folder / "leap_year/exercise.py").open("a") as exercise:
        exercise.write(
            "\nnever = Mistake('none is one', {'year % 400 == 0': 'False'})\n"
            "exercise.rules[:] = [Rule('Some are.', 'Try.', ['leap_year(2000)'], [never])]\n"
        )
    (warning,) = findings_in(Kata(folder / "leap_year")).warnings
    assert "a leap_year that always gives True" in warning
