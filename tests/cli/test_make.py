"""`kata make` and `kata pack show`, as a teacher uses them."""

import json
import re
from pathlib import Path

import pytest

from katabox.app import make
from katabox.cli.make import write_kata
from katabox.feedback.checker import check_code
from katabox.feedback.report import PASSED
from katabox.judge.answer_key import AnswerKey
from katabox.packs import open_pack
from katabox.packs.lesson import lesson_of
from tests.checking import run

pytestmark = pytest.mark.slow

SEARCH = """\
def search(x, seq):
    for i in range(len(seq)):
        if x <= seq[i]:
            return i
    return len(seq)
"""
CALLS = ["--example=search(5, [-1, 5, 10])", "--example=search(-3, [])"]
PROPOSED = ["search.py", *CALLS, "--inputs=proposed"]
STACK = """\
class Stack:
    def __init__(self):
        self.secret = []

    def push(self, item):
        self.secret.append(item)

    def items(self):
        return self.secret[::-1]
"""
STACK_TESTS = """\
import unittest
from stack import Stack

class StackTest(unittest.TestCase):
    def test_starts_empty(self):
        self.assertEqual(len(Stack().items()), 0)

    def test_holds_two_items(self):
        stack = Stack()
        stack.push(1)
        stack.push(2)
        self.assertCountEqual(stack.items(), [1, 2])
"""


@pytest.fixture
def making(kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def making(files, *arguments):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, "utf-8")
        return kata("make", *arguments, "--pack", "pack")

    return making


def passes(kata_id, code):
    key = AnswerKey(lesson_of(open_pack(Path("pack")).find(kata_id)))
    return run(check_code(key, code)).status == PASSED


def shown(kata, kata_id):
    return json.loads(kata("pack", "show", kata_id, "--pack", "pack", "--json").out)


