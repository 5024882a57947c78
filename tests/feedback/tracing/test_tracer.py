"""`kata try`: following a call on the learner's code."""

import json

import pytest

from katabox.errors import InputError
from katabox.feedback.tracing import trace_call, trace_failure
from katabox.feedback.tracing.trace import Fold, folded
from katabox.judge.answer_key import AnswerKey
from katabox.messages import Medium, Message
from katabox.protocol.requests import CodeBench, TraceCall, TraceTest
from katabox.sandbox.variables import brief
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, check, key, lesson, run, work_of

ADDING = """\
def ticket(a, b, c):
    total = 0
    for n in (a, b):
        total = plus(total, n)
    print("total", total)
    return total

def plus(x, y):
    return x + y
"""
ENDLESS = "def ticket(a, b, c):\n    while True:\n        {}\n"


def traced(call, code=None, kata="ticket"):
    return run(trace_call(key(lesson(kata)), work_of(kata, code), call))


def failure(kata, code, tests=None):
    work = work_of(kata, code, tests)
    return run(trace_failure(key(lesson(kata)), work, check(lesson(kata), work)))


def test_each_line_comes_with_the_values_that_it_changed():
    trace = traced("ticket(4, 5, 6)", ADDING)
    assert [(s.place.line, s.depth, s.changed, s.returned) for s in trace.steps[:7]] == [
        (1, 0, {"a": "4", "b": "5", "c": "6"}, None),
        (2, 0, {"total": "0"}, None),
        (3, 0, {"n": "4"}, None),
        (4, 0, {}, None),
        (8, 1, {"x": "0", "y": "4"}, None),
        (9, 1, {}, "4"),
        (4, 0, {"total": "4"}, None),
    ]
    assert trace.steps[-2].printed == trace.printed == "total 9"
    assert trace.steps[-1].variables == {"a": "4", "b": "5", "c": "6", "total": "9", "n": "5"}
    assert (trace.result, trace.expected, trace.is_right) == ("9", "10", False)


def test_an_objects_attributes_are_followed():
    code = "class RecentlyUsedList:\n    def __init__(self): self.items = []\n"
    code += "    def add(self, item): self.items.append(item)\n    def __len__(self): return 1\n"
    trace = traced("r = RecentlyUsedList(); r.add('a'); len(r)", code, "recently_used")
    assert {"self.items": "['a']"} in [step.changed for step in trace.steps]
    assert (trace.result, trace.expected, trace.is_right) == ("1", "1", True)


def test_an_error_is_explained_and_one_that_is_due_is_right():
    code = "def calc_stats(xs):\n    if xs == []: raise ValueError('none')\n    return xs[2]\n"
    wrong, right = (traced(f"calc_stats({xs})", code, "calc_stats") for xs in ([7], []))
    assert wrong.result == "raises IndexError: list index out of range"
    assert "`xs` is [7]" in wrong.remark
    assert (wrong.steps[-1].raised[:10], wrong.steps[-1].returned) == ("IndexError", None)
    assert (right.expected, right.is_right, right.remark) == ("raises ValueError", True, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a += 1", "endless loop"),
        ("print('again ' * 50)", "flood"),
        ("a = ticket(a + 1, b, c)", "recursion"),
        ("try: ticket.__name__.strip()\n        except: pass", "endless loop"),
    ],
)
def test_what_never_ends_is_stopped_and_folded(line, words):
    trace = traced("ticket(1, 2, 3)", ENDLESS.format(line))
    assert (trace.result, words in trace.remark) == (None, True)
    listing = folded(trace.steps, trace.total)
    folds = [item.count for item in listing if isinstance(item, Fold)]
    assert len(listing) <= 42
    assert sum(folds) + len(listing) - len(folds) == trace.total > 1000
    assert len(trace.printed) <= 600


