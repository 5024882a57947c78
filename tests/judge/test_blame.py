"""A wrong test is never put down to right code, and a fair one is never blamed."""

import pytest

from katabox.feedback.next_step import next_step
from katabox.packs.lesson import lesson_of
from tests.checking import (
    LEARNERS,
    TICKET,
    TICKET_TESTS,
    WRONG_TICKET,
    check,
    checked,
    faults,
    lesson,
)

from .made_up import MadeUpKata, with_cases

WRAPPERS = """
class Draw:
    def __init__(self, *numbers):
        self.numbers = numbers
    def prize(self):
        return ticket(*self.numbers)
    def doubled(self):
        return 3 * self.prize()

def prizes(*draws):
    return [ticket(*draw) for draw in draws]

def notice(*numbers):
    return f"You win {ticket(*numbers)}!"
"""
THROUGH_A_CORE = """
class Rules:
    def prize(self, a, b, c):
        return 10 if 10 in (a + b, b + c, a + c) else 5 if 10 in (a - c, b - c) else 0

def ticket(a, b, c):
    return Rules().prize(a, b, c)
"""


def fault_of(kata_id, code, line):
    tests = f"import pytest\nfrom {kata_id} import *\ndef test_it():\n    {line}\n"
    report = checked(kata_id, code, tests)
    assert report.code.status == "passed"
    return faults(report).get("test_it", "passes") or "nobody"


@pytest.mark.parametrize(
    ("kata_id", "line"),
    [
        ("fizzbuzz", "assert fizzbuzz(5) == str(5)"),
        ("fizzbuzz", "assert repr(fizzbuzz(9)) == repr('9')"),
        ("fizzbuzz", "assert type(fizzbuzz(7)) is int"),
        ("ticket", "assert str(ticket(1, 1, 1)) == '5'"),
        ("ranges", "assert str(Range(0, 3).stop) == '4'"),
        ("potter", "assert str(price([1, 2])) == '16.00'"),
    ],
)
def test_showing_an_answer_does_not_excuse_a_wrong_test(kata_id, line):
    assert fault_of(kata_id, None, line) == "test"


@pytest.mark.parametrize(
    ("kata_id", "line", "fault"),
    [
        ("calc_stats", "assert str(calc_stats([1])) == 'one number'", "nobody"),
        ("calc_stats", "assert f'{calc_stats([1])!r}'.startswith('Mine')", "nobody"),
        ("potter", "assert str(price([1])) == '8.000000'", "nobody"),
    ],
)
def test_how_a_result_is_shown_is_the_learners_choice(kata_id, line, fault):
    assert fault_of(kata_id, None, line) == fault


@pytest.mark.parametrize(
    "line",
    [
        "assert Draw(1, 1, 1).prize() == 5",
        "assert 5 == Draw(1, 1, 1).prize()",
        "won = Draw(1, 1, 1).prize(); wanted = 5; assert won == wanted",
        "assert prizes((9, 1, 0), (1, 1, 1)) == [10, 5]",
        "assert notice(4, 11, 1) == 'You win 10!'",
        "with pytest.raises(ValueError): Draw(1, 1, 1).prize()",
    ],
)
def test_a_wrong_answer_expected_through_the_learners_own_code(line):
    assert fault_of("ticket", TICKET + WRAPPERS, line) == "test"


@pytest.mark.parametrize(
    "line", ["assert Draw(9, 1, 0).doubled() == 20", "assert notice(9, 1, 0) == 'Prize: 10'"]
)
def test_a_fair_test_of_a_faulty_wrapper_is_not_blamed_and_nothing_is_to_be_bent(line):
    tests = f"{TICKET_TESTS}from ticket import Draw, notice\ndef test_it():\n    {line}\n"
    report = checked("ticket", TICKET + WRAPPERS, tests)
    assert faults(report) == {"test_it": None}
    assert "Make" not in next_step(lesson("ticket"), report).advice


