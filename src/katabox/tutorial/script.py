"""What the tutorial says. steps.py decides when."""

from typing import Any, NamedTuple

from katabox.actions import action
from katabox.exercise import Mistake
from katabox.messages import Action, Message, say

from .exercise import LIMIT_TOO_HIGH, LIMIT_TOO_LOW, ONLY_120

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
THEN_CHECK = Message(action("Save it, then run `kata check`.", "Then press Check."))


class TutorialStep(NamedTuple):
    number: int
    title: str
    text: tuple[Message, ...]
    task: Message = Message()
    file: str = ""
    code: str = ""
    then: Message = THEN_CHECK
    is_detour: bool = False  # A wrong turn: the report explains it, and the task leads back.
    is_done: bool = False
    total: int = 7

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"text": list(self.text)}


def a_test(name: str, height: int) -> str:
    return f"def test_{name}():\n    assert can_ride({height}) is {height >= 120}"


def path_of(file: str) -> Action:
    """A terminal is in the workspace's top folder. The page shows one kata's files."""
    return action("tutorial/{file}", "{file}", file=file)


def rewrite(file: str) -> Message:
    return say("Change {file} so that it says:", file=path_of(file))


def adding(number: int, title: str, code: str, *text: str) -> TutorialStep:
    task = say("Add this at the end of {file}:", file=path_of(TEST_FILE))
    return TutorialStep(number, title, tuple(map(say, text)), task, TEST_FILE, code)


def changing(number: int, title: str, code: str, *text: str) -> TutorialStep:
    return TutorialStep(number, title, tuple(map(say, text)), rewrite(CODE_FILE), CODE_FILE, code)


def survivor(mistake: Mistake, code: str, advice: str, *opening: str) -> TutorialStep:
    """The last paragraph is `advice`, in which `{survives}` names the wrong program."""
    step = adding(5, "A wrong program survives", code, *opening)
    survives = say(
        "A wrong program, in which {mistake}, passes all your tests.", mistake=mistake.name
    )
    return step._replace(text=(*step.text, say(advice, survives=survives)))


TALL, SHORT = a_test("tall_enough", 150), a_test("too_short", 100)
TYPE_THIS = action(
    "Open tutorial/{file} in an editor, and type this. Keep the four spaces:",
    "In {file}, type this. The spaces before `assert` are added for you:",
    file=TEST_FILE,
)
A_TEST = adding(
    1,
    "What a test is",
    f"{IMPORT}\n\n{TALL}",
    "You must be at least 120 cm tall to ride a roller coaster. You will write can_ride(height), "
    "which answers True or False. But first comes a test.",
    "A test is a small function that tries your code. Its name starts with test_. In it, "
    '`assert` means "this must be true, or else the test fails".',
)._replace(task=Message(TYPE_THIS))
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
OVER_THE_LIMIT = survivor(
    ONLY_120,
    TALL,
    "katabox also tries your tests on wrong programs. {survives} Someone taller will catch it.",
)
AT_THE_LIMIT = survivor(
    LIMIT_TOO_HIGH,
    a_test("exactly_120", 120),
    "{survives} Bugs hide right at a limit, so test there.",
    "Green! But are your tests good enough? To find out, katabox tries them on wrong programs.",
)
UNDER_THE_LIMIT = survivor(
    LIMIT_TOO_LOW,
    a_test("just_too_short", 119),
    "{survives} Test the nearest height on the other side of the limit.",
    "Your test of 120 catches one wrong program. There is one more.",
)
BY_SURVIVOR = {
    ONLY_120.name: OVER_THE_LIMIT,
    LIMIT_TOO_HIGH.name: AT_THE_LIMIT,
    LIMIT_TOO_LOW.name: UNDER_THE_LIMIT,
}
REFACTOR = changing(
    6,
    "Refactor",
    TIDY,
    "Your tests catch every wrong program. So it is safe to refactor: to make the code tidier "
    "without changing what it does. If you break it, a test will tell you.",
    "`height >= 120` is already True or False, so you do not need the `if`.",
)
KEEP_YOUR_WORK = action(
    "A commit is a saved copy of your work, kept by a program called git. "
    "katabox makes one for you whenever a kata passes.",
    "Now a programmer would commit: keep a copy of the work that passes. This page keeps every "
    "step for you. To take your work with you, press Save to a file.",
)
COMMIT = TutorialStep(
    7,
    "Commit",
    (
        say("The code is tidy, and still green. You have finished!"),
        say(
            "That is the whole cycle. Red: write a test that fails. Green: make it pass. "
            "Refactor: tidy up. Then go round again."
        ),
        Message(KEEP_YOUR_WORK),
    ),
    then=Message(),
    is_done=True,
)
WRONG_TURN = say("Something went wrong. That happens to every programmer.")
MEND_THAT_TEST = say("In {file}, change that test so that it says:", file=path_of(TEST_FILE))
MEND_THE_TESTS = say(
    "Mend {file}. It needs this import, and tests that look like this:", file=path_of(TEST_FILE)
)
