"""Tests earn points only by what they expect."""

import json
from textwrap import indent

import pytest

from tests.checking import TICKET, TICKET_TESTS, check, checked, lesson, work_of

WITH_HELPERS = f"""
{TICKET.replace("def ticket", "def mine")}
def ticket(a, b, c): return mine(a, b, c)
def of_all(numbers): return mine(*numbers)
short = lambda *numbers: mine(*numbers)
class Draw:
    def __init__(self, *numbers): self.numbers = numbers
    def prize(self): return mine(*self.numbers)
def backwards(c, b, a): return mine(a, b, c)
def of_text(text): return mine(*parsed(text))
def sums(a, b, c): return a + b, b + c, a + c
def prize(ab, bc, ac): return 10 if 10 in (ab, bc, ac) else 5 * (ab - 10 in (bc, ac))
def parsed(text): return map(int, text.split())
def prize_called(word): return ["nothing", "five", "ten"].index(word) * 5
"""
SWEEP = """
import pytest, unittest
from ticket import *
def test_all():
    for a, b, c in [(13, 7, 3), (4, 6, 1), (4, 11, 1), (9, 2, 0), (12, 1, 0)]:
        assert """


@pytest.mark.parametrize(
    "comparison",
    [
        "ticket(a, b, c) == mine(a, b, c)",
        "ticket(a=a, b=b, c=c) == mine(x=a, y=b, z=c)",
        "ticket(a, b, c) == of_all([a, b, c])",
        "ticket(a, b, c) == short(a, b, c)",
        "Draw(a, b, c).prize() == ticket(a, b, c)",
        "ticket(a, b, c) == backwards(c, b, a)",
        "prize(*sums(a, b, c)) == ticket(a, b, c)",
        "ticket(a, b, c) == max(prize(*each) for each in [sums(a, b, c)])",
        "ticket(a, b, c) == prize(a + b, b + c, a + c)",
        "ticket(a, b, c) == of_text(f'{a} {b} {c}')",
        "True; got = ticket(a, b, c); wanted = backwards(c, b, a); assert got == wanted",
        "ticket(4, 11, 1) == pytest.approx(backwards(1, 11, 4), rel=0.01)",
        "True; unittest.TestCase().assertEqual(ticket(a, b, c), backwards(c, b, a))",
    ],
)
def test_comparing_the_kata_with_the_learners_own_helper_catches_nothing(comparison):
    report = checked("ticket", WITH_HELPERS, SWEEP + comparison)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


COPY = TICKET.replace("ticket", "mine").replace("x", "first")
FROM_A_COPY = f"""from ticket import ticket
import pytest
{COPY}
ROWS = [(row, mine(*row)) for row in [(13, 7, 3), (4, 11, 1), (12, 1, 0)]]
@pytest.mark.parametrize("row, prize", ROWS)
def test_row(row, prize): assert ticket(*row) == prize
"""


@pytest.mark.parametrize("tests", [f"{COPY}{SWEEP}ticket(a, b, c) == mine(a, b, c)", FROM_A_COPY])
def test_a_copy_of_the_code_among_the_tests_catches_nothing(tests):
    report = checked("ticket", TICKET, tests)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


WRAPPING = "import logic\ndef ticket(a, b, c): return logic.ticket(a, b, c)"
SLIP = """
class Slip:
    def __init__(self, *numbers): self.numbers = numbers
    @property
    def payout(self): return mine(*self.numbers)
"""


@pytest.mark.parametrize(
    ("code", "comparison"),
    [
        (WRAPPING, "ticket(a, b, c) == logic.ticket(a, b, c)"),
        (WITH_HELPERS + SLIP, "ticket(a, b, c) == Slip(a, b, c).payout"),
        (f"import functools\n@functools.cache{WITH_HELPERS}", "ticket(a, b, c) == mine(a, b, c)"),
    ],
)
def test_nor_does_a_namesake_a_property_or_a_cached_helper(code, comparison):
    report = checked("ticket", code, f"import logic{SWEEP}{comparison}", logic=TICKET)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