def test_a_long_run_keeps_its_last_steps():
    code = (
        "def ticket(a, b, c):\n    for n in range(5000):\n        a = n\n    return 1 // (a - n)\n"
    )
    trace = traced("ticket(1, 2, 3)", code)
    assert (len(trace.steps), trace.total) == (800, 10_003)
    assert trace.steps[-1].variables["a"] == "4999"


def test_a_huge_value_is_shown_briefly():
    code = "def ticket(a, b, c):\n    a, b, c = [[0] * 10**6] * 10**6, 'x' * 10**7, 7**10**5\n"
    trace = traced("ticket(1, 2, 3)", code + "    return a")
    assert "1,000,000 items" in trace.result
    assert len(json.dumps(trace.as_json())) < 6000


def test_a_huge_argument_costs_only_the_expected_result():
    trace = traced("fizz_string('a' * 5_000_000)", "def fizz_string(s): return s", "fizz_string")
    assert trace.result.endswith("(5,000,000 characters)")
    assert (trace.expected, "too large" in trace.remark) == (None, True)


def test_looking_at_a_value_runs_none_of_its_code():
    class Sly(list):
        __repr__ = __iter__ = __len__ = __reversed__ = None

    ring = Sly([1])
    ring.append(ring)
    assert brief(ring) == "[1, [1, [1, [1, ...]]]]"
    assert brief({"b": {3, 10, 2}, "a": (1,)}) == "{'b': {2, 3, 10}, 'a': (1,)}"


@pytest.mark.parametrize(
    ("kata", "call"),
    [
        ("ticket", "ticket.__code__.co_names"),
        ("ticket", "'{0.__globals__}'.format(ticket)"),
        ("ticket", "vars(__import__('sys')._getframe(2).f_locals['self']).keys(), ticket"),
        ("ticket", "ticket('a', 'b', 'c')"),
        ("ticket", "ticket(1)"),
        ("poker", "rank('2H 3D 5S 9C KD')"),
    ],
)
def test_nothing_is_expected_that_the_statement_does_not_promise(kata, call):
    assert traced(call, kata=kata).expected is None


def test_the_learners_code_is_followed_only_where_no_reference_is():
    requests, asking = (
        [],
        trace_call(AnswerKey(lesson("ticket")), work_of("ticket", ADDING), "ticket(1, 2, 3)"),
    )

    def spying():
        ended = None
        while True:
            try:
                requests.extend(new := asking.send(ended))
            except StopIteration:
                return
            ended = yield new

    run(spying())
    (with_code,) = [r for r in requests if "ticket.py" in getattr(r.bench, "files", ())]
    assert isinstance(with_code.bench, CodeBench)
    assert isinstance(with_code.task, TraceCall | TraceTest)


@pytest.mark.parametrize("call", ["ticket(1,", " ", "ticket", "(" * 500, "\0"])
def test_what_is_no_call_is_refused_with_an_example(call):
    with pytest.raises(InputError, match=r'kata try "ticket\('):
        traced(call)


def test_a_misspelt_call_gets_a_guess():
    assert "Did you mean ticket?" in traced("tiket(9, 1, 0)").remark


def test_a_breakpoint_is_passed_and_a_syntax_error_is_explained():
    paused = traced("ticket(9, 1, 0)", TICKET.replace("    if", "    breakpoint()\n    if", 1))
    assert (paused.result, "breakpoint" in paused.remark) == ("10", True)
    assert "write `==`" in traced("ticket(9, 1, 0)", TICKET.replace("==", "=")).remark


def test_without_a_call_it_follows_the_failing_test_or_else_the_example():
    of_test, of_example = (
        failure("ticket", WRONG_TICKET, TICKET_TESTS),
        failure("ticket", WRONG_TICKET),
    )
    assert (of_test.call, of_test.result, of_test.expected) == ("ticket(12, 1, 0)", "5", "0")
    assert "test_big_gap" in of_test.about
    assert (of_example.result, of_example.expected, of_example.is_right) == ("5", "0", False)
    assert failure("ticket", TICKET.encode("utf-16"), TICKET_TESTS).is_right


