import pytest

from katabox.feedback import hints as wording
from katabox.feedback.hints import hints
from katabox.feedback.report import CodeVerdict, MistakesVerdict, Report, Verdict
from katabox.feedback.report import TestsVerdict as VerdictOnTests
from katabox.judge.findings import GREEN
from katabox.messages import say
from katabox.packs import BUILT_IN
from tests.checking import (
    TICKET,
    TICKET_TESTS,
    WRONG_TICKET,
    check,
    check_code,
    key,
    lesson,
    run,
    work_of,
)
from tests.feedback.helpers import file_of_tests, hints_for, is_a_whole_test

IDS = [kata.id for kata in BUILT_IN.katas]
SMALL = IDS[:10]


def all_but(usual):
    slow = pytest.mark.exhaustive
    return [pytest.param(kata_id, marks=[] if kata_id in usual else [slow]) for kata_id in IDS]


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


def follow(kata_id, code, tests):
    """Add each test that is offered, and put the code right when told to. Return the topics."""
    kata, topics = lesson(kata_id), []
    while (found := hints_for(kata_id, code, tests)).stages:
        assert found.topic not in topics
        topics.append(found.topic)
        last = found.stages[-1]
        if is_a_whole_test(last.code):
            assert last.code.rpartition("():")[2] not in tests
            tests += f"\n\n{last.code}\n"
        else:
            assert "time to write code" in found.stages[0].text
            assert code != kata.solution
            code = kata.solution
    return topics


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", all_but(["elevenish", "rotate_left", "potter"]))
def test_following_the_hints_ends_in_a_pass(kata_id):
    kata = lesson(kata_id)
    assert len(follow(kata_id, kata.source([*kata.mistakes][-1]), kata.first_test)) > 2


@pytest.mark.exhaustive
@pytest.mark.parametrize("kata_id", IDS)
def test_every_mistake_leads_to_a_red_test_and_then_to_the_code(kata_id):
    kata = lesson(kata_id)
    for mistake in kata.mistakes:
        stages = hints_for(kata_id, kata.source(mistake)).stages
        assert mistake in stages[0].text
        if "time to write code" not in stages[0].text:
            assert is_a_whole_test(stages[-1].code), mistake
            tests = f"{kata.first_test}\n{stages[-1].code}\n"
            first = hints_for(kata_id, kata.source(mistake), tests).stages[0]
            assert "time to write code" in first.text, mistake


@pytest.mark.parametrize("kata_id", all_but(["word_ladder", "ranges"]))
def test_the_first_test_on_offer_is_a_right_one_that_fails(kata_id):
    kata = lesson(kata_id)
    code = kata.starter.replace("():  # Add", "(*given):  # Add")
    stages = hints_for(kata_id, code).stages
    if "time to write code" not in stages[0].text:
        work = work_of(kata_id, code, f"{kata.first_test}\n{stages[-1].code}\n")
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
    assert last.code == "def test_elevenish_34():\n    assert elevenish(34) is True"


def test_an_offered_test_fits_a_file_that_imports_the_module():
    tests = "import ticket\ndef test_ticket_1_4_6():\n    assert ticket.ticket(4, 6, 1) == 10\n"
    offered = hints_for("ticket", TICKET, tests).stages[-1].code
    assert offered == "def test_ticket_1_4_6_2():\n    assert ticket.ticket(1, 4, 6) == 10"
    report = check(lesson("ticket"), work_of("ticket", TICKET, tests + offered))
    assert report.tests.valid == 2


def test_a_test_that_is_there_but_skipped_is_not_offered_again():
    skipped = "@pytest.mark.skip\ndef test_later():\n    assert elevenish(12) is True\n"
    tests = file_of_tests("elevenish", "assert elevenish(11) is True") + skipped
    stages = hints_for("elevenish", "def elevenish(n): return n % 11 == 0", tests).stages
    assert is_a_whole_test(stages[-1].code)
    assert "elevenish(12)" not in stages[-1].code


@pytest.mark.slow
def test_each_run_of_the_command_gives_one_more_hint(kata, tmp_path, monkeypatch):
    kata("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    kata("start", "elevenish")
    first, _, third, fourth = (kata("hint").out for _ in range(4))
    assert first.startswith("Hint 1 of 3: Every multiple of 11")
    assert "Hint 2" not in first
    assert third == fourth
    assert third.endswith("\ndef test_elevenish_11():\n    assert elevenish(11) is True\n")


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
