"""Each slip in a learner's code gets its line, its cause and its fix."""

import pytest

from katabox.feedback.report import SlipKind
from katabox.feedback.slips.syntax_errors import slip_in_syntax
from katabox.judge.source.sources import Sources
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, checked, lesson

HEADINGS = {
    "elevenish": "def elevenish(n):",
    "first_last_six": "def first_last_six(xs):",
    "ticket": "def ticket(a, b, c):",
    "rotate_left": "def rotate_left(xs):",
    "fizzbuzz": "def fizzbuzz(n):",
    "fizz_string": "def fizz_string(s):",
}


def code_of(kata, body):
    return "\n    ".join([HEADINGS[kata], *body.split("\n")]) + "\n"


def explained(kata, body, kind, line, words):
    report = checked(kata, code_of(kata, body))
    problem = report.code.problems[0]
    print(problem.message, problem.slip and problem.slip.mended, sep="\n")
    assert (problem.slip.kind, problem.slip.place) == (kind, (f"{kata}.py", line))
    assert words in problem.message
    assert problem.slip in report.slips
    return problem.slip


@pytest.mark.parametrize(
    ("kata", "body", "mended"),
    [
        ("elevenish", "return n % 11 == 0 or 1", "return n % 11 == 0 or n % 11 == 1"),
        ("elevenish", "return n % 11 == (0 or 1)", "return (n % 11 == 0 or n % 11 == 1)"),
        ("elevenish", "return n % 11 == 0 and n % 11 == 1", "return n % 11 == 0 or n % 11 == 1"),
        ("first_last_six", "return xs[0] or xs[-1] == 6", "return xs[0] == 6 or xs[-1] == 6"),
        (
            "ticket",
            "return 10 if a + b or b + c or a + c == 10 else 0",
            "return 10 if a + b == 10 or b + c == 10 or a + c == 10 else 0",
        ),
        ("ticket", "return 10 if a or b == 10 else 0", "return 10 if a == 10 or b == 10 else 0"),
        ("fizz_string", "return 'Fizz' if 'f' or 'F' in s else s", None),
        ("fizz_string", "return 'Fizz' if s.startswith('F' or 'f') else s", None),
        ("fizzbuzz", "return 'FizzBuzz' if n % (3 and 5) == 0 else str(n)", None),
        (
            "rotate_left",
            "return [] if xs == [] or [0] else xs",
            "return [] if xs == [] or xs == [0] else xs",
        ),
        ("fizz_string", "return 'Fizz' if s.isalpha else s", None),
    ],
)
def test_a_condition_that_asks_nothing(kata, body, mended):
    slip = explained(kata, body, SlipKind.ALWAYS_TRUE, 2, "")
    assert mended in (None, slip.mended)


@pytest.mark.parametrize(
    ("kata", "body", "line", "words"),
    [
        ("elevenish", "if n % 11 < 2:\n    return 'True'\nreturn False", 3, "Quotes make text"),
        ("elevenish", "return int(n % 11 < 2)", 2, "True or False (bool) is wanted"),
        ("rotate_left", "return tuple(xs[1:] + xs[:1])", 2, "a tuple, but a list is wanted"),
        ("rotate_left", "return (x for x in xs[1:] + xs[:1])", 2, "`list(...)`"),
        ("first_last_six", "last = xs[-1]\nreturn last == '6'", 3, "never equals the text '6'"),
        ("fizzbuzz", "return n", 2, "text (str) is wanted"),
    ],
)
def test_the_right_value_in_the_wrong_type(kata, body, line, words):
    explained(kata, body, SlipKind.WRONG_TYPE, line, words)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return xs[len(xs)]", "Positions start at 0, so with 3 items the last is 2"),
        ("i = 9\nreturn [xs[0], xs[i]]", "`i` is 9"),
        ("return xss", "Did you mean `xs`?"),
        ("return math.floor(1)", "`import math`"),
        ("word = 'a'\nreturn word + xs[0]", "a whole number (int) to text (str)"),
        ("if not xs: ys = []\nreturn ys", "`ys` is used before it has a value"),
        ("d = {}\nreturn d[5]", "the key 5"),
        ("none = 0\nreturn xs[0] / none", "divides by zero"),
        ("return xs[len(xs) / 2]", "`//`"),
        ("return [x for x in len(xs)]", "`range(...)`"),
        ("return xs.apend(1)", "Did you mean `append`?"),
        ("a, b, c, d, e = xs", "`xs` is [4, 5, 6]. Have exactly one name"),
        ("return xs[1:] + xs[0]", "square brackets"),
        ("return xs(0)", "square brackets"),
        ("return chr(-len(xs))", "`xs` is ["),
    ],
)
def test_a_run_time_error_is_explained_with_its_values(body, words):
    explained("rotate_left", body, SlipKind.RUN_TIME_ERROR, body.count("\n") + 2, words)


