"""What the tutorial says. steps.py decides when."""

from typing import Any, NamedTuple

from katabox.feedback.view import plain

CODE_FILE, TEST_FILE = "tutorial.py", "test_tutorial.py"
IMPORT = "from tutorial import can_ride"
ALWAYS_YES = "def can_ride(height):\n    return True"
WITH_IF = """\
def can_ride(height):
    if height >= 120:
        return True
    else:
        return False"""
TIDY = "def can_ride(height):\n    return height >= 120"


class TutorialStep(NamedTuple):
    number: int
    title: str
    text: tuple[str, ...]
    task: str = ""
    file: str = ""
    code: str = ""
    then: str = "Save it, then run `kata check`."
    is_detour: bool = False  # A wrong turn: the report explains it, and the task leads back.
    is_done: bool = False
    total: int = 7

    def as_json(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self._asdict().items()}


def a_test(name: str, height: int) -> str:
    return f"def test_{name}():\n    assert can_ride({height}) is {height >= 120}"


def adding(number: int, title: str, code: str, *text: str) -> TutorialStep:
    task = f"Add this at the end of tutorial/{TEST_FILE}:"
    return TutorialStep(number, title, text, task, TEST_FILE, code)


def changing(number: int, title: str, code: str, *text: str) -> TutorialStep:
    task = f"Change tutorial/{CODE_FILE} so that it says:"
    return TutorialStep(number, title, text, task, CODE_FILE, code)


TALL, SHORT = a_test("tall_enough", 150), a_test("too_short", 100)
A_TEST = adding(
    1,
    "What a test is",
    f"{IMPORT}\n\n{TALL}",
    "You must be at least 120 cm tall to ride a roller coaster. You will write can_ride(height), "
    "which answers True or False. But first comes a test.",
    "A test is a small function that tries your code. Its name starts with test_. In it, "
    '`assert` means "this must be true, or else the test fails".',
)._replace(task=f"Open tutorial/{TEST_FILE} in an editor, and type this. Keep the four spaces:")
RED = changing(
    2,
    "Red",
    ALWAYS_YES,
    "Your test fails, so the light is red. That is good! There is no code yet, and now you know "
    "that the test notices.",
    "Next, write the simplest code that passes, even if it feels like cheating.",
)
GREEN = adding(
    3,
    "Green, and the other side of the limit",
    SHORT,
    "Your test passes, so the light is green. Well done!",
    "But green only means that your tests pass, and none of them tries a short person. "
    "When a rule has a limit, like 120, test both sides of it.",
)
RED_AGAIN = changing(
    4,
    "Red again",
    WITH_IF,
    "Good: a test wants False for someone short, and it fails. So now the code must really look "
    "at the height.",
    '`>=` means "at least".',
)
SURVIVES = "A wrong program survives"
BY_SURVIVOR = {
    "only people of exactly 120 cm can ride": adding(
        5,
        SURVIVES,
        TALL,
        "katabox also tries your tests on wrong programs. A wrong program, in which only people "
        "of exactly 120 cm can ride, passes all your tests. Someone taller will catch it.",
    ),
    "exactly 120 cm is too short": adding(
        5,
        SURVIVES,
        a_test("exactly_120", 120),
        "Green! But are your tests good enough? To find out, katabox tries them on wrong programs.",
        "A wrong program, in which exactly 120 cm is too short, passes all your tests. "
        "Bugs hide right at a limit, so test there.",
    ),
    "119 cm is tall enough": adding(
        5,
        SURVIVES,
        a_test("just_too_short", 119),
        "Your test of 120 catches one wrong program. There is one more.",
        "A wrong program, in which 119 cm is tall enough, passes all your tests. "
        "Test the nearest height on the other side of the limit.",
    ),
}
AT_THE_LIMIT = BY_SURVIVOR["exactly 120 cm is too short"]
REFACTOR = changing(
    6,
    "Refactor",
    TIDY,
    "Your tests catch every wrong program. So it is safe to refactor: to make the code tidier "
    "without changing what it does. If you break it, a test will tell you.",
    "`height >= 120` is already True or False, so you do not need the `if`.",
)
THE_CYCLE = (
    "That is the whole cycle. Red: write a test that fails. Green: make it pass. "
    "Refactor: tidy up. Then go round again."
)
COMMIT = TutorialStep(
    7,
    "Commit",
    (
        "The code is tidy, and still green. You have finished!",
        THE_CYCLE,
        "A commit is a saved copy of your work, kept by a program called git. "
        "katabox makes one for you whenever a kata passes.",
    ),
    then="",
    is_done=True,
)
COMMIT_IN_BROWSER = COMMIT._replace(
    text=(
        *COMMIT.text[:-1],
        "Now a programmer would commit: keep a copy of the work that passes. This page keeps every "
        "step for you. To take your work with you, press Save to a file.",
    )
)
WRONG_TURN = "Something went wrong. That happens to every programmer."
