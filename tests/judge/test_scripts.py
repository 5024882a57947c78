"""A test that starts a program by itself is judged as one that uses `run` is."""

import pytest

from tests.checking import checked, faults, lesson

RIGHT = lesson("cinema_price").solution
HEAD = """
import io, runpy, pytest
def printed_for(age, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{age}\\n"))
    %s
    return capsys.readouterr().out
@pytest.mark.parametrize("age, ending", %s)
def test_it(age, ending, monkeypatch, capsys):
    assert printed_for(age, monkeypatch, capsys).endswith(f"{ending}\\n")
"""
STARTS = [
    "runpy.run_path('cinema_price.py', run_name='__main__')",
    "runpy.run_module('cinema_price', run_name='__main__')",
    "exec(open('cinema_price.py').read(), {'__name__': '__main__'})",
]
ROWS = [(4, "Free"), (5, "Price: 6"), (18, "Price: 10"), (65, "Price: 7")]
OWN = """
age = int(input("Your age: "))
print("Free" if age < 5 else f"Price: {6 if age < 18 else 10 if age <= 65 else 7}")
"""


@pytest.mark.parametrize("start", STARTS)
def test_each_row_counts_and_catches(start):
    report = checked("cinema_price", RIGHT, HEAD % (start, ROWS))
    assert (report.tests.status, report.tests.valid) == ("passed", 4)
    assert report.mistakes.caught > 0


@pytest.mark.parametrize(
    ("row", "fault"),
    [((65, "Price: 10"), {"test"}), ((65, "Price: 7"), {"code"}), ((4, "Your age: Free"), set())],
)
def test_the_blame_follows_the_output_and_not_the_prompt(row, fault):
    report = checked("cinema_price", OWN, HEAD % (STARTS[0], [ROWS[0], row]))
    assert set(faults(report).values()) == fault


def test_a_wrong_row_is_blamed_though_the_screen_shows_a_prompt():
    report = checked("cinema_price", RIGHT, HEAD % (STARTS[0], [*ROWS, (70, "Free")]))
    assert (set(faults(report).values()), report.tests.valid_share) == ({"test"}, 4 / 5)


def test_a_right_test_that_takes_off_the_learners_prompt_is_not_blamed():
    tests = HEAD.replace(
        '.endswith(f"{ending}\\n")', ".removeprefix('Your age: ').strip() == ending"
    )
    report = checked("cinema_price", OWN, tests % (STARTS[0], ROWS[-1:]))
    assert set(faults(report).values()) == {"code"}


def asserting(assertion):
    ending = 'printed_for(age, monkeypatch, capsys).endswith(f"{ending}\\n")'
    lines = f"assert (out := printed_for(age, monkeypatch, capsys))\n    assert {assertion}"
    return HEAD.replace(f"assert {ending}", lines) % (STARTS[0], ROWS[-1:])


@pytest.mark.parametrize(
    "assertion",
    [
        "out == 'Your age: Price: 7\\n'",
        "'Your age: Price: 7' in out",
        "out.endswith('age: Price: 7\\n')",
        "out.removeprefix('Your age: ').splitlines() == ['Price: 7']",
    ],
)
def test_nor_is_one_that_expects_the_learners_prompt(assertion):
    assert set(faults(checked("cinema_price", OWN, asserting(assertion))).values()) == {"code"}


@pytest.mark.parametrize("code", [RIGHT, OWN])
@pytest.mark.parametrize("assertion", ["'Free' in out", "'Price: 8' in out", "out == 'Age: Free'"])
def test_a_wrong_output_is_blamed_however_it_is_sought(assertion, code):
    assert set(faults(checked("cinema_price", code, asserting(assertion))).values()) == {"test"}


@pytest.mark.parametrize("assertion", ["'years' in out", "out.startswith('Your age')"])
def test_a_test_of_the_prompt_alone_is_not_wrong(assertion):
    assert "test" not in faults(checked("cinema_price", RIGHT, asserting(assertion))).values()


@pytest.mark.parametrize("code", [RIGHT, OWN])
def test_a_prompt_is_no_excuse_where_none_was_shown(code):
    tests = "from program import run\ndef test_it(): assert run('65').lower() == 'Price: 7'"
    assert faults(checked("cinema_price", code, tests)) == {"test_it": "test"}


@pytest.mark.parametrize(("left", "fault"), [(15, "code"), (14, "test")])
@pytest.mark.parametrize("seeking", ["out == {!r}", "out.endswith({!r})"])
def test_output_of_several_lines_is_told_from_its_prompts_too(seeking, left, fault):
    code = "goal, saved = int(input('Goal: ')), int(input('Saved: '))\n"
    code += "print('Weeks: 1'); print('Left over:', goal - saved)"
    tests = "import io, runpy\ndef test_it(monkeypatch, capsys):\n"
    tests += "  monkeypatch.setattr('sys.stdin', io.StringIO('5\\n20\\n'))\n"
    tests += "  runpy.run_path('savings_goal.py'); out = capsys.readouterr().out\n"
    tests += "  assert " + seeking.format(f"Goal: Saved: Weeks: 1\nLeft over: {left}\n")
    assert faults(checked("savings_goal", code, tests)) == {"test_it": fault}


def test_tests_that_mock_print_each_count():
    tests = "import runpy\nfrom unittest.mock import patch\ndef said(age):\n"
    tests += "  with patch('builtins.input', return_value=age), patch('builtins.print') as shown:\n"
    tests += f"    {STARTS[0]}\n  return shown.call_args[0][0]\n"
    for age, words in [*ROWS, (70, "Free")]:
        tests += f"def test_{age}(): assert said('{age}') == '{words}'\n"
    assert checked("cinema_price", RIGHT, tests).tests.valid_share == 4 / 5


def test_starting_the_program_with_nothing_to_type_is_the_tests_fault():
    tests = f"import runpy\ndef test_it():\n  {STARTS[0]}"
    assert faults(checked("cinema_price", RIGHT, tests)) == {"test_it": "test"}