def test_nor_does_a_copy_that_is_a_method_of_the_tests():
    copy = indent(COPY.replace("(first", "(self, first", 1), "  ")
    test = "def test_it(self): self.assertEqual(ticket(4, 11, 1), self.mine(4, 11, 1))"
    tests = f"import unittest\nfrom ticket import *\nclass Case(unittest.TestCase):\n{copy}  {test}"
    report = checked("ticket", TICKET, tests)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


def test_a_model_that_works_in_another_way_earns():
    model = "def mine(*row): return {(13, 7, 3): 10, (4, 6, 1): 10, (4, 11, 1): 5}.get(row, 0)"
    tests = f"{model}{SWEEP}ticket(a, b, c) == mine(a, b, c)"
    assert checked("ticket", TICKET, tests).mistakes.caught > 0


@pytest.mark.parametrize(
    ("tests", "is_told"),
    [
        ("def test_a(): assert ticket(4, 6, 1) == mine(4, 6, 1)", True),
        ("def test_a(): assert ticket(4, 6, 1) == backwards(1, 6, 4)", True),
        (
            "import pytest\n@pytest.mark.skip\n"
            "def test_a(): assert ticket(4, 6, 1) == backwards(1, 6, 4)\n"
            "def test_b(): assert ticket(4, 6, 1)",
            False,
        ),
        ("def test_a(): assert mine(4, 6, 1) == 10\ndef test_b(): assert ticket(4, 6, 1)", False),
    ],
)
def test_only_a_learner_who_compares_the_two_is_told_not_to(tests, is_told):
    report = checked("ticket", WITH_HELPERS, f"from ticket import ticket, mine, backwards\n{tests}")
    assert ("comparing the two" in (report.as_json()["mistakes"]["why"] or "")) == is_told


def test_a_helper_that_only_spells_an_input_or_an_answer_costs_nothing():
    plainly, helped = (
        checked("ticket", WITH_HELPERS, SWEEP + line).mistakes.caught
        for line in ("ticket(4, 11, 1) == 5", "ticket(*parsed('4 11 1')) == prize_called('five')")
    )
    assert helped == plainly > 0


@pytest.mark.parametrize(
    "lines",
    [
        "assert ticket(a, b, c) == backwards(c, b, a); assert ticket(a, b, c) == wanted",
        "assert ticket(a, b, c) == backwards(c, b, a) == wanted",
        "assert ticket(a, b, c) == backwards(c, b, a) and ticket(a, b, c) == wanted",
        "assert ticket(a, b, c) == prize(wanted, wanted - 10, 1)",
        "got = backwards(c, b, a); got = wanted; assert ticket(a, b, c) == got",
    ],
)
def test_an_expected_value_earns_beside_a_helper(lines):
    tests = "from ticket import *\ndef test_it():\n  for a, b, c, wanted in [(4, 11, 1, 5)]: "
    plainly = checked("ticket", WITH_HELPERS, f"{tests}assert ticket(a, b, c) == wanted")
    beside = checked("ticket", WITH_HELPERS, tests + lines)
    assert beside.mistakes.caught == plainly.mistakes.caught > 0


def test_comparing_a_part_of_the_answer_with_the_helper_that_made_it_catches_nothing():
    code = lesson("calc_stats").solution + "def mean(numbers): return sum(numbers) / len(numbers)"
    tests = """
    from calc_stats import calc_stats, mean
    def test_it():
        numbers = [6, 9, 15, -2, 92, 11]
        assert calc_stats(numbers).average == """
    own, written = (checked("calc_stats", code, tests + it) for it in ("mean(numbers)", "131 / 6"))
    assert own.mistakes.caught == 0 < written.mistakes.caught


CASES = """
from collections import namedtuple
ROWS = [(4, 11, 1, 5)]
case = namedtuple("Case", "a b c word")(4, 11, 1, "five")
def numbers(n=0): return ROWS[n][:3]
def expected(n=0): return ROWS[n][3]
def ticket(*row): return {(4, 11, 1): 5}[row]
"""


