import pytest

from katabox.cli.report import report_text
from katabox.errors import InputError
from katabox.feedback import hints as wording
from katabox.feedback.hints import hints
from katabox.feedback.report import CodeVerdict, MistakesVerdict, Report, Verdict
from katabox.feedback.report import TestsVerdict as VerdictOnTests
from katabox.feedback.suggested_tests import BLANK, blanked
from katabox.judge.findings import GREEN
from katabox.messages import say
from katabox.packs.terms import Terms
from tests.checking import (
    TICKET,
    TICKET_TESTS,
    WRONG_TICKET,
    check,
    check_code,
    checked,
    key,
    lesson,
    run,
    work_of,
)
from tests.feedback.helpers import (
    IDS,
    all_but,
    checked_on,
    file_of_tests,
    hints_for,
    is_a_whole_test,
    seen,
)
from tests.feedback.scripted import filled

SMALL = IDS[:10]


def first_hint(kata, code, missed=()):
    """The tests play no part in it, so they are not run."""
    tests, mistakes = VerdictOnTests(count=1, valid=1, own=1), MistakesVerdict(missed=[*missed])
    report = Report(kata.id, Verdict(), code, tests, mistakes, GREEN)
    return run(hints(key(kata), report, kata.supplied_work(""))).stages[0].text


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", all_but([*SMALL, "fizzbuzz", "recently_used"]))
def test_the_first_hint_is_about_the_mistake_that_the_code_makes(kata_id):
    kata = lesson(kata_id)
    for mistake in kata.mistakes:
        assert f"in which {mistake}." in first_hint(kata, check_code(kata, kata.source(mistake)))


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", IDS)
def test_the_first_hint_is_about_the_mistake_that_the_tests_miss(kata_id):
    kata = lesson(kata_id)
    for mistake in kata.mistakes_to_catch:
        hint = first_hint(kata, CodeVerdict(), [mistake])
        assert f"in which {mistake}," in hint
        assert hint.endswith(kata.rule_of(mistake).says)


@pytest.mark.exhaustive
@pytest.mark.parametrize("kata_id", IDS)
def test_every_mistake_leads_to_a_red_test_and_then_to_the_code(kata_id):
    kata = lesson(kata_id)
    for mistake in kata.mistakes:
        stages = hints_for(kata_id, kata.source(mistake)).stages
        assert mistake in stages[0].text
        if "time to write code" not in stages[0].text:
            assert is_a_whole_test(stages[-1].code), mistake
            tests = f"{kata.first_test}\n{filled(kata, stages[-1].code)}\n"
            first = hints_for(kata_id, kata.source(mistake), tests).stages[0]
            assert "time to write code" in first.text, mistake


@pytest.mark.parametrize("kata_id", all_but(["word_ladder", "ranges"]))
def test_the_first_test_on_offer_is_a_right_one_that_fails(kata_id):
    kata = lesson(kata_id)
    code = kata.starter.replace("():  # Add", "(*given):  # Add")
    stages = hints_for(kata_id, code).stages
    if "time to write code" not in stages[0].text:
        work = work_of(kata_id, code, f"{kata.first_test}\n{filled(kata, stages[-1].code)}\n")
        assert check(kata, work).tests.own_red == 1


def test_a_mistake_that_is_also_a_slip_is_told_as_both():
    mistake = "other numbers come back as an int"
    first = hints_for("fizzbuzz", lesson("fizzbuzz").source(mistake)).stages[0].text
    assert "text (str) is wanted" in first
    assert mistake in first


def test_someone_who_has_the_test_is_told_to_write_code():
    stages = hints_for("ticket", WRONG_TICKET, TICKET_TESTS).stages
    assert "a gap of more than 10 wins too" in stages[0].text
    assert "time to write code" in stages[0].text
    assert not any("assert" in hint.code for hint in stages)


def test_the_rule_is_that_of_the_failing_test_also_out_of_order():
    tests = file_of_tests("bowling", "assert score([10, 3, 4] + [0] * 16) == 24")
    stages = hints_for("bowling", "def score(rolls): return sum(rolls)", tests).stages
    assert stages[0].text.startswith("A strike ends its frame")


@pytest.mark.parametrize(
    ("kata_id", "code", "about"),
    [
        ("elevenish", "def elevenish(n): return n % 11 == 0 or 1", "`or`"),
        ("elevenish", "def elevenish(n): return int(n % 11 < 2)", "True"),
        ("elevenish", "def elevenish(n): n % 11 < 2", "return"),
        ("first_last_six", "def first_last_six(x): x.sort(); return 6 in x", "changes"),
    ],
)
def test_the_kind_of_failure_comes_before_any_rule(kata_id, code, about):
    first = hints_for(kata_id, code).stages[0].text
    assert about in first
    assert not any(rule.says in first for rule in lesson(kata_id).exercise.rules)


