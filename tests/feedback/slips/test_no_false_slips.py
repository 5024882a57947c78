"""No correct solution in the repository, and no sound way to write a test, gets a slip."""

import pytest

from katabox.feedback.slips.failing_code import defined_twice, written_slips
from katabox.feedback.slips.notes import noted_slips
from katabox.feedback.slips.stray_files import StrayFiles
from katabox.judge.source.sources import Sources
from katabox.judge.source.tests_source import TestFiles as Files
from tests.checking import lesson, work_of
from tests.feedback.slips.solutions import correct_work


def slips_in(kata_id, work):
    """Look as hard as a failed check would. A passing one looks for fewer."""
    kata, sources = lesson(kata_id), Sources(work)
    return [
        *written_slips(kata, sources),
        *noted_slips(Files(kata, sources), [], []),
        *StrayFiles(kata, sources, lacks_code=False, code_fails=True).misplaced(work, {}),
        *filter(None, [defined_twice(kata, sources)]),
    ]


def test_no_correct_solution_gets_a_slip():
    works = list(correct_work())
    assert len(works) > 150
    assert [(name, slips) for name, kata, work in works if (slips := slips_in(kata, work))] == []


@pytest.mark.parametrize(
    "expression",
    [
        "a or 1",
        "(a or 0) > 1",
        "a == 1 and 'one' or 'many'",
        "a == 1 and 5 or 0",
        "not a or b == 1",
        "flag or a <= 60",
        "xs and xs[0] == 6",
        "len(xs) and len(xs) > a",
        "a < 40 or a > 60",
        "a >= 40 and a <= 60",
        "a != 1 and a != 2",
        "(a > 1 or b > 1) == flag",
        "(a > 1) ^ (b > 1)",
        "(a == 1) | (b == 2)",
    ],
)
def test_an_idiom_is_no_slip(expression):
    code = f"def ticket(a, b, c, flag=False, xs=()):\n    return {expression}\n"
    assert slips_in("ticket", work_of("ticket", code)) == []


def test_sound_ways_to_write_tests_get_no_slip():
    tests = """\
        import functools, unittest, pytest
        from ticket import ticket as real

        def ticket(*numbers):
            return real(*numbers)

        def check(got, wanted):
            assert got == wanted

        @pytest.fixture
        def test_numbers():
            return 9, 1, 0

        class Shared:
            def test_shared(self):
                check(ticket(9, 1, 0), 10)

        class TestIt(Shared, unittest.TestCase):
            def setUp(self):
                assert ticket(9, 1, 0), "a pair should win"

            def test_messages(self):
                def test_one(n):
                    self.assertTrue(ticket(n, 1, 0), n)
                test_one(9)
                with pytest.raises(TypeError):
                    ticket(9, 1, 0) < "a"
    """
    assert slips_in("ticket", work_of("ticket", tests=tests)) == []
