"""Work that is in a file where a check does not look for it."""

import re
from itertools import islice

from katabox.feedback.phrases import whole_file
from katabox.feedback.report import Slip, SlipKind
from katabox.files.text import as_utf8
from katabox.judge.source.sources import Sources
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.work import CONFTEST, Work, base_name, is_test_file

HAS_TESTS = re.compile(r"\bdef test\w*\(")
HAS_A_FUNCTION = re.compile(r"^(?:def|class) \w+", re.MULTILINE)
LARGEST_FILE, MOST_FILES = 200_000, 3


class StrayFiles:
    def __init__(
        self, lesson: Lesson, sources: Sources, lacks_code: bool, code_fails: bool
    ) -> None:
        self.lesson, self.sources = lesson, sources
        self.lacks_code, self.code_fails = lacks_code, code_fails
        names = "|".join(map(re.escape, lesson.exercise.names))
        self.defining = re.compile(rf"\b(?:def|class) +(?:{names})\b")
        self.using = re.compile(rf"\b(?:{names})\b")
        self.by_code = sources.imported_from(lesson.code_file)
        self.by_tests = {name for file in sources.tests for name in sources.imported_from(file)}

    def misplaced(self, work: Work, nearby: Work) -> dict[str, Slip]:
        """Return a slip for each file astray. A seeming backup counts only if there is no code."""
        unused = {
            file: data
            for file, data in (work if self.lacks_code else self.sources.work).items()
            if file not in self.lesson.given_files
            and not self.is_known_as_tests(file)
            and not (file in self.by_code or file.endswith(CONFTEST))
        }
        found = {
            f"{'../' * is_nearby}{file}": slip_for(self.lesson, file, home, is_nearby)
            for is_nearby, files in ((False, unused), (True, nearby))
            for file, data in files.items()
            if (home := self.home_of(file, text_of(data), is_nearby))
        }
        return dict(islice(found.items(), MOST_FILES))

    def is_known_as_tests(self, file: str) -> bool:
        """It is in its place, even if it has a syntax error or pytest's settings leave it out."""
        return file in self.sources.work and self.sources.settings.is_test_file(file)

    def home_of(self, file: str, text: str, is_nearby: bool) -> str | None:
        """Return the file where this one's contents belong, unless they are there already."""
        lesson, is_imported = self.lesson, file in self.by_tests and not is_nearby
        if HAS_TESTS.search(text):
            home, is_astray = lesson.test_file, bool(self.using.search(text)) and not is_imported
        elif self.defining.search(text):
            home = lesson.code_file
            is_astray = self.lacks_code or (self.code_fails and not is_imported)
        else:  # The function may have a name of the learner's own, too.
            stem = re.split(r"[. ]", base_name(file).lower())[0]
            is_about_it = stem in lesson.id or not (is_nearby or is_imported)
            is_written = HAS_A_FUNCTION.search(text) and not self.using.search(text)
            home, is_astray = lesson.code_file, self.lacks_code and is_about_it and bool(is_written)
        is_there = text.split() == text_of(self.sources.work.get(home, b"")).split()
        return home if is_astray and not is_there and not file.endswith(".md") else None


def text_of(data: bytes) -> str:
    return as_utf8(data[:LARGEST_FILE]).decode("utf-8-sig", "replace")


def slip_for(lesson: Lesson, file: str, home: str, is_nearby: bool) -> Slip:
    is_code = home == lesson.code_file
    if is_nearby:
        why = "{file} is in the top folder of your workspace, so it is not checked."
        home = f"{lesson.id}/{home}"
    elif file.lower().startswith(f"{home}."):
        why = "{file} is not checked: its name ends in {ending}, which your computer may hide."
    elif is_code:
        why = "{file} has code in it, but only {home} is checked."
    elif is_test_file(file):
        why = "{file} is not run, because its folder looks like an older copy."
    else:
        why = "{file} is not run: a test file is named like {home}, with no spaces or signs."
    cause = say(why, file=whole_file(file), home=home, ending=file[len(home) :])
    if is_code:
        fix = say("Your code belongs in {home}: move it there.", home=home)
    else:
        fix = say("Your tests belong in {home}: move them there.", home=home)
    return Slip(SlipKind.WRONG_PLACE, cause, fix)
