"""Katas that are scripts, or functions that print."""

import subprocess
import sys

import pytest

from katabox.judge.answer_key import AnswerKey
from katabox.judge.findings import Flaw
from katabox.judge.verdicts import judge_code
from katabox.packs import BUILT_IN
from katabox.packs.lesson import lesson_of
from katabox.protocol.program import Output
from tests.checking import check, run
from tests.judge.made_up import MadeUpKata, with_cases

ADD = "a = int(input())\nb = int(input())\nprint('The sum:')\nprint(a + b)\n"
CASES = with_cases("run", 'run("3", "4")')
ADDING = MadeUpKata(ADD, CASES, "program = true")


@pytest.mark.parametrize(
    "code",
    [
        ADD.replace("input()", "input('Number? ')") + "print('  ')\nprint()",
        "import sys\nprint('The sum: ', sum(map(int, sys.stdin)), sep='\\n')\nsys.exit()",
        "def main():\n    print(f'The sum:\\n{int(input()) + int(input())}')\n"
        "if __name__ == '__main__':\n    main()",
    ],
)
def test_a_right_program_passes_however_it_reads_and_ends(code):
    assert ADDING.verdict(code).problems == []


@pytest.mark.parametrize(
    ("code", "flaw"),
    [
        (ADD + "input('Press Enter')", Flaw.TOO_MUCH_INPUT),
        ("while True:\n    try: input()\n    except Exception: pass", Flaw.TOO_MUCH_INPUT),
        ("print(input())", Flaw.TOO_LITTLE_INPUT),
        (ADD.replace("int(input())", "input()"), Flaw.OUTPUT),
        (ADD + "1 / 0", Flaw.ERROR),
        ("raise NotImplementedError", Flaw.UNWRITTEN),
    ],
)
def test_what_is_wrong_is_named(code, flaw):
    assert ADDING.verdict(code).problems[0].flaw is flaw


def test_a_line_too_many_does_not_make_the_rest_wrong():
    result = run(judge_code(AnswerKey(lesson_of(ADDING)), f"print('Hello')\n{ADD}"))
    assert [pair[1:] for pair in result.problems[0].difference.line_by_line()] == [
        (None, "Hello", False),
        ("The sum:", "The sum:", True),
        ("7", "7", True),
    ]


@pytest.mark.parametrize(
    ("ignore", "same", "different"),
    [
        ((), "It's -2.5, Ann!  \r\n\n", " It's -2.5, Ann!"),
        (("case",), "IT'S -2.5, ann!", "It's -2.5 Ann"),
        (("punctuation",), "Its -2.5 Ann.", "It's 2.5, Ann!"),
        (("punctuation",), "Its: -2.5 - Ann", "It's -25, Ann!"),
        (("words",), "Total:\n-2.50.", "It's -2.5, Ann! 1"),
    ],
)
def test_what_the_teacher_ignores_does_not_count(ignore, same, different):
    assert same == Output("It's -2.5, Ann!", ignore) != different


def test_the_settings_reach_the_verdict():
    kata = MadeUpKata(ADD, CASES, 'program = true\nignore = ["words"]')
    assert not kata.verdict("print('=', int(input()) + int(input()))").problems
    assert kata.verdict("print('=', int(input()) * int(input()))").problems


def test_a_function_that_prints_is_judged_by_what_it_prints():
    solution = "def twice(word):\n    print(word)\n    print(word)"
    kata = MadeUpKata(solution, with_cases("twice", "twice('a')", more="prints=['twice']"))
    assert not kata.verdict("def twice(word):\n    print(f'{word} \\n' * 2)").problems
    (problem,) = kata.verdict("def twice(word):\n    return f'{word}\\n{word}'").problems
    assert problem.as_test == "assert printed(twice, 'a') == 'a\\na'"


@pytest.mark.slow
def test_the_helper_works_under_plain_pytest_for_two_katas_at_once(tmp_path):
    for kata in (kata for kata in BUILT_IN.katas if kata.is_program):
        (tmp_path / kata.id).mkdir()
        files = kata.start_folder() | {f"{kata.id}.py": kata.text("solution.py").encode()}
        assert b"katabox" not in files["program.py"]
        for name, content in files.items():
            (tmp_path / kata.id / name).write_bytes(content)
    ran = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert b"2 passed" in ran.stdout


def test_each_wrong_line_is_told():
    (problem,) = ADDING.verdict("print('The sum')\nprint(input() + input())\nprint('Bye')").problems
    assert "Line 1 should be `'The sum:'`, but is `'The sum'`." in problem.message
    assert "Line 2 should be `'7'`, but is `'34'`. Line 3, `'Bye'`, should not" in problem.message


@pytest.mark.slow
@pytest.mark.parametrize("mistake", [None, "m"])
def test_a_learners_code_may_be_word_for_word_the_katas_own(mistake):
    mistakes = "[Mistake('m', {'a + b': 'a'}), Mistake('n', when={'run': 'True'})]"
    fields = f"""names=['run'], rules=[Rule('', '', ['run(3, 4)'], {mistakes})]"""
    test = "from program import run\ndef test_it():\n    assert run(1, 2) == 'The sum:\\n3'"
    lesson = lesson_of(MadeUpKata(ADD, fields, "program = true", start__test_task_py=test))
    report = check(lesson, lesson.supplied_work(lesson.source(mistake)))
    assert (report.passed, report.mistakes.caught) == (mistake is None, 2)