def test_a_wrong_test_of_the_helper_that_gives_the_katas_answers():
    assert fault_of("ticket", THROUGH_A_CORE, "assert Rules().prize(1, 1, 1) == 5") == "test"


def test_an_attribute_that_the_learner_also_has_does_not_excuse_a_wrong_test():
    code = TICKET + "class Box:\n    def __init__(self): self.items = []"
    line = "for numbers, prize in {(1, 1, 1): 5}.items(): assert ticket(*numbers) == prize"
    assert fault_of("ticket", code, line) == "test"


def test_a_kata_written_in_another_file_has_the_reference_behind_it_there_too():
    tests = TICKET_TESTS.replace("from ticket", "from prizes")
    assert checked("ticket", "from prizes import ticket", tests, prizes=TICKET).passed


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("assert Rules().prize(9, 1, 0) == 10", "never reaches `ticket`"),
        ("assert ticket(9, 1, 0) is not None", "passes even when `ticket` gives it a wrong answer"),
    ],
)
def test_tests_that_catch_nothing_are_told_why(body, why):
    tests = f"from ticket import *\ndef test_it():\n    {body}\n"
    report = checked("ticket", THROUGH_A_CORE, tests)
    assert report.mistakes.caught == 0
    assert why in report.mistakes.why
    assert report.tests.notes[0] == report.mistakes.why


def test_the_test_that_would_reach_the_kata_does():
    tests = "from ticket import *\ndef test_it():\n    assert Rules().prize(9, 1, 0) == 10\n"
    shown = checked("ticket", THROUGH_A_CORE, tests).mistakes.why.split("`")[-2]
    call = shown.removeprefix("assert ").partition(" == ")[0]
    filled = f"assert {call} == {eval(call, vars(lesson('ticket').module()))}"
    assert checked("ticket", THROUGH_A_CORE, f"{tests}    {filled}").mistakes.caught


@pytest.mark.parametrize(
    ("code", "tests", "light"),
    [
        ("def ticket(:", TICKET_TESTS, "amber"),
        (TICKET, "", "amber"),
        (TICKET, "from ticket import helper\ndef test_a(): pass", "amber"),
        ("def ticket(a, b, c): return 0", TICKET_TESTS, "red"),
        (TICKET, "from ticket import ticket\ndef test_a(): assert ticket('a', 1, 1)", "red"),
        ("def ticket(a, b, c): return 10", None, "green"),
    ],
)
def test_the_light_is_what_plain_pytest_would_show(code, tests, light):
    assert checked("ticket", code, tests).light == light


def test_a_mistake_behaves_the_same_whichever_way_a_test_is_run():
    """The second and later rounds call simple tests without pytest."""
    tests = (LEARNERS / "bowling/test_bowling.py").read_text()
    code = (LEARNERS / "bowling/bowling.py").read_text()
    forcing = "\n@pytest.fixture(autouse=True)\ndef through_pytest(): pass\n"
    assert checked("bowling", code, tests).as_json() == (
        checked("bowling", code, tests + forcing).as_json()
    )


@pytest.mark.parametrize(
    ("kata_id", "body", "fault"),
    [
        ("recently_used", "assert isinstance(RecentlyUsedList(), abc.Sequence)", "code"),
        ("recently_used", "assert hasattr(RecentlyUsedList(), 'count')", "code"),
        ("recently_used", "assert callable(RecentlyUsedList.count)", "code"),
        ("ranges", "with pytest.raises(AttributeError): Range(0, 1).start = 3", "code"),
        ("ranges", "assert pickle.loads(pickle.dumps(Range(0, 1))) == Range(0, 1)", "code"),
        ("word_ladder", "assert Game('cat', 'cot', ['cat', 'cot']).words", "code"),
        ("calc_stats", "assert calc_stats([1, 2]) == Stats(1, 2, 2, 3)", "code"),
        ("calc_stats", "assert calc_stats([1]).minimun == 1", "test"),
        ("ticket", "assert isinstance(ticket(1, 2, 3), str)", "test"),
        ("rotate_left", "assert isinstance(rotate_left([1, 2, 3]), tuple)", "test"),
    ],
)
def test_a_test_of_the_learners_design_is_fair_before_the_code_is_written(kata_id, body, fault):
    imports = f"import pickle, pytest\nfrom collections import abc\nfrom {kata_id} import *\n"
    report = checked(kata_id, lesson(kata_id).starter, f"{imports}def test_it():\n    {body}\n")
    assert faults(report) == {"test_it": fault}


