import pytest

from katabox.judge.asking import ask, together, until
from katabox.protocol.events import Transcript
from katabox.protocol.requests import ReferenceBench, Request, RunSolution


def request(name):
    return Request(ReferenceBench({}), RunSolution(name, ()))


@pytest.mark.parametrize("order", [1, -1])
def test_a_strand_goes_on_as_soon_as_another_has_settled_what_it_waits_for(order):
    facts, (first, second, later) = [], map(request, ["first", "second", "later"])

    def settling():
        facts.append((yield from ask(first)))
        yield from ask(second)

    def waiting():
        yield from until(lambda: bool(facts))
        yield from ask(later)

    both = together(*[waiting(), settling()][::order])
    assert next(both) == [first]
    assert both.send([Transcript(first, [])]) == [second, later]
    with pytest.raises(StopIteration):
        both.send([Transcript(later, []), Transcript(second, [])])


def test_waiting_for_what_nothing_will_settle_is_a_bug_and_not_a_hang():
    with pytest.raises(RuntimeError, match="nothing will settle"):
        next(together(until(lambda: False)))