@pytest.mark.parametrize(
    ("body", "kind", "line", "words"),
    [
        ("return true", SlipKind.SPELLING, 2, "Python writes it True"),
        ("return xs.length", SlipKind.SPELLING, 2, "`len(xs)`"),
        ("return [x ^ 2 for x in xs]", SlipKind.SPELLING, 2, "`**`"),
        ("list = xs[1:]\nreturn list(xs)", SlipKind.HIDDEN_NAME, 3, "hides the function `list`"),
        ("print(xs[1:] + xs[:1])", SlipKind.LOST_VALUE, 2, "`return` instead of `print`"),
        ("xs[1:] + xs[:1]", SlipKind.LOST_VALUE, 2, "`return` in front"),
        ("ys = xs[1:]\nreturn ys.append(xs[0])", SlipKind.LOST_VALUE, 3, "gives back None"),
        ("return xs.copy", SlipKind.LOST_VALUE, 2, "brackets after its name"),
        ("breakpoint()", SlipKind.DEBUGGING, 2, "`kata try`"),
        ("import pdb\npdb.set_trace()", SlipKind.DEBUGGING, 3, "`kata try`"),
    ],
)
def test_other_slips(body, kind, line, words):
    explained("rotate_left", body, kind, line, words)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("if n = 1:", "if n == 1:"),
        ("if f(a=1) = 1:", "if f(a=1) == 1:"),
        ("if a = 1 or b = 2:", "if a == 1 or b == 2:"),
        ("assert f('a=b') = 2", "assert f('a=b') == 2"),
        ("else if n == 1:", "elif n == 1:"),
        ("elsif n = 1", "elif n == 1:"),
        ("else n > 2:", "elif n > 2:"),
        ("x = n \\ 2", "x = n / 2"),
        ("if a && !b:", "if a and not b:"),
        ("if a =< 3 || a <> 9:", "if a <= 3 or a != 9:"),
        ("if n mod 3 == 0 then", "if n % 3 == 0:"),
        ("if (n === 1) {", "if (n == 1):"),
        ("If n > 1 AND n < 5:", "if n > 1 and n < 5:"),
        ("if n > 1 and < 5:", "if n > 1 and n < 5:"),
        ("if n ≥ 1:", "if n >= 1:"),
        ("if n > 1", "if n > 1:"),
        ("elif:", "else:"),
        ("return n > 1 ? 'a' : 'b'", "return 'a' if n > 1 else 'b'"),
        ("n++", "n += 1"),
        ("x = 2n", "x = 2 * n"),
        ("x = a x b", "x = a * b"),
        ("let x = 1", "x = 1"),
        ("// the next part", "# the next part"),
        ("x = \u201cFizz\u201d", 'x = "Fizz"'),
        ("print 'hi'", "print('hi')"),
        ("Return n", "return n"),
    ],
)
def test_another_spelling_is_put_into_pythons(wrong, right):
    body = "\n        pass" if right.endswith(":") else ""
    source = f"def f(n):\n    if n:\n        pass\n    {wrong}{body}\n    return 1\n"
    slip = slip_in_syntax(Sources({"f.py": source.encode()}), "f.py")
    print(slip and slip.text)
    assert (slip.place, slip.source, slip.mended) == (("f.py", 4), wrong, right)


def test_a_syntax_error_with_no_known_cause_gets_no_guess():
    assert slip_in_syntax(Sources({"f.py": b"x = 1 $ 2\n"}), "f.py") is None


def test_a_syntax_errors_message_holds_the_slip():
    explained("elevenish", "if n = 11:\n    return True", SlipKind.SPELLING, 2, "write `==`")


@pytest.mark.parametrize(
    "code", [WRONG_TICKET, "def ticket(a, b, c):\n    raise ValueError('x not in list')\n"]
)
def test_a_misreading_of_the_kata_is_no_slip(code):
    assert checked("ticket", code, TICKET_TESTS).slips == []