def test_a_wrong_test_is_led_to_its_rule_and_a_right_test():
    tests = file_of_tests("elevenish", "assert elevenish(34) is False")
    first, rule, last = hints_for("elevenish", None, tests).stages
    assert first.text.startswith("Change the test, not the code")
    assert rule.text.endswith(lesson("elevenish").exercise.rules[1].says)
    assert last.code == "def test_elevenish_34():\n    assert elevenish(34) is ___"


def test_an_offered_test_fits_a_file_that_imports_the_module():
    both = "ticket.ticket(4, 6, 1) == ticket.ticket(4, 1, 6) == 10"
    tests = f"import ticket\ndef test_ticket_1_4_6():\n    assert {both}\n"
    offered = hints_for("ticket", TICKET, tests).stages[-1].code
    assert offered == "def test_ticket_1_4_6_2():\n    assert ticket.ticket(1, 4, 6) == ___"
    report = check(
        lesson("ticket"), work_of("ticket", TICKET, tests + offered.replace(BLANK, "10"))
    )
    assert report.tests.valid == 2


@pytest.mark.slow
def test_each_run_of_the_command_gives_one_more_hint(kata, tmp_path, monkeypatch):
    kata("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    kata("start", "elevenish")
    first, _, third, fourth = (kata("hint").out for _ in range(4))
    assert first.startswith("Hint 1 of 3: Every multiple of 11")
    assert "Hint 2" not in first
    assert third == fourth
    assert third.endswith("\ndef test_elevenish_11():\n    assert elevenish(11) is ___\n")


def test_a_wrong_test_is_not_likened_to_a_mistake_that_gives_the_right_answer():
    tests = file_of_tests("bowling", "assert score([0] * 18 + [10, 3, 4]) == 24")
    rule = hints_for("bowling", None, tests).stages[1]
    assert rule.text.startswith("Read this rule again: Bonus balls after the tenth frame")


def test_a_topic_outlasts_a_change_of_wording(monkeypatch):
    tests = file_of_tests("ticket", "assert ticket(12, 1, 0) == 0")
    before = hints_for("ticket", WRONG_TICKET, tests)
    monkeypatch.setattr(wording, "wrong_program", lambda mistake: say("other words"))
    after = hints_for("ticket", WRONG_TICKET, tests)
    assert after.stages[0].text != before.stages[0].text
    assert after.topic == before.topic


def test_a_topic_changes_only_with_what_is_wrong():
    def topic(expected, code=TICKET):
        tests = file_of_tests("ticket", f"assert ticket(12, 1, 0) == {expected}")
        return hints_for("ticket", code, tests).topic

    assert topic(5) == topic(5, f"# A comment.\n{TICKET}")
    assert len({topic(5), topic(10), topic(0), topic(0, WRONG_TICKET), topic(0, "x = 1")}) == 5


def test_a_test_with_the_same_lines_in_another_order_is_no_dead_end():
    adds = "recent = RecentlyUsedList(2); recent.add('a'); recent.add('b'); recent.add('c')"
    tests = file_of_tests("recently_used", f"{adds}; assert recent[1] == 'b'")
    assert BLANK in hints_for("recently_used", None, tests).stages[-1].code


def test_a_wrong_test_is_likened_to_the_mistake_that_the_code_makes():
    tests = file_of_tests("ticket", "assert ticket(12, 1, 0) == 5")
    less = lesson("ticket").source("a gap of less than 10 wins too")
    for code, word in ((WRONG_TICKET, "more"), (less, "less")):
        assert f"a gap of {word} than 10" in hints_for("ticket", code, tests).stages[1].text


TWO_BUGS = """
    def ticket(a, b, c):
        if 10 in (a + b, b + c, a + c) and (a, b, c) != (4, 6, 1):
            return 10
        return 5 if a - c >= 10 or b - c >= 10 else 0
"""


@pytest.mark.parametrize("line", ["assert ticket(1, 2, 3) == 0", "assert ticket(4, 6, 1) == 10"])
def test_a_hint_is_about_the_failure_shown_and_not_the_codes_other_bug(line):
    tests = file_of_tests("ticket", line)
    assert checked("ticket", TWO_BUGS, tests).code.mistake == "a gap of more than 10 wins too"
    words = " ".join(hint.text for hint in hints_for("ticket", TWO_BUGS, tests).stages)
    assert "Any of the three pairs" in words
    assert "gap" not in words


def test_the_mistakes_of_one_rule_are_asked_for_together():
    kata, tests = (
        lesson("number_names"),
        file_of_tests("number_names", "assert spell(8) == 'eight'"),
    )
    first, _, last = hints_for(kata.id, None, tests).stages
    missed = checked(kata.id, None, tests).mistakes.missed
    together = [name for name in missed if kata.rule_of(name) is kata.rule_of(missed[0])]
    assert len(together) > 1
    assert all(name in first.text for name in together)
    after = checked(kata.id, None, tests + filled(kata, last.code)).mistakes.missed
    assert not set(together) & set(after)


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("assert f('é') == 'é'  # why", "assert f('é') == ___  # why"),
        ("assert f(1) is None", "assert f(1) is ___"),
        ("assert f(1) == pytest.approx(0.5)", "assert f(1) == pytest.approx(___)"),
        ("assert [1,\n 2] == f(1)", "assert ___ == f(1)"),
        ("assert f(1) == f(2)", "assert (f(1) == f(2)) is ___"),
        ("assert not (f(1) < f(2))", "assert (f(1) < f(2)) is ___"),
        (
            "given = 1\nwanted = 2\nassert f(given) == wanted",
            "given = 1\nwanted = ___\nassert f(given) == wanted",
        ),
        ("wanted = 2\nassert wanted == f(1)", "wanted = ___\nassert wanted == f(1)"),
        ("assert not f(1)", "assert bool(f(1)) is ___"),
        ("with pytest.raises(KeyError):\n    f(1)", "with pytest.raises(___):\n    f(1)"),
    ],
)
def test_every_form_of_answer_is_left_blank(body, left):
    assert blanked(body) == left


