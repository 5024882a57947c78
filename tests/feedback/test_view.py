import pytest

from katabox.messages import Medium
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, check, checked, lesson, work_of
from tests.feedback.helpers import file_of_tests, seen, words_of

MULTIPLES = "def elevenish(n):\n    return n % 11 == 0\n"
ELEVEN = "assert elevenish(11) is True"
TWELVE = "assert elevenish(12) is True"


def elevenish(code, *assertions):
    return seen("elevenish", code, file_of_tests("elevenish", *assertions))


def test_a_program_is_not_asked_to_do_without_printing():
    assert "printing" in seen("ticket").verdicts[0].meaning
    assert "printing" not in seen("cinema_price").verdicts[0].meaning


def test_amber_leads_with_the_cause_and_its_line():
    view = elevenish(MULTIPLES.replace(":", ""), ELEVEN)
    assert (view.light, view.place) == ("amber", ("elevenish.py", 1))
    assert "line 1" in view.headline
    assert "def elevenish(n)" in words_of(view)
    assert view.verdicts[2].text == "1 test, 1 cannot run"


def test_a_valid_red_test_is_praised():
    view = elevenish(MULTIPLES, ELEVEN, TWELVE)
    assert (view.light, view.headline[:9]) == ("red", "Well done")
    assert "elevenish(12) gives False" in view.detail
    assert view.next_step.startswith("Make test_2 pass")


def test_breaking_what_had_passed_earns_no_praise():
    assert "Well done" not in seen("ticket", WRONG_TICKET, TICKET_TESTS).headline
    assert "Well done" not in elevenish(MULTIPLES, TWELVE, ELEVEN).headline


def test_the_method_that_is_not_written_is_named():
    code = lesson("recently_used").starter.replace("raise NotImplementedError", "pass", 1)
    view = seen("recently_used", code)
    assert view.headline.startswith("`__len__` is not written yet")
    assert view.verdicts[1].text == "`__len__` is not written yet"


def test_only_the_first_test_of_an_error_is_shown_how_to_expect_one():
    kata = lesson("recently_used")
    code, how = kata.source("the empty string can be added"), "with pytest.raises(ValueError):"
    assert how in seen(kata.id, code).next_step
    known = file_of_tests(kata.id, "with pytest.raises(IndexError): RecentlyUsedList()[0]")
    assert how not in seen(kata.id, code, known).next_step


def test_an_object_where_an_error_is_due_is_not_shown_as_python_shows_it():
    view = seen("recently_used", lesson("recently_used").source("a capacity of 0 is accepted"))
    assert view.example[:3] == ("RecentlyUsedList(0)", "raises ValueError", "no error")


def test_the_supplied_test_earns_no_praise():
    view = seen("elevenish", "def elevenish(n): return False")
    assert view.light == "red"
    assert "Well done" not in view.headline


@pytest.mark.parametrize(("code", "light"), [(None, "red"), (MULTIPLES, "green")])
def test_a_wrong_test_leads_whatever_the_light(code, light):
    view = elevenish(code, ELEVEN, "assert elevenish(12) is False")
    assert view.light == light
    assert "test_2 is wrong" in view.headline
    assert view.next_step.startswith("Mend test_2")


def test_a_small_step_is_green_and_the_next_rule_follows():
    view = elevenish(MULTIPLES, ELEVEN)
    assert (view.light, view.passed) == ("green", False)
    assert view.headline == "All your tests pass, but your code is not right yet."
    assert view.next_step.endswith(lesson("elevenish").exercise.rules[1].says)
    assert view.example[:3] == ("elevenish(12)", "True", "False")


@pytest.mark.parametrize("rest", ["", "    raise NotImplementedError\n"])
def test_code_that_stops_short_is_a_small_step_too(rest):
    view = elevenish(f"def elevenish(n):\n    if n % 11 == 0:\n        return True\n{rest}", ELEVEN)
    assert "your code is not right yet" in view.headline


def test_a_red_test_of_invalid_input_waits_for_the_others():
    invalid = "with pytest.raises(ValueError): score([])"
    tests = file_of_tests("bowling", invalid, "assert score([1] * 20) == 20")
    assert seen("bowling", "def score(rolls): return 0", tests).next_step.startswith("Make test_2")


def test_an_accident_on_invalid_input_waits_for_the_rules():
    code = "def score(rolls):\n    if len(rolls) == 0:\n        exit()\n    return sum(rolls)"
    view = seen("bowling", code, file_of_tests("bowling", "assert score([1] * 20) == 20"))
    assert "spare" in view.next_step


@pytest.mark.parametrize(
    "idle",
    [
        "def test_twelve():\n    elevenish(12) is True\n",
        "def check_twelve():\n    assert elevenish(12) is True\n",
        "class TwelveTests:\n    def test_twelve(self):\n        assert elevenish(12) is True\n",
    ],
)
@pytest.mark.parametrize("code", [None, MULTIPLES, lesson("elevenish").starter])
def test_a_test_that_does_nothing_comes_before_adding_one(idle, code):
    view = seen("elevenish", code, lesson("elevenish").first_test + idle)
    assert view.place.file == "test_elevenish.py"
    assert view.place.line > 5
    assert "add a test" not in view.next_step.lower()