@pytest.mark.parametrize(
    ("kata_id", "line", "advice"),
    [
        ("calc_stats", "assert calc_stats([1, 2]).min == 1", "Did you mean minimum?"),
        ("calc_stats", "assert calc_stats([1, 3]).avg == 2", "Did you mean average?"),
        ("calc_stats", "assert calc_stats([1, 2])['count'] == 2", "Write `.count`"),
        ("ranges", "assert Range(1, 1).empty", "Did you mean is_empty?"),
        ("rotate_left", "assert rotate_left([1, 2, 3]).length == 3", "len("),
        ("ticket", "assert tiket(9, 1, 0) == 10", "Did you mean `ticket`?"),
    ],
)
def test_asking_for_an_answer_in_the_wrong_way_is_the_tests_fault(kata_id, line, advice):
    report = checked(kata_id, None, f"from {kata_id} import *\ndef test_it():\n    {line}\n")
    assert faults(report) == {"test_it": "test"}
    assert advice in report.tests.problems[0].message


@pytest.mark.parametrize(
    "line",
    [
        "assert calc_stats([1, 3]).median == 2",
        "assert len(calc_stats([1, 3])) == 2",
    ],
)
def test_right_code_is_not_told_to_meet_a_demand_that_the_statement_lacks(line):
    tests = f"import pytest\nfrom calc_stats import *\ndef test_it():\n    {line}\n"
    (problem,) = checked("calc_stats", None, tests).tests.problems
    assert problem.is_in_doubt
    assert "the statement leaves to you" in problem.message


def test_a_kata_written_under_another_name_has_the_reference_behind_that_too():
    code = TICKET.replace("def ticket", "def prize") + "ticket = prize\n"
    tests = TICKET_TESTS.replace("import ticket", "import prize").replace("ticket(", "prize(")
    assert checked("ticket", code, tests).passed
    wrong = checked("ticket", code, f"{tests}def test_it():\n    assert prize(1, 1, 1) == 5\n")
    assert faults(wrong) == {"test_it": "test"}


def test_an_import_that_is_there_is_not_asked_for():
    tests = "from ticket import ticket\ndef test_it():\n    for n in []: assert ticket(n, 1, 1)\n"
    (problem,) = checked("ticket", None, tests).tests.problems
    assert problem.message == "No test calls your code. Write one that calls `ticket`."


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("assert callable(ticket) and ticket(1, 1, 1) == 5", "test"),
        ("with patch('builtins.print'): assert ticket(1, 1, 1) == 5", "test"),
        ("with patch('builtins.print') as p: ticket(9, 1, 0); p.assert_called_with(10)", "test"),
        ("self.assertTrue(Draw(1, 1, 1).prize() == 5)", "test"),
        ("self.assertRaises(ValueError, Draw(1, 1, 1).prize)", "test"),
        ("self.assertRegex(notice(9, 1, 0), 'Prize')", None),
        ("with patch('ticket.ticket', return_value=7): assert Draw(1, 1, 1).prize() == 7", None),
        ("assert ticket(9, 1, 0) == 10 and ticket(1, 1, 1) == 0, 'both'", None),
    ],
)
def test_the_form_of_an_assertion_does_not_move_the_blame(line, fault):
    imports = "import unittest\nfrom unittest.mock import patch\nfrom ticket import *\n"
    tests = f"{imports}class TestIt(unittest.TestCase):\n    def test_it(self):\n        {line}\n"
    assert faults(checked("ticket", TICKET + WRAPPERS, tests)).get("TestIt::test_it") == fault


