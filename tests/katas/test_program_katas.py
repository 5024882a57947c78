import ast

import pytest

from katabox.katas.cinema_price import cinema_price
from katabox.katas.savings_goal import savings_goal
from tests.checking import lesson

PROGRAMS = ["cinema_price", "savings_goal"]


def test_the_price_changes_at_5_18_and_65():
    assert list(map(cinema_price, [0, 4, 5, 17, 18, 64, 65])) == [0, 0, 6, 6, 10, 10, 7]


@pytest.mark.parametrize(
    ("goal", "amounts", "result"), [(0, [], (0, 0)), (10, [4, 6, 9], (2, 0)), (3, [0, 8], (2, 5))]
)
def test_saving_stops_at_the_goal(goal, amounts, result):
    assert savings_goal(goal, amounts) == result


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (cinema_price, [-1], "at least 0"),
        (savings_goal, [-1, []], "at least 0"),
        (savings_goal, [5, [-1, 9]], "at least 0"),
        (savings_goal, [5, [1, 2]], "never reach 5: they come to 3"),
    ],
)
def test_what_the_statement_does_not_cover_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


@pytest.mark.parametrize("kata_id", PROGRAMS)
def test_the_command_prints_what_the_script_does(kata, kata_id, capsys):
    script = lesson(kata_id).module()
    for case in lesson(kata_id).written_cases:
        lines = [line.value for line in ast.parse(case, mode="eval").body.args]
        printed = kata("run", kata_id, *lines).out
        assert script.run(*lines) == printed
        capsys.readouterr()  # The script has printed too.
