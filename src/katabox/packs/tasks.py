"""What a learner is given for each task, and how their files tell later which it was.

The files of a `test` or a `fix` carry a label, so the task and the bug travel with them: in a
commit, in a hand-in, and as loose files. A label gives no name or number away. One that is lost or
made up means the first attempt's bug, so an edit gets nothing that starting again would not.
"""

import re
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING

from katabox.errors import InputError, KataFaultError
from katabox.files.text import decoded
from katabox.protocol.work import Work

from .pack import Kata
from .terms import Task, Terms

if TYPE_CHECKING:
    from .lesson import Lesson

STATEMENT = "README.md"
LABEL = re.compile(r"katabox task: (test|fix)\b(?: ([0-9a-f]{8}))?")
NOTES: dict[Task, str] = {
    "test": """\
## Your task: only the tests

This time there is no code to write. Add tests to `test_{id}.py`. Each check runs them on a right
solution, where they must pass, and on wrong ones, which they must catch by failing.
""",
    "fix": """\
## Your task: find the bug

This time the code is written, but `{id}.py` has one bug. First add a test to `test_{id}.py` that
follows the statement, and fails because of the bug. Then mend the code, and keep the test.
""",
}


def statement_of(kata: Kata, task: Task) -> str:
    statement = kata.text("statement.md")
    return statement if task == "write" else f"{statement.rstrip()}\n\n{note_on(kata, task)}"


def note_on(kata: Kata, task: Task) -> str:
    return NOTES[task].format(id=kata.id)


def starting_files(kata: Kata, terms: Terms) -> dict[str, bytes]:
    """Return what a learner is given, by file name. A `fix` with no bug named has its first."""
    files = kata.starting_files()
    if terms.task == "write":
        return files
    from .lesson import lesson_of

    lesson, label = lesson_of(kata), f"katabox task: {terms.task}"
    if terms.task == "test":
        require_mistakes(lesson, terms.task)
        del files[lesson.code_file]
        texts = {lesson.test_file: lesson.first_test}
    else:
        from .disguise import as_a_pattern, disguised

        bug = terms.bug or bugs_of(lesson)[0]
        label += f" {token_of(lesson, bug)}"
        texts = {
            lesson.code_file: disguised(lesson.source(bug)),
            lesson.test_file: as_a_pattern(lesson.first_test),
        }
    texts = {name: f"# {label} (keep this line)\n{text}" for name, text in texts.items()}
    texts[STATEMENT] = f"{statement_of(kata, terms.task)}\n<!-- {label} -->\n"
    return files | {name: text.encode() for name, text in texts.items()}


def require_mistakes(lesson: "Lesson", task: Task) -> None:
    if task != "write" and not lesson.mistakes_to_catch:
        raise InputError(f"{lesson.id} has no mistakes to catch, so it cannot be a {task} task")


@lru_cache(maxsize=32)
def bugs_of(lesson: "Lesson") -> tuple[str, ...]:
    """The bugs that attempts get in turn, in an order that has nothing to do with the statement's.

    Edits that would stand out are passed over, so long as two others are left. A grader works this
    list out again, so a change to it is a change to the format of assignments.
    """
    from .disguise import seams_in

    require_mistakes(lesson, "fix")
    every = lesson.mistakes_to_catch
    in_place = [name for name in every if not lesson.mistakes[name].append]
    try:
        usual = seams_in(lesson.solution)
        seamless = [name for name in in_place if seams_in(lesson.source(name)) <= usual]
    except SyntaxError as error:
        raise KataFaultError(
            f"{lesson.id}: its solution or a mistake is not Python: {error}"
        ) from None
    bugs = next((each for each in (seamless, in_place) if len(each) > 1), every)
    return tuple(sorted(bugs, key=lambda bug: token_of(lesson, bug)))


def bug_for(lesson: "Lesson", attempt: int, last: str | None = None) -> str:
    """Return an attempt's bug, which is not the last one if the kata has another."""
    bugs = bugs_of(lesson)
    return bugs[(bugs.index(last) + 1 if last in bugs else attempt - 1) % len(bugs)]


def token_of(lesson: "Lesson", bug: str) -> str:
    return sha256(f"{lesson.id}: {bug}".encode()).hexdigest()[:8]


def labelled_files(kata_id: str) -> tuple[str, ...]:
    """In the order in which they are believed: a learner has least cause to replace the first."""
    return STATEMENT, f"{kata_id}.py", f"test_{kata_id}.py"


def labels_in(kata_id: str, work: Work) -> list[tuple[Task, str]]:
    texts = (decoded(work[name]) for name in labelled_files(kata_id) if name in work)
    return [label for text in texts if text for label in LABEL.findall(text.text)]


def task_in(kata_id: str, work: Work) -> Task:
    """The task that these files were given for. An assignment's own word counts over it."""
    return next((task for task, _ in labels_in(kata_id, work)), "write")


def with_bug(terms: Terms, lesson: "Lesson", work: Work) -> Terms:
    """Complete the terms of a `fix` with the bug that these files were given with."""
    if terms.task != "fix":
        return terms
    bugs = {token_of(lesson, bug): bug for bug in bugs_of(lesson)}
    given = (bugs[token] for _, token in labels_in(lesson.id, work) if token in bugs)
    return terms._replace(bug=next(given, bugs_of(lesson)[0]))