AIDS = "def same(got, want):\n    {}\n"


@pytest.mark.parametrize("code", [TICKET, WRONG_TICKET], ids=["right", "wrong"])
@pytest.mark.parametrize(
    ("tests", "aid"),
    [
        ("def test_it(): same(ticket(12, 1, 0), 5)", "assert got == want"),
        ("def test_it(): same(ticket(12, 1, 0), 5)", "if got != want: raise AssertionError"),
        ("GOT = ticket(12, 1, 0)\ndef test_it(): assert GOT == 5", "pass"),
        ("def test_it(got=ticket(12, 1, 0)): assert got == 5", "pass"),
        (
            "kept = []\ndef test_first(): kept.append(ticket(12, 1, 0)); assert kept\n"
            "def test_it(): assert kept == [5]",
            "pass",
        ),
    ],
    ids=["helper", "raising helper", "import", "default", "earlier test"],
)
def test_a_wrong_test_is_blamed_wherever_its_call_and_its_assert_are(tests, aid, code):
    head = "from ticket import ticket\nfrom aids import same\n"
    assert faults(checked("ticket", code, head + tests, aids=AIDS.format(aid))) == {
        "test_it": "test"
    }


def test_a_helper_that_rejects_a_right_answer_by_another_error_is_a_check_too():
    tests = "from ticket import *\nfrom aids import *\ndef test_it(): same(ticket(9, 1, 0), 5)"
    aids = AIDS.format("if got != want: raise ValueError")
    assert faults(checked("ticket", TICKET, tests, aids=aids)) == {"test_it": "test"}


def test_a_bug_elsewhere_does_not_move_the_blame_to_the_code():
    code = WRONG_TICKET + "def expect(want, *draw): assert ticket(*draw) == want\n"
    tests = "from ticket import expect\ndef test_it(): expect(5, 9, 1, 0)"
    assert faults(checked("ticket", code, tests)) == {"test_it": "test"}


def test_neither_a_hook_nor_async_excuses_a_wrong_test():
    tests = """
        import unittest
        from ticket import ticket
        def test_it(): assert ticket(9, 1, 0)[0] == 10
        class Case(unittest.IsolatedAsyncioTestCase):
            async def test_it(self): self.assertEqual(ticket(9, 1, 0), 5)
    """
    report = checked("ticket", TICKET, tests, conftest="def pytest_configure(config): pass")
    assert faults(report) == {"test_it": "test", "Case::test_it": "test"}


def test_a_test_that_sets_the_learners_own_attribute_does_not_contradict_the_statement():
    code = """
        class RecentlyUsedList:
            def __init__(self, capacity=None): self.kept = []
            def add(self, item): self.kept.insert(0, item)
            def __len__(self): return len(self.kept)
    """
    tests = """
        from recently_used import RecentlyUsedList
        def test_it():
            recent = RecentlyUsedList()
            recent.kept = ["b", "a"]
            recent.add("a")
            assert len(recent) == 2
    """
    assert faults(checked("recently_used", code, tests)) == {"test_it": "code"}


def test_an_errors_wording_read_through_a_helper_gets_a_note():
    tests = """
        from bowling import score
        def message(rolls):
            try: score(rolls)
            except ValueError as error: return str(error)
        def test_gutter(): assert score([0] * 20) == 0
        def test_it(): assert message([11]) == "Too many!"
    """
    report = checked("bowling", None, tests)
    assert not faults(report)
    assert "fails on an error's wording" in report.tests.remarks[0].text