def test_a_right_test_carries_the_slip_of_the_code_that_fails_it():
    tests = "from elevenish import *\ndef test_no():\n    assert elevenish(5) is False\n"
    report = checked("elevenish", code_of("elevenish", "return n % 11 == 0 or 1"), tests)
    assert "elevenish.py, line 2" in report.tests.problems[0].message
    assert report.as_json()["tests"]["problems"][0]["slip"]["kind"] == "always true"


@pytest.mark.parametrize(
    ("start", "words"), [("_init_", "Name it `__init__`"), ("__init__", "named `__len__`")]
)
def test_a_slip_in_a_class(start, words):
    code = f"class RecentlyUsedList:\n    def {start}(self, capacity=None): pass\n"
    assert words in checked("recently_used", code).code.problems[0].message


def test_a_condition_of_several_lines_is_respelt():
    source = b"if (n = 0 or\n    n = 1):\n    pass\n"
    assert slip_in_syntax(Sources({"f.py": source}), "f.py").mended == "if (n == 0 or"


def test_the_starter_left_below_hides_the_learners_function():
    report = checked("ticket", f"{TICKET}\ndef ticket(a, b, c):\n    raise NotImplementedError\n")
    assert "hides the one on line 1" in report.code.problems[0].message


def test_what_the_failing_call_printed_is_kept_and_nothing_else():
    code = WRONG_TICKET.replace("    if", "    print('got', x, y, z)\n    if", 1)
    report = checked("ticket", code, TICKET_TESTS)
    problem = report.code.problems[0]
    assert problem.printed == "got " + problem.example[7:-1].replace(",", "")
    assert report.tests.problems[0].printed == "got 12 1 0"
    assert "caller" not in report.rules.problems[0].message


def test_one_print_in_a_much_called_method_is_no_flood():
    code = lesson("recently_used").solution
    code += (
        "\nadd = RecentlyUsedList.add\n"
        "RecentlyUsedList.add = lambda self, item: print('x' * 5000) or add(self, item)\n"
    )
    report = checked("recently_used", code)
    assert (report.rules.status, report.code.status) == ("failed", "passed")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_files_saved_as_unicode_just_work(encoding):
    code = f"# coding: {encoding}\n# café\n{TICKET}".replace("\n", "\r\n")
    report = checked("ticket", code.encode(encoding), TICKET_TESTS.encode(encoding))
    assert (report.code.status, report.tests.status, report.light) == ("passed", "passed", "green")


def test_a_print_in_right_code_is_shown_too():
    report = checked("ticket", TICKET.replace("    if", "    print('got', x)\n    if", 1))
    assert report.rules.problems[0].printed == "got 9"


def test_code_too_tangled_to_explain_still_gets_its_verdict():
    terms = " + ".join(["a"] * 400)
    report = checked("ticket", f"def ticket(a, b, c):\n    return {terms} == 0 or 1\n")
    assert report.code.status == "failed"


@pytest.mark.parametrize(
    ("kata", "body", "kind", "line", "words"),
    [
        ("elevenish", "return n % 11 in (0 or 1)", "always true", 2, "its own comparison"),
        ("first_last_six", "return 6 in (xs[0] or xs[-1])", "always true", 2, "own comparison"),
        ("elevenish", "rest == n % 11\nreturn rest < 2", "spelling", 2, "write one `=`"),
        ("elevenish", "return N % 11 < 2", "run-time error", 2, "Did you mean `n`?"),
        ("elevenish", "if n < 2: {\n    return True\n}", "spelling", 2, "delete the `}`"),
        ("elevenish", "return n % 011 < 2", "spelling", 2, "cannot start with 0"),
        (
            "rotate_left",
            "new = []\nfor x in xs[1:] + xs[:1]:\n    new.append(x)\n    return new",
            "lost value",
            5,
            "still on its first item",
        ),
        (
            "first_last_six",
            "for x in xs[0], xs[-1]:\n    if x == 6: return True\n    else: return False",
            "lost value",
            4,
            "move it after the loop",
        ),
    ],
)
def test_the_slip_is_named_rather_than_what_follows_from_it(kata, body, kind, line, words):
    explained(kata, body, SlipKind(kind), line, words)


@pytest.mark.parametrize(
    "code",
    [
        f"{TICKET}first = ticket\ndef ticket(a, b, c):\n    return first(a, b, 0)\n",
        "def ticket(*xs):\n    for x in xs:\n        if x: continue\n        return 5",
    ],
)
def test_wrong_code_is_not_put_down_to_something_harmless(code):
    assert checked("ticket", code).code.problems[0].slip is None