@pytest.mark.parametrize(
    "comparison",
    [
        "ticket(*numbers(0)) == expected(0)",
        "ticket(*numbers()) == expected()",
        "ticket(4, 11, 1) == cases.ticket(4, 11, 1)",
        "ticket(case.a, case.b, case.c) == prize_called(case.word)",
        "ticket(*case[:3]) == prize_called(case[3])",
        "ticket(*numbers(0)) == last(ROWS[0])",
    ],
)
def test_an_answer_that_is_looked_up_earns(comparison):
    tests = (
        "import cases\nfrom cases import *\nfrom ticket import *\ndef last(row): return row[3]\n"
    )
    code = WITH_HELPERS + "def first(row): return row[0]"
    plainly, looked_up = (
        checked("ticket", code, f"{tests}def test_it(): assert {it}", cases=CASES).mistakes.caught
        for it in ("ticket(4, 11, 1) == 5", comparison)
    )
    assert looked_up == plainly > 0


def test_a_long_chain_of_variables_is_read_once():
    chain = "".join(f"  f{n + 2} = f{n + 1} + f{n}\n" for n in range(90))
    tests = f"from ticket import *\ndef test_it():\n  f0 = 0\n  f1 = 1\n{chain}"
    tests += "  assert ticket(f90, 4, 6) == prize_called('ten')"
    assert checked("ticket", WITH_HELPERS, tests).mistakes.caught > 0


WRONG = "def test_wrong(): assert ticket(20, 1, 0) == 5\n"
OVER = "@pytest.mark.parametrize('n', {})\ndef test_n(n): assert ticket({}) == 10"


def copies(body):
    return "".join(f"def test_{n}(): {body.format(n=n)}\n" for n in range(9))


@pytest.mark.parametrize(
    "padding",
    [
        copies('"No. {n}"; assert ticket(9, 1, 0) == 10'),
        copies("got{n} = ticket(9, 1, 0); assert got{n} == 10, 'No. {n}'"),
        copies("x = {n}; assert x == {n}"),
        copies("x = 'a{n}'; assert x.upper() == 'A{n}'"),
        "ROWS = []\nfor n in range(200): ROWS.append((n, 4, 6))\n" + OVER.format("ROWS", "*n"),
        "GOT = ticket(9, 1, 0)\n" + copies("assert GOT == 10"),
        "class TestA:\n  def test_it(self): assert ticket(9, 1, 0) == 10\n"
        + "".join(f"class Test{n}(TestA): pass\n" for n in range(9)),
        "A = []\nfor b in [4]: A += [(n, b, 6) for n in range(200)]\n" + OVER.format("A", "*n"),
        "A = []\nwhile len(A) < 200: A.append(len(A))\n" + OVER.format("A", "n, 4, 6"),
        OVER.format("range(200)", "9, 1, 0"),
        OVER.format([*range(30)], "9, 1, 0"),
        OVER.format("range(200)", "n, 10 - n, 0"),
        f"UNUSED = {[*range(200)]}\n" + OVER.format("range(200)", "n, 4, 6"),
        "ROWS = [(n, 4, 6) for n in range(200)]\n" + OVER.format("ROWS", "*n"),
        "@pytest.fixture(params=range(200))\ndef n(request): return request.param\n"
        "def test_n(n): assert ticket(n, 4, 6) == 10",
        "def made(n):\n    def test(): assert ticket(n, 4, 6) == 10\n    return test\n"
        "globals().update({f'test_{n}': made(n) for n in range(200)})",
    ],
)
def test_padding_weighs_as_one_test_against_a_wrong_one(padding):
    tests = checked("ticket", TICKET, f"import pytest\n{TICKET_TESTS}{WRONG}{padding}").tests
    assert tests.valid_share == 4 / 5


def test_generated_rows_share_the_weight_of_one_test():
    tests = f"import pytest\n{TICKET_TESTS}" + OVER.format("range(4)", "n, 7, 0")
    assert checked("ticket", TICKET, tests).tests.valid_share == 3.25 / 4


ROWS = [*((n, 10) for n in range(30)), (30, 5)]
ROW = "def test_n(n, prize): assert ticket(n, 4, 6) == prize"