@pytest.mark.parametrize("kind", ["ValueError", "BadRoll"])
def test_asking_for_the_exact_type_of_an_error_still_catches_mistakes(kind):
    code = lesson("bowling").solution.replace("raise ValueError", f"raise {kind}")
    code = "class BadRoll(ValueError): pass\n" * (kind == "BadRoll") + code
    tests = f"""
        import pytest
        from bowling import *
        def test_it():
            with pytest.raises(Exception) as error: score([11] + [0] * 19)
            assert type(error.value) == {kind}
            assert score([10] * 12) == 300
    """
    report = checked("bowling", code, tests)
    assert (report.tests.valid, report.tests.notes) == (1, [])
    assert report.mistakes.caught > 0


HEIGHT = "import math\ndef height(angle): return 10 * math.sin(math.radians(angle))\n"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        *[(line, {}) for line in ("height(180) == 0", "not height(180)", "height(360) >= 0")],
        ("math.isclose(height(180), 0)", {}),
        ("True; TestCase().assertTrue(height(90) == 10 and height(180) == 0)", {}),
        ("math.isclose(height(30), 5.001)", {"test_it": "test"}),
        *[(line, {"test_it": "test"}) for line in ("height(30) == 5.001", "height(0) > 0")],
    ],
)
def test_the_references_rounding_is_not_held_against_a_test(line, fault):
    kata = MadeUpKata(HEIGHT, with_cases("height", "height(90)", "height(180)"))
    tests = "import math\nfrom unittest import TestCase\n"
    tests += "from task import height\ndef test_top(): assert height(90) == 10\n"
    work = {
        "task.py": HEIGHT.replace("10 * math.sin(", "round(10 * math.sin(").replace(
            "))", ")), 13)"
        ),
        "test_task.py": f"{tests}def test_it(): assert {line}",
    }
    report = check(lesson_of(kata), {name: text.encode() for name, text in work.items()})
    assert (report.code.status, faults(report)) == ("passed", fault)


def faults_in(solution, fields, code, tests):
    work = {"task.py": code.encode(), "test_task.py": f"from task import *\n{tests}".encode()}
    return faults(check(lesson_of(MadeUpKata(solution, fields)), work))


def test_a_tiny_answer_that_is_meant_is_not_taken_for_rounding():
    code = "def charge(n): return n * 1.602e-19"
    fields = with_cases("charge", "charge(1)", "charge(6e18)")
    tests = "def test_it(): assert charge(1) == 0"
    assert faults_in(code, fields, code, tests) == {"test_it": "test"}


STACK = """
class Stack:
    def __init__(self, most=None): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
"""


@pytest.mark.parametrize(
    ("steps", "fault"),
    [("s.push(1); s.push(2)", {"test_it": "test"}), ("s.push(2); s.push(3)", {})],
)
def test_a_test_that_follows_the_teachers_own_steps_can_be_wrong(steps, fault):
    fields = with_cases("Stack", "s = Stack()\ns.push(1)\ns.push(2)\ns.pop()", more="counts={}")
    tests = f"def test_it(): s = Stack(); {steps}; assert s.pop() == 1\n"
    tests += "def test_right(): s = Stack(); s.push(1); assert s.pop() == 1"
    assert faults_in(STACK, fields, STACK, tests) == fault


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("assert ticket(1.5, 2, 3) == 0; assert ticket(12, 1, 0) == 5", "test"),
        ("assert ticket(1.5, 2, 3) == 7; assert ticket(12, 1, 0) == 5", "test"),
        ("assert ticket(1.5, 2, 3) == ticket(9, 1, 0)", "passes"),
        ("got = ticket(1.5, 2, 3); assert ticket(9, 1, 0) == got", "passes"),
    ],
)
def test_a_call_outside_the_statement_excuses_only_what_depends_on_it(line, fault):
    assert fault_of("ticket", TICKET, line) == fault


