import copy

import pytest

from katabox import actions
from katabox.errors import InputError
from katabox.messages import Medium, Message, Span, from_markdown, joined, say
from katabox.protocol.facts import Place

AWKWARD = ['fizz_string("the statement")', "`kata try`", "{name}", "a/README.md", "one ` tick"]


@pytest.mark.parametrize("medium", Medium)
@pytest.mark.parametrize("text", AWKWARD)
def test_what_is_put_in_is_never_read(text, medium):
    assert say("{a}`{a}`", a=text).spans(medium) == [Span("words", text), Span("code", text)]


def test_each_medium_names_an_action_in_its_own_way():
    message = say("No. {action:capital} shows it.", action=actions.TRY)
    assert [message.text(medium) for medium in Medium] == [
        "No. `kata try` shows it.",
        "No. The Try button shows it.",
        "No. Try shows it.",
    ]
    assert message == message.text(Medium.TERMINAL)


def test_a_place_is_a_part_and_keeps_its_case():
    message = say("{place:capital}: no", place=Place("a.py", 3))
    assert message.spans(Medium.PAGE) == [Span("place", "a.py, line 3"), Span("words", ": no")]


def test_parts_survive_being_put_together():
    inner = Message(actions.HINT)
    whole = "a " + say("{error}", error=InputError(inner)) + joined(["", inner, None, "c"], ", ")
    assert copy.deepcopy(whole).text(Medium.PAGE) == "a the Hint buttonthe Hint button, c"


def test_a_template_takes_pythons_formats():
    assert say("{n:,} {s!r} {{}}", n=1000, s="a") == "1,000 'a' {}"


def test_an_authors_backticks_mark_code_if_they_pair_up():
    assert from_markdown("{a} `b`").spans(Medium.PAGE) == [("words", "{a} "), ("code", "b")]
    assert from_markdown("a ` b").spans(Medium.PAGE) == [("words", "a ` b")]


def test_an_f_string_cannot_drop_the_parts_unnoticed():
    with pytest.raises(TypeError, match="use `say`"):
        f"{say('a')}"
