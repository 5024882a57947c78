import pytest

from katabox.app.assign import chosen_katas, make_assignment
from katabox.errors import InputError
from katabox.messages import Medium, Message
from katabox.packs import BUILT_IN
from katabox.packs.assignment import read_assignment


def assigned(names, title="Week 1", with_solutions=False, source=BUILT_IN):
    katas = chosen_katas(source, names)
    content = make_assignment(katas, title, with_solutions=with_solutions, sources=[source])
    return read_assignment(content)


def test_the_katas_keep_their_order_and_come_once():
    week = assigned(["ticket", "Bowling", "ticket"])
    assert [kata.id for kata in week.katas] == ["ticket", "bowling"]
    assert chosen_katas(week, None) == week.katas


@pytest.mark.parametrize("names", [None, []])
def test_each_front_end_is_told_its_own_way_to_choose_katas(names):
    with pytest.raises(InputError, match="--katas ID,ID") as refusal:
        assigned(names)
    assert Message(refusal.value).text(Medium.PAGE) == "tick at least one kata first"


def test_a_title_is_needed():
    with pytest.raises(InputError, match="needs a title"):
        assigned(["ticket"], " ")


def test_a_seal_holds_even_for_built_in_katas():
    opened = assigned(["ticket"], with_solutions=True)
    assert assigned(["poker"], with_solutions=True, source=opened).shows_solutions
    with pytest.raises(InputError, match="the solutions in Week 1 are sealed"):
        assigned(["poker"], with_solutions=True, source=assigned(["ticket"]))