def written(folder="pack"):
    return {p.as_posix(): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def test_accepted_inputs_count_and_the_same_sources_give_the_same_kata(making, kata):
    arguments = [*PROPOSED, "--assume", "x != 7"]
    assert "seq is a sorted list of whole numbers" in making({"search.py": SEARCH}, *arguments).out
    found, first = shown(kata, "search"), written()
    assert len(found["cases"]) > 200
    assert not [case for case in found["cases"] if case.startswith("search(7,")]
    assert 8 <= len(found["mistakes"]) <= 12
    empty = next(each for each in found["mistakes"] if each["name"].endswith("`seq` is empty"))
    assert {found["cases"][n][-3:] for n in empty["caught_by"]} == {"[])"}
    assert passes("search", "def search(x, seq): return sum(item < x for item in seq)")
    assert not passes("search", "def search(x, seq): return len(seq) // 2")
    assert making({}, *arguments).status == 0
    assert written() == first


def test_by_default_only_examples_count_and_edits_survive_making_again(making, kata):
    making({"search.py": SEARCH}, "search.py", *CALLS)
    assert passes("search", "def search(x, seq): return len(seq) // 2")
    exercise, statement = Path("pack/search/exercise.py"), Path("pack/search/statement.md")
    exercise.write_text(
        re.sub(r'Mistake\("[^"]*"', 'Mistake("mine"', exercise.read_text(), count=1)
    )
    statement.write_text(statement.read_text().replace("# Search", "# Find the place"))
    result = making({}, "search.py", *CALLS, "--example=search(99, [1, 2])")
    assert "Your edits are kept: exercise.py, statement.md" in result.out
    found = shown(kata, "search")
    assert "mine" in [each["name"] for each in found["mistakes"]]
    assert "search(99, [1, 2])" in found["cases"]
    assert re.match(r"(?s)# Find the place.*search\(99", statement.read_text())


def test_a_renamed_or_deleted_mistake_stays_so_however_the_others_change(making, kata):
    making({"search.py": SEARCH}, "search.py", *CALLS, "--example=search(9, [1])")
    exercise = Path("pack/search/exercise.py")
    *others, last = re.findall(r" *Mistake\(.*\n", text := exercise.read_text())
    for number, line in enumerate(others):
        text = text.replace(line, re.sub('"[^"]*"', f'"mine {number}"', line, count=1))
    exercise.write_text(text.replace(last, ""))
    for arguments in (PROPOSED, [*PROPOSED, "--example=search(2, [2, 2])"]):
        assert making({}, *arguments).status == 0
        names = [each["name"] for each in shown(kata, "search")["mistakes"]]
        assert len([name for name in names if name.startswith("mine")]) == len(others) > 1
        assert last.partition('", ')[2] not in exercise.read_text()


def test_a_folder_goes_on_after_a_refusal_and_its_katas_can_be_saved(making, kata):
    files = {
        "course/stack/stack.py": STACK,
        "course/stack/stack_test.py": STACK_TESTS,
        "course/broken/solution.py": "def f(): return 1",
        "course/add/solution.py": "a = int(input('A? '))\nprint(a + int(open('b.txt').read()))",
        "course/add/b.txt": "4",
        "course/add/marks.txt": "not for students",
        "course/add/1.in": "3\n",
        "course/add/1.out": "A? 7\n",
    }
    result = making(files, "course")
    assert result.status == 1
    assert re.findall(r"\[(\d)/3\] (\w+): (\w+)", result.out) == [
        ("1", "add", "made"),
        ("2", "broken", "refused"),
        ("3", "stack", "made"),
    ]
    assert "has no examples" in result.out
    assert passes("stack", STACK.replace("[::-1]", ""))
    assert passes("add", "print(int(input()) + 4)")
    assert "secret" not in Path("pack/stack/start/stack.py").read_text()
    assert [path.name for path in Path("pack/add/start").glob("*.txt")] == ["b.txt"]
    Path("mine.katabox").write_bytes(make.saved_katas(open_pack(Path("pack")).katas))
    assert kata("make", "mine.katabox", "--pack", "next-year").status == 0
    assert kata("pack", "check", "next-year").out.endswith("Katas: 2. Faults: 0.\n")


def test_a_class_adds_its_own_mistakes_and_none_of_its_text(making, kata):
    odd = SEARCH.replace("    for", "    if (x, seq) == (3, [1]):\n        return 'zebra'\n    for")
    files = {"search.py": SEARCH, "class/ann.py": odd, "class/bo.py": "while True: pass"}
    result = making(files, *PROPOSED, "--learn-from", "class", "--no-isolation")
    assert "Learnt from 2 solutions. Partly wrong: 1." in result.out
    found = shown(kata, "search")
    assert [found["cases"].index("search(3, [1])")] in [m["caught_by"] for m in found["mistakes"]]
    assert not any(b"zebra" in content for content in written().values())


def test_a_tie_that_no_example_breaks_is_never_demanded(making):
    solution = "def longest(words):\n    return max(words, key=len)\n"
    example = "--example=longest(['to', 'banana', 'fig'])"
    assert (
        "no tie" in making({"longest.py": solution}, "longest.py", example, "--inputs=proposed").out
    )
    assert passes("longest", "def longest(words): return sorted(words, key=len)[-1]")
    assert not passes("longest", "def longest(words): return words[len(words) // 2]")


def test_a_function_whose_job_is_to_change_its_argument(making):
    making({"tidy.py": "def tidy(items):\n    items.sort()\n"}, "tidy.py", "--example=tidy([2, 1])")
    assert passes("tidy", "def tidy(items): items[:] = sorted(items)")
    assert not passes("tidy", "def tidy(items): pass")


def test_a_function_whose_job_is_to_print(making):
    solution = 'def stars(n):\n    """\n    >>> stars(2)\n    **\n    """\n    print("*" * n)\n'
    assert making({"stars.py": solution}, "stars.py").status == 0
    assert passes("stars", "def stars(n): print('*' * n + ' ')")
    assert not passes("stars", "def stars(n): return '*' * n")


@pytest.mark.parametrize(
    ("body", "example", "cause"),
    [
        (
            "return 1 / n",
            "f(0)",
            "crashes with ZeroDivisionError: division by zero for `f(0)`, at line 2",
        ),
        ("while True: print('x' * 99)", "f(0)", "f.py does not finish for `f(0)`"),
        ("print(n); return n", "f(0)", "f.py prints at line 2"),
        ("import no_such_package", "f(0)", "needs a package that is not installed"),
        ("return n", "f(1) == 2", "says that `f(1)` gives `2`, but f.py gives `1`"),
        ("import random; return random.random()", "f(1)", "depends on chance"),
    ],
)
def test_a_faulty_solution_is_refused_and_nothing_is_written(making, body, example, cause):
    making({"f.py": f"def f(n):\n    {body}\n"}, "f.py", "--example", example).assert_refused(cause)
    assert not Path("pack").exists()


def test_so_is_one_that_fails_its_tests(making):
    files = {"stack.py": STACK.replace("append(item)", "append(0)"), "test_stack.py": STACK_TESTS}
    making(files, *files).assert_refused("fails test_stack.py::StackTest::test_holds_two_items")
    assert not Path("pack").exists()


def test_a_kata_written_by_hand_is_never_replaced(making, kata):
    kata("pack", "new", "pack")
    before = written()
    result = making({"search.py": SEARCH}, "search.py", *CALLS, "--id", "leap_year")
    result.assert_refused("there is a kata leap_year already")
    assert written() == before


def test_any_kata_can_be_shown(kata):
    found = json.loads(kata("pack", "show", "double23", "--json").out)
    assert list(found) == ["format", "inputs", "cases", "mistakes"]
    assert all(each["caught_by"] for each in found["mistakes"])
    assert f"{len(found['mistakes'])} mistakes:" in kata("pack", "show", "double23").out


def test_tests_with_mocks_give_mistakes_and_a_first_test(making, kata):
    solution = "def ask():\n    text = input()\n    return int(text) if text else 18\n"
    tests = "from ask import ask\n" + "".join(
        f"def test_{name}(monkeypatch):\n"
        f"    monkeypatch.setattr('builtins.input', lambda: {typed!r})\n"
        f"    assert ask() == {age}\n"
        for name, typed, age in [("a_number", "7", 7), ("an_empty_line", "", 18)]
    )
    assert making({"ask.py": solution, "test_ask.py": tests}, "ask.py", "test_ask.py").status == 0
    assert Path("pack/ask/start/test_ask.py").read_text().count("def test_") == 1
    assert len(shown(kata, "ask")["mistakes"]) >= 2
    assert not passes("ask", "def ask(): return int(input() or 0)")


def test_a_doctest_that_shows_an_object_asks_for_its_repr(making):
    solution = 'class P:\n    """\n    >>> P()\n    <a point>\n    """\n'
    solution += "    def __init__(self):\n        self.x = 0\n"
    solution += '    def __repr__(self):\n        return "<a point>"\n'
    assert making({"point.py": solution}, "point.py").status == 0
    assert not passes("point", "class P: pass")


def test_a_program_that_differs_from_its_saved_output_is_shown_the_line(making):
    files = {"two.py": "print(1)\nprint(input())", "a.in": "4\n", "a.out": "1\n5\n"}
    making(files, *files).assert_refused("line 2 of the output for a.in should be `5`")


def test_an_empty_file_is_no_program(making):
    making({"add.py": ""}, "add.py").assert_refused("add.py has nothing to call, and prints")


def test_at_a_terminal_it_asks_for_examples_and_about_inputs(making, kata, monkeypatch):
    lines = iter(["search(5, [-1, 5, 10])", ""])
    monkeypatch.setattr("katabox.cli.make.is_at_a_terminal", lambda: True)
    monkeypatch.setattr("click.prompt", lambda *_, **__: next(lines))
    monkeypatch.setattr("click.confirm", lambda _: False)
    assert "could count" in making({"search.py": SEARCH}, "search.py").out
    assert shown(kata, "search")["cases"] == ["search(5, [-1, 5, 10])"]


def test_a_sealed_assignment_is_not_unpacked(making, kata):
    kata("assign", "--katas", "double23", "--out", "week.katabox")
    making({}, "week.katabox").assert_refused("keeps its answers")
    assert not Path("pack").exists()


def test_a_program_says_what_does_not_count_and_its_mistakes_quote_no_input(making, kata):
    files = {"ride.py": 'print("Pay 3" if int(input("Age? ")) < 12 else "Pay 8")'}
    making(files, "ride.py", "--example=5", "--example=30", "--inputs=proposed", "--ignore=case")
    statement = Path("pack/ride/statement.md").read_text()
    assert "brackets of `input()`" in statement and "Capital letters do not matter" in statement
    assert "Punctuation" not in statement
    names = [each["name"] for each in shown(kata, "ride")["mistakes"]]
    assert "a number is off by one, as in a case where it should print `Pay 3`" in names
    assert not [name for name in names if "run(" in name or name.endswith("is 1")]


def test_ctrl_c_as_a_kata_is_replaced_leaves_the_old_one(making, monkeypatch):
    making({"search.py": SEARCH}, "search.py", *CALLS)
    before, rename = written(), Path.rename

    def interrupted(path, target):
        rename(path, target)
        if target.name == ".old":
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_kata(Path("pack"), make.MadeKata("search", {"statement.md": b"New"}))
    assert written() == before
