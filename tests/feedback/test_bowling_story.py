"""Bowling by strict small steps: one test, and then the least code that passes it."""

import json

import pytest

from katabox.cli.report import report_text
from katabox.feedback.view import view_of
from katabox.packs import BUILT_IN
from katabox.workspace.create import new_workspace
from tests.checking import check, lesson, work_of
from tests.feedback.helpers import assert_fits, file_of_tests, words_of

BOWLING = lesson("bowling")
FRAMES = """\
def score(rolls):
    total = ball = 0
    for _ in range({frames}):
        {strike}if rolls[ball] + rolls[ball + 1] == 10:
            total, ball = total + sum(rolls[ball : ball + 3]), ball + 2
        else:
            total, ball = total + sum(rolls[ball : ball + 2]), ball + 2
    return total{rest}
"""
STRIKE = """if rolls[ball] == 10:
            total, ball = total + sum(rolls[ball : ball + 3]), ball + 1
        el"""
SPARES = FRAMES.format(frames=9, strike="", rest=" + sum(rolls[ball : ball + 2])")
STRIKES = FRAMES.format(frames=9, strike=STRIKE, rest=" + sum(rolls[ball : ball + 2])")
TENTH = FRAMES.format(frames=10, strike=STRIKE, rest="")
# A test, the code that passes it, and what the report then asks for.
STEPS = [
    ("assert score([0] * 20) == 0", "def score(rolls):\n    return 0\n", "leaves pins standing"),
    ("assert score([1] * 20) == 20", "def score(rolls):\n    return sum(rolls)\n", "A spare"),
    ("assert score([5, 5, 3] + [0] * 17) == 16", SPARES, "A strike"),
    ("assert score([10, 3, 4] + [0] * 16) == 24", STRIKES, "tenth frame"),
    ("assert score([10] * 12) == 300", TENTH, "ValueError"),
    ("with pytest.raises(ValueError): score([11] * 20)", BOWLING.solution, "wrong program"),
]


@pytest.mark.slow
def test_every_step_goes_red_then_green_and_replays_so(kata, tmp_path, monkeypatch, small_screen):
    workspace, bowling = new_workspace(tmp_path, BUILT_IN, commits=False), BUILT_IN.find("bowling")
    workspace.start(bowling)

    def look(code, assertions):
        work = work_of("bowling", code, BOWLING.first_test + file_of_tests("bowling", *assertions))
        report = check(BOWLING, work)
        workspace.history(bowling).record_step(work, report)
        assert_fits(report_text(BOWLING, report, work))
        return view_of(BOWLING, report, work)

    views, code, assertions = [], BOWLING.starter, []
    for assertion, passing_code, then in STEPS:
        assertions.append(assertion)
        red, green = look(code, assertions), look(code := passing_code, assertions)
        assert (red.light, green.light) == ("red", "green")
        assert "Well done" in red.headline + red.detail
        assert ("is right, but" in green.headline) == (code == BOWLING.solution)
        assert then in green.next_step + green.detail
        views += [red, green]
    assert not any("ValueError" in words_of(view) for view in views[:9])

    monkeypatch.chdir(tmp_path)
    steps = json.loads(kata("replay", "--json").out)["steps"]
    assert [step["light"] for step in steps] == ["red", "green"] * 6
    assert [step["caption"] for step in steps[2::2]] == [f"test_{n} fails" for n in range(2, 7)]
    changed = [[change["file"] for change in step["changes"]] for step in steps[1:]]
    assert changed == [["bowling.py"], ["test_bowling.py"]] * 5 + [["bowling.py"]]