def test_leaving_out_a_default_is_still_the_teachers_own_case():
    code, fields = "def f(a, b=2): return a * b", with_cases("f", "f(3, 2)", more="counts={}")
    assert faults_in(code, fields, code, "def test_it(): assert f(3) == 7") == {"test_it": "test"}


def test_looking_inside_an_answer_does_not_excuse_a_wrong_test():
    tests = "from calc_stats import *\ndef test_it():\n"
    tests += "  stats = calc_stats([1, 2]); print(vars(stats)); assert stats.count == 4"
    assert faults(checked("calc_stats", None, tests)) == {"test_it": "test"}


def test_a_long_test_that_shares_the_codes_bug_is_blamed():
    tests = "from ticket import ticket\ndef test_it():\n"
    tests += "  for n in range(600): assert ticket(4, 6, n) == 10\n  assert ticket(12, 1, 0) == 5"
    assert faults(checked("ticket", WRONG_TICKET, tests)) == {"test_it": "test"}


@pytest.mark.parametrize(
    ("mock", "fault"),
    [
        ("setattr(sys, 'stdin', None)", {"test_it": "test"}),
        ("setattr('sys.argv', [])", {"test_it": "test"}),
        ("setattr(sys.modules['ticket'], 'BONUS', 5, raising=False)", {}),
        ("syspath_prepend('.')", {"test_it": "test"}),
        ("setattr('ticket.BONUS', 5, raising=False)", {}),
    ],
)
def test_only_a_mock_that_could_sway_the_kata_excuses_a_test(mock, fault):
    code = "BONUS = 0\n" + TICKET.replace("else 0", "else BONUS")
    tests = f"import sys\n{TICKET_TESTS}def test_it(monkeypatch):\n"
    tests += f"    monkeypatch.{mock}\n    assert ticket(12, 1, 0) == 5"
    assert faults(checked("ticket", code, tests)) == fault


@pytest.mark.parametrize(
    "setting",
    ["recent.capacity = 0", "setattr(recent, 'capacity', 0)", "vars(recent)['capacity'] = 0"],
)
def test_a_bug_elsewhere_does_not_make_a_test_of_the_learners_own_attribute_wrong(setting):
    code = """
        class RecentlyUsedList:
            def __init__(self, capacity=None): self.kept, self.capacity = [], capacity
            def add(self, item): self.kept = [item, *self.kept][: self.capacity]
            def __len__(self): return len(self.kept)
    """
    tests = "from recently_used import *\ndef test_it():\n  recent = RecentlyUsedList()\n"
    tests += f"  {setting}\n  recent.add('a')\n  assert len(recent) == 0"
    assert "test_it" not in faults(checked("recently_used", code, tests))


BUGGY_STATS = (
    lesson("calc_stats").solution
    + """
right = calc_stats
def calc_stats(numbers):
    if not numbers: raise ValueError("nothing here")
    return right(numbers[:3])
"""
)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("with pytest.raises(ValueError, match='empty'): calc_stats([])", {}),
        ("assert 'empty' in str(pytest.raises(ValueError, calc_stats, []).value)", {}),
        ("assert str(pytest.raises(ValueError, calc_stats, []).value).startswith('em')", {}),
        ("TestCase().assertRegex(str(pytest.raises(ValueError, calc_stats, []).value), 'em')", {}),
        (
            "with pytest.raises(ValueError, match='nothing'): calc_stats([])\n"
            "    assert calc_stats([1, 2, 3, 4]).count == 4",
            {"test_it": "code"},
        ),
        (
            "error = pytest.raises(ValueError, calc_stats, []).value\n"
            "    assert ' ' in str(error) and calc_stats([1, 2, 3, 4]).count == 4",
            {"test_it": "code"},
        ),
    ],
)
def test_a_bug_elsewhere_does_not_make_the_code_answer_for_its_wording(lines, fault):
    tests = "import pytest\nfrom unittest import TestCase\nfrom calc_stats import calc_stats\n"
    report = checked("calc_stats", BUGGY_STATS, f"{tests}def test_it():\n    {lines}")
    assert (report.code.status, report.tests.valid, faults(report)) == ("failed", 1, fault)