def test_a_test_of_a_class_is_followed_whole():
    tests = """\
        import pytest
        from recently_used import RecentlyUsedList
        @pytest.mark.parametrize("item", ["a"])
        def test_twice(item):
            recent = RecentlyUsedList()
            recent.add(item), recent.add(item)
            assert len(recent) == 1
    """
    code = "class RecentlyUsedList(list):\n    def __init__(self, capacity=None): pass\n"
    trace = failure("recently_used", code + "    def add(self, item): self.append(item)\n", tests)
    assert trace.steps[-1].variables == {"item": "'a'", "recent": "['a', 'a']"}
    assert trace.result == "the test fails"
    assert "`len(recent)` is 2" in trace.remark


def test_the_page_is_told_of_no_command_and_no_shells_quotes():
    with pytest.raises(InputError) as refusal:
        traced("fizz_string", kata="fizz_string")
    told = Message(refusal.value).text(Medium.PAGE)
    assert told.startswith("fizz_string is a name, not a call. Type a whole call, like this: `")
    unquoted = traced("fizz_string(hello)", kata="fizz_string").remark
    assert unquoted.endswith("put it in 'single quotes'.")
    assert unquoted.text(Medium.PAGE).endswith("put it in quotes.")
    missing = run(trace_call(key(lesson("ticket")), {}, "ticket(1, 2, 3)")).remark
    assert missing == "ticket.py is missing. `kata start ticket` restores it."
    assert missing.text(Medium.PAGE) == "ticket.py is missing. The Start again button restores it."


def test_only_our_own_words_change_in_the_page():
    code = "def fizz_string(s):\n    return {}[s]\n"
    remark = traced("fizz_string('the statement')", code, "fizz_string").remark
    assert "`s` is 'the statement'" in remark.text(Medium.PAGE)
    assert "The task gives ticket 3 inputs." in traced("ticket(1)").remark.text(Medium.PAGE)


def test_a_changed_argument_is_told_in_place_of_an_expected_result():
    code = "def rotate_left(xs):\n    xs[:] = xs[1:] + xs[:1]\n    return xs\n"
    trace = failure("rotate_left", code, "")
    argument = trace.call.removeprefix("rotate_left(").removesuffix(")")
    assert trace.expected is None
    assert trace.remark.endswith(f"It should still be {argument}.")


def test_the_command_shows_a_trace_without_control_codes(kata, tmp_path, monkeypatch):
    kata("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    kata("start", "ticket")
    code = ADDING.replace('"total"', '"\\x1b[2J\\x9b\\a"').replace("= 0", "= 0  # \x1b[31m")
    (tmp_path / "ticket/ticket.py").write_text(code)
    status, out, _ = kata("try", "ticket(4, 5, 6)")
    assert (status, out.replace("\n", "").isprintable()) == (0, True)
    assert "-> total = 4" in out
    assert out.splitlines()[-2:] == ["result:   9", "expected: 10"]
    assert json.loads(kata("try", "--json").out)["is_right"] is False
    kata("try", "ticket(4,").assert_refused("not Python")


CONDITIONS = """\
def is_big(n):
    if n > 5: return True
    return False
def ticket(a, b, c):
    while c:
        c -= 1
    if is_big(a):
        b = 0
    elif (b
          and a):
        b = 1
    if is_big(9) and c:
        return 5
"""


def test_a_step_says_whether_its_condition_was_true():
    trace = run(trace_call(key(lesson("ticket")), work_of("ticket", CONDITIONS), "ticket(1, 1, 1)"))
    decided = [step for step in trace.steps if step.condition is not None]
    assert [step.condition for step in decided] == [True, False, False, False, True, True, False]
    assert [step.source.split()[0] for step in decided[:4]] == ["while", "while", "if", "if"]