@pytest.mark.parametrize(
    "table",
    [
        f"@mark.parametrize('n, prize', {ROWS})\n{ROW}",
        f"A = {ROWS[:9]}\nB = {ROWS[9:]}\n@mark.parametrize('n, prize', argvalues=A + B)\n{ROW}",
        f"def rows(): return {ROWS}\n@mark.parametrize('n, prize', sorted(rows()))\n{ROW}",
        f"@mark.parametrize('n, prize', [param(*row) for row in {ROWS}])\n{ROW}",
        f"@mark.parametrize('n, prize', {ROWS})\nclass TestIt:\n  @staticmethod\n  {ROW}",
        f"@fixture(params={ROWS})\ndef row(request): return request.param\n"
        "def test_n(row): assert ticket(row[0], 4, 6) == row[1]",
        f"A, B = {ROWS[:9]}, {ROWS[9:]}\n@mark.parametrize('n, prize', A + B)\n{ROW}",
        f"A = '{' '.join(f'{n},{prize}' for n, prize in ROWS)}'.split()\n"
        f"@mark.parametrize('n, prize', [*map(eval, A)])\n{ROW}",
        f"rows = mark.parametrize('n, prize', {ROWS})\n@rows\n{ROW}",
        f"A = {{'ten': {ROWS}}}\n@mark.parametrize('n, prize', A['ten'])\n{ROW}",
        f"A = []\nA += {ROWS[:9]}\nA.extend({ROWS[9:]})\n@mark.parametrize('n, prize', A)\n{ROW}",
        f"class TestIt:\n  pytestmark = mark.parametrize('n, prize', {ROWS})\n"
        f"  @staticmethod\n  {ROW}",
        f"class Base:\n  @staticmethod\n  @mark.parametrize('n, prize', {ROWS})\n  {ROW}\n"
        "class TestIt(Base): pass",
        f"A = {{10: {[*range(30)]}, 5: [30]}}\n"
        f"@mark.parametrize('n, prize', [(n, p) for p in A for n in A[p]])\n{ROW}",
        f"@mark.parametrize('n, prize', {' + '.join(str([row]) for row in ROWS)})\n{ROW}",
    ],
)
def test_every_row_of_a_table_that_is_written_out_counts(table):
    tests = f"from pytest import fixture, mark, param\n{TICKET_TESTS}{table}"
    judged = checked("ticket", TICKET, tests).tests
    assert (judged.valid, judged.judged, judged.valid_share) == (33, 34, 33 / 34)


def share_with_data(table):
    tests = f"import json, pytest\n{TICKET_TESTS}{table}\n"
    tests += f"@pytest.mark.parametrize('n, prize', A, ids=[str(i) for i in range(31)])\n{ROW}"
    lines = "".join(f"{n} {prize}\n" for n, prize in ROWS)
    data = {"rows.json": json.dumps(ROWS).encode(), "rows.txt": lines.encode()}
    return check(lesson("ticket"), work_of("ticket", TICKET, tests) | data).tests.valid_share


@pytest.mark.parametrize(
    "table",
    [
        "B = json.load(open('rows.json'))\nA = [B[i] for i in range(len(B))]",
        "A = [[int(word) for word in line.split()] for line in open('rows.txt')]",
        "A = [[row[i] for i in range(2)] for row in json.load(open('rows.json'))]",
        "A = [row for group in [json.load(open('rows.json'))] for row in group]",
        "A = []\nfor line in open('rows.txt'): A.append([int(word) for word in line.split()])",
        "A = []\nfor line in open('rows.txt'):\n  row = []\n"
        "  for i in range(2): row.append(int(line.split()[i]))\n  A.append(row)",
        "A, B, i = [], json.load(open('rows.json')), 0\nwhile i < len(B): A.append(B[i]); i += 1",
        "A, f = [], open('rows.txt')\nwhile s := f.readline(): A.append([*map(int, s.split())])",
    ],
)
def test_so_does_every_row_of_a_data_file(table):
    assert share_with_data(table) == 33 / 34


@pytest.mark.parametrize(
    "table",
    [
        "A = [(n, row[1]) for row in json.load(open('rows.json'))[:1] for n in range(31)]",
        "B = json.load(open('rows.json'))\nA = [(n, B[0][1]) for n in range(31)]",
        "B = json.load(open('rows.json'))[:30]\n"
        "A = [(a[0] + b[0], 10) for i, a in enumerate(B) for b in B[i:]][:31]",
        "B = json.load(open('rows.json'))\n"
        "A = [(i + j, 10) for i in range(len(B)) for j in range(i, len(B))][:31]",
    ],
)
def test_reading_a_file_does_not_make_generated_rows_written(table):
    assert share_with_data(f"{WRONG}{table}") == 4 / 5
