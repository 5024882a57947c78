import pytest

from katabox.feedback.problems import sentence
from katabox.judge.source.rules import rule_problems
from katabox.judge.source.sources import Sources
from tests.checking import TICKET, checked, lesson, statuses


def messages(kata_id, code, **others):
    files = {f"{name}.py": text.encode() for name, text in {kata_id: code, **others}.items()}
    printing, broken = rule_problems(lesson(kata_id), Sources(files))
    return list(map(sentence, printing + broken))


@pytest.mark.parametrize(
    "code",
    [
        "def ticket(a, b, c):\n    if a == 12345: print(a)",
        "def ticket(a, b, c): log()\ndef log(): print()",
        "import sys\ndef ticket(a, b, c): sys.stderr.write('x')",
        "from sys import stdout as out\ndef ticket(a, b, c): out.write('x')",
        "def ticket(a, b, c): say(a)\nsay = print",
        "def ticket(a, b, c): main()\ndef main(): print()",
        "def ticket(a, b, c): Log().show()\nclass Log:\n    def show(self): print()",
        "import sys\ndef ticket(a, b, c): print(file=sys.stderr)",
    ],
)
def test_output_is_found_in_the_source(code):
    (message,) = messages("ticket", code)
    assert "prints at ticket.py, line" in message


@pytest.mark.parametrize(
    "use", ["import helpers as h\ndef ticket(): h.log()", "from helpers import log as ticket"]
)
def test_output_is_followed_into_other_files(use):
    (message,) = messages("ticket", use, helpers="def log():\n    print()")
    assert "helpers.py, line 2" in message


@pytest.mark.parametrize(
    "extra",
    [
        "print(ticket(1, 2, 3))",
        "def main():\n    print(ticket(1, 2, 3))\nif __name__ == '__main__':\n    main()",
        "def ticket(a, b, c): Log().items.pop()\nclass Log:\n    def pop(self): print()",
        "def z(): print('shares a name with a parameter')",
        "import io\ndef ticket(a, b, c): print(a, file=io.StringIO())",
        "def ticket(a, b, c): Log()\nclass Log:\n    def debug(self): print()",
    ],
)
def test_output_that_the_kata_never_makes_is_fine(extra):
    assert messages("ticket", TICKET + extra) == []


@pytest.mark.parametrize(
    "sneaky", ["eval('pri' + 'nt')(x)", "__import__('os').write(1, b'x')", "logging.warning(x)"]
)
def test_output_is_found_at_run_time(sneaky):
    code = "import logging\n" + TICKET.replace("    if 10", f"    {sneaky}\n    if 10")
    assert statuses(checked("ticket", code)).startswith("failed passed")


def test_output_at_import_is_fine_at_run_time():
    report = checked("ticket", TICKET + "import os\nprint(ticket(1, 2, 3))\nos.write(1, b'x')")
    assert statuses(report).startswith("passed passed passed")


@pytest.mark.parametrize(
    ("kata_id", "code", "name"),
    [
        ("calc_stats", "def calc_stats(n): return min(n)", "min"),
        ("calc_stats", "top = max", "max"),
        ("calc_stats", "import builtins\ndef calc_stats(n): builtins.sorted(n)", "sorted"),
        ("calc_stats", "from statistics import mean as m\ndef calc_stats(n): m(n)", "statistics"),
        ("calc_stats", "def calc_stats(n): main()\ndef main(): max([])", "max"),
        ("template", "def evaluate(t, v): return t.format(**v)", "str.format"),
        ("template", "from string import *\ndef evaluate(t, v): Template(t)", "string.Template"),
    ],
)
def test_forbidden_built_ins(kata_id, code, name):
    (message,) = messages(kata_id, code)
    assert f"uses {name}," in message


@pytest.mark.parametrize(
    "code",
    [
        "def calc_stats(n):\n    min = max = n[0]\n    return [min for _ in n], max",
        "def min(n): ...\ndef calc_stats(n): return min(n), n.max",
        "def calc_stats(n): '''no min() here'''\nif __name__ == '__main__': print(max([1]))",
    ],
)
def test_a_learners_own_names_are_not_built_ins(code):
    assert messages("calc_stats", code, test_calc_stats="assert min([1]) == 1") == []


def test_katabox_may_not_be_imported_anywhere():
    report = checked("ticket", "from katabox.katas.ticket import ticket")
    assert statuses(report).startswith("failed failed")
    (message,) = messages("ticket", TICKET, test_ticket="import katabox")
    assert "test_ticket.py, line 1 imports katabox" in message