def test_the_example_fails_by_itself_and_for_the_first_rule_that_is_broken():
    shared = """
        class RecentlyUsedList:
            items = []
            def __len__(self): return len(self.items)
            def add(self, item): self.items.append(item)
            def __init__(self, capacity=None): pass
    """
    view = seen("recently_used", shared)
    assert view.example.code.endswith("other = RecentlyUsedList()\nlen(other)")
    assert "shares nothing" in view.next_step


def test_a_slip_is_the_headline():
    view = elevenish(MULTIPLES.replace("0", "0 or 1"), ELEVEN, "assert elevenish(5) is False")
    assert "`or`" in view.headline
    assert view.place == ("elevenish.py", 2)


def test_a_debug_print_hides_neither_the_failure_nor_its_output():
    view = elevenish(MULTIPLES.replace("return", "print('n is', n); return"), TWELVE)
    assert view.next_step.startswith("Make test_1 pass")
    assert view.printed == ("n is 12",)
    assert view.verdicts[0].status == "failed"


def test_missed_mistakes_are_named_one_at_a_time_once_there_is_a_test_of_their_own():
    mistakes = lesson("elevenish").mistakes_to_catch
    assert not any(name in words_of(seen("elevenish")) for name in mistakes)
    view = elevenish(None, ELEVEN)
    (named,) = (name for name in mistakes if name in words_of(view))
    assert f"A wrong program, in which {named}, passes all your tests" in view.detail
    assert view.verdicts[3].text.endswith(f"of {len(mistakes)} wrong programs")


def test_suggestions_come_only_after_a_pass():
    untidy = "def ticket(x, y, z):\n    unused = 1\n"
    first_line = TICKET.splitlines(keepends=True)[0]
    assert seen("ticket", WRONG_TICKET.replace(first_line, untidy), TICKET_TESTS).suggestions == ()
    view = seen("ticket", TICKET.replace(first_line, untidy), TICKET_TESTS)
    assert view.passed
    assert "unused" in view.suggestions[0]


@pytest.mark.parametrize("code", [False, "def ticket(a, b, c): raise NotImplementedError"])
def test_the_browser_is_told_of_no_command(code):
    view = seen("ticket", code)
    assert "`kata " not in in_the_page(view)
    assert "README" not in in_the_page(view)


@pytest.mark.parametrize(
    ("code", "is_named"),
    [(False, True), ("def ticket(a, b, c)", True), ("input()", True), (WRONG_TICKET, False)],
)
def test_a_view_knows_whether_its_headline_opens_with_the_katas_file(code, is_named):
    view = seen("ticket", code, TICKET_TESTS)
    assert view.names_the_file == view.headline.startswith("ticket.py") == is_named


def in_the_page(view):
    sentences = [view.headline, view.detail, view.next_step, *view.notes]
    sentences += [line.text for line in view.verdicts]
    return "\n".join(each.text(Medium.PAGE) for each in sentences)


def test_the_page_says_the_task_but_leaves_a_learners_words_alone():
    line = 'assert fizz_string("the statement") == "run `kata check`"'
    view = seen("fizz_string", None, file_of_tests("fizz_string", line))
    assert "contradicts the statement" in view.detail
    assert "contradicts the task" in in_the_page(view)
    assert line in in_the_page(view)
    assert "fizz_string('the statement') should give 'the statement'" in in_the_page(view)


def test_only_a_terminal_says_see_above():
    line = elevenish(MULTIPLES.replace(":", ""), ELEVEN).verdicts[1]
    assert (line.text, line.text.text(Medium.PAGE)) == ("see above", "")


def test_a_note_is_left_out_only_when_the_lead_tells_it():
    idle = "def test_{0}():\n    elevenish({0}) is True\n"
    view = seen(
        "elevenish", None, lesson("elevenish").first_test + idle.format(12) + idle.format(23)
    )
    assert "test_12" in view.headline
    assert ["test_23" in note for note in view.notes] == [True]


def test_a_slips_place_is_told_when_the_failing_test_has_the_same_line_number():
    code = "\n\n" + MULTIPLES.replace("0", "0 or 1")
    report = checked("elevenish", code, file_of_tests("elevenish", "assert not elevenish(5)"))
    assert "(test_elevenish.py, line 4)" in report.tests.problems[0].message
    assert " elevenish.py, line 4: " in report.tests.problems[0].message


def test_a_note_on_an_input_that_does_not_count_says_which_do():
    tests = "from program import run\ndef test_a():\n    assert run('10', '4') == 'x'\n"
    assert lesson("savings_goal").exercise.inputs[0] in seen("savings_goal", None, tests).notes[0]


def test_a_file_that_their_settings_leave_out_is_not_called_astray():
    work = work_of("ticket", test_old=TICKET_TESTS)
    work["pytest.ini"] = b"[pytest]\naddopts = --ignore=test_old.py\n"
    assert check(lesson("ticket"), work).slips == []


def test_settings_that_leave_out_every_test_are_named():
    work = work_of("ticket") | {"pytest.ini": b"[pytest]\npython_files = check_*.py\n"}
    report = check(lesson("ticket"), work)
    assert "the settings in pytest.ini leave out" in report.tests.problems[0].message


@pytest.mark.parametrize("name", ["test_more", "tests/test_more"])
def test_a_second_test_file_with_a_syntax_error_is_not_called_an_older_copy(name):
    view = seen("ticket", **{name: f"{TICKET_TESTS}def test_a(:"})
    assert view.place.file == f"{name}.py"
    assert "older copy" not in str(view)