def test_nor_for_its_rounding():
    solution = "def tenths(n): return n / 10"
    code = "def tenths(n): return min(n, 5) * 0.1"
    fields, tests = with_cases("tenths", "tenths(9)"), "def test_it(): assert tenths(3) == 0.3"
    assert faults_in(solution, fields, code, tests) == {"test_it": None}


@pytest.mark.parametrize(
    "check", ["'Buzz' in play(5)", "play(5).endswith('Buzz')", "play(5).startswith('Go')"]
)
def test_a_part_of_a_helpers_own_text_is_no_answer_of_the_katas(check):
    code = lesson("fizzbuzz").solution
    code += "\ndef play(n): return ' '.join(fizzbuzz(i) for i in range(1, n))"
    tests = f"from fizzbuzz import play\ndef test_it(): assert {check}"
    assert faults(checked("fizzbuzz", code, tests))["test_it"] != "test"


@pytest.mark.parametrize(
    "tools",
    [
        "def parse(text):\n    if text != ONE: raise Exception(text)\nONE = 1",
        "def parse(text, size=3):\n    n = len(text)\n    if n != size: raise ValueError(text)",
    ],
)
def test_a_module_of_the_learners_that_raises_an_exception_is_still_their_code(tools):
    tests = f"{TICKET_TESTS}from tools import parse\ndef test_it(): assert parse('1') == 1"
    assert faults(checked("ticket", TICKET, tests, tools=tools)) == {"test_it": "code"}


@pytest.mark.parametrize("ending", ["", "\n    return got"])
def test_a_helper_that_raises_on_an_unwanted_answer_is_part_of_the_tests(ending):
    helpers = "from ticket import ticket\ndef check(a, wanted):\n    got = ticket(a, 1, 0)\n"
    helpers += f"    if got != wanted: raise Exception(got){ending}"
    tests = f"{TICKET_TESTS}from helpers import check\ndef test_it(): check(12, 5)"
    assert faults(checked("ticket", TICKET, tests, helpers=helpers)) == {"test_it": "test"}


def test_a_mocks_own_assertion_is_a_check():
    tests = "from ticket import ticket\nfrom unittest.mock import Mock\ndef test_it():\n"
    tests += "    pay = Mock(); pay(ticket(9, 1, 0)); pay.assert_called_once_with(10)"
    assert checked("ticket", TICKET, tests).tests.valid == 1


@pytest.mark.parametrize(("first", "is_told"), [("recent.add('a')", True), ("pass", False)])
def test_an_object_that_tests_share_is_pointed_out(first, is_told):
    tests = "from recently_used import *\nrecent = RecentlyUsedList()\n"
    tests += f"def test_first(): {first}\ndef test_it(): assert len(recent) == 2"
    (problem,) = checked("recently_used", None, tests).tests.problems
    assert ("tests share `recent`" in problem.message) == is_told


@pytest.mark.parametrize(
    "lines",
    [
        "assert 'empty' in str(pytest.raises(ValueError, recent.add, '').value) and not recent",
        "refuses(recent)",
    ],
)
def test_a_bug_beside_a_check_of_the_wording_is_still_the_codes(lines):
    code = """
        class RecentlyUsedList(list):
            def add(self, item): self.append(item); raise ValueError("empty")
    """
    aids = "import pytest\ndef refuses(recent):\n"
    aids += (
        "  with pytest.raises(ValueError, match='empty'): recent.add('')\n  assert not len(recent)"
    )
    tests = "from aids import *\nfrom recently_used import *\n"
    tests += f"def test_it():\n  recent = RecentlyUsedList()\n  {lines}"
    assert faults(checked("recently_used", code, tests, aids=aids)) == {"test_it": "code"}