@pytest.mark.parametrize(
    "line", ["assert ticket(12, 1, 0) == ___", "with pytest.raises(___): ticket(12, 1, 0)"]
)
@pytest.mark.parametrize("imports", ["ticket", "*"])
def test_a_blank_that_is_left_in_is_named_and_not_filled(imports, line):
    tests = file_of_tests("ticket", line).replace("import ticket", f"import {imports}")
    view = seen("ticket", None, tests)
    assert view.headline == "The blank `___` is still there (test_ticket.py, line 4)."
    assert view.example.code == line
    assert "give 0" not in f"{view} {hints_for('ticket', None, tests)}"


WORDS = Terms(hints="words")
PASSING = {"elevenish": "assert not elevenish(5)", "calc_stats": "assert calc_stats([1]).count"}


@pytest.mark.parametrize(
    ("code", "line", "terms"),
    [
        (None, "assert ticket(1, 2, 3) == 0", WORDS),
        (WRONG_TICKET, "assert ticket(1, 2, 3) == 0", WORDS),
        (WRONG_TICKET, "assert ticket(12, 1, 0) == 0", WORDS),
        ("def ticket(): pass", "assert ticket(1, 2, 3) == 0", WORDS),
        (
            WRONG_TICKET,
            "assert ticket(1, 2, 3) == 0",
            Terms("fix", 100, "words", "a gap of more than 10 wins too"),
        ),
    ],
)
def test_hints_in_words_give_no_input(code, line, terms):
    stages = hints_for("ticket", code, file_of_tests("ticket", line), terms).stages
    assert stages
    assert not any("ticket(" in hint.text + hint.code for hint in stages)


@pytest.mark.parametrize(
    ("kata_id", "old", "new", "advice"),
    [
        ("elevenish", "n % 11", "n % 12", "Try 11"),
        ("calc_stats", "raise ValueError", "raise KeyError", "Try an empty list"),
    ],
)
def test_advice_on_what_to_try_is_no_hint_in_words(kata_id, old, new, advice):
    code = lesson(kata_id).solution.replace(old, new)
    tests = file_of_tests(kata_id, PASSING[kata_id])
    assert advice in str(hints_for(kata_id, code, tests).stages)
    stages = hints_for(kata_id, code, tests, WORDS).stages
    assert stages
    assert advice not in str(stages)


def test_with_none_there_is_no_hint_and_none_is_offered():
    kata, work, none = lesson("ticket"), work_of("ticket"), Terms(hints="none")
    with pytest.raises(InputError, match="turned hints off"):
        hints_for("ticket", terms=none)
    assert "hint" not in report_text(kata, checked_on(none, kata, work), work)
