"""Which of a student's files are a kata's code and its tests, when there are several."""

from collections.abc import Sequence
from dataclasses import dataclass

from .names import VERSION, folder_version, is_impersonal, is_stale, words
from .scripts import Script, Target
from .submission import Note, listed
from .uploads import SubmittedFile


@dataclass
class Selection:
    """A kata's files among a student's. In each list the one to grade comes first."""

    target: Target
    code: list[Script]
    tests: list[Script]  # Versions of the kata's test file.
    more_tests: list[Script]  # Files such as test_limits.py, which add to it.

    @property
    def scripts(self) -> list[Script]:
        return self.code + self.tests + self.more_tests

    @property
    def is_work(self) -> bool:
        return any(map(self.target.is_work, self.code[:1] + self.tests[:1] + self.more_tests))

    @property
    def lacks_a_file(self) -> bool:
        """Whether the code or the tests were not handed in, or only as they were given."""
        tests = self.tests + self.more_tests
        needed = [tests] if self.target.terms.task == "test" else [self.code, tests]
        return not all(any(map(self.target.is_work, scripts)) for scripts in needed)

    @property
    def is_sure(self) -> bool:
        return any(map(self.target.is_surely_for, self.scripts))

    def is_with_other_code(self, file: SubmittedFile) -> bool:
        """Whether the file belongs with a copy of the code that is not the one to grade."""
        homes = [
            code.file.folder
            for code in self.code
            if code.file.attempt == file.attempt and file.folder.startswith(code.file.folder)
            if code is self.code[0] or self.target.is_work(code)
        ]
        return bool(homes) and max(homes, key=len) != self.code[0].file.folder


def choose(target: Target, scripts: Sequence[Script], targets: Sequence[Target]) -> Selection:
    scripts = [s for s in scripts if not target.supplies(s.file)]
    named_code = [s for s in scripts if target.names_code(s)]
    named_tests = [s for s in scripts if target.names_tests(s)]
    others = [s for s in scripts if s not in named_code and s not in named_tests]
    code = named_code + [s for s in others if is_renamed_code(target, s, scripts, targets)]
    modules = {target.id, *(script.module for script in code)}
    testing = [
        script
        for script in others
        if script not in code and target.is_tested_by(script, modules)
        if not any(t.names_code(script) for t in targets)
        if target.id in script.modules or not any(t.names_tests(script) for t in targets)
    ]
    more = [s for s in testing if s.is_run_by_pytest and not is_impersonal(s.module, [target.id])]
    choice = Selection(target, code, named_tests + [s for s in testing if s not in more], more)
    if len(code) > 1:
        choice.code = sorted(code, key=lambda script: code_rank(choice, script), reverse=True)
    if len(choice.tests) > 1:
        choice.tests = sorted(choice.tests, key=lambda s: tests_rank(choice, s), reverse=True)
    return choice


def is_renamed_code(
    target: Target, script: Script, scripts: Sequence[Script], targets: Sequence[Target]
) -> bool:
    if script.is_run_by_pytest or script.is_conftest:
        return False
    if target.lesson.is_program:
        is_named_so = target.key in script.key and is_impersonal(script.module, [target.id])
        return is_named_so and not script.has_tests
    if target.names.isdisjoint(script.defines):
        return False
    importers = [other for other in scripts if script.module in other.imports]
    if any(map(target.names_code, importers)):
        return False  # The kata's own file uses it as a helper.
    is_beside_code = any(map(target.names_code, scripts))
    is_called_tests = not {"test", "tests"}.isdisjoint(words(script.module))
    if script.has_tests and (target.id in script.modules or (is_called_tests and is_beside_code)):
        return False  # Tests, with the function pasted in.
    is_anothers = any(t.names_code(s) for t in targets for s in [script, *importers])
    return target.is_surely_for(script) or not is_anothers


def lateness(target: Target, script: Script) -> tuple[object, ...]:
    """Work beats a starter, and then the later beats the earlier."""
    attempt, is_current = script.file.attempt, not is_stale(script.file.path)
    # Where files are numbered one by one, a backup sent with the work may have the higher number.
    is_in_order = attempt.is_whole or is_current
    return target.is_work(script), is_in_order, attempt.order, is_current, script.file.version


def by_own_name(script: Script) -> tuple[object, ...]:
    path = script.file.path
    version = [int(number) for number in VERSION.findall(script.module)]
    # Last comes the first in the alphabet, so that the order of a listing never matters.
    return "final" in words(path), version, -path.count("/"), [-ord(letter) for letter in path]


def code_rank(choice: Selection, script: Script) -> tuple[object, ...]:
    target = choice.target
    tests = [s for s in choice.tests + choice.more_tests if s.file.layer == script.file.layer]
    is_named = target.names_code(script)
    module = target.id if is_named else script.module
    return (
        *lateness(target, script),
        not target.names.isdisjoint(script.defines | script.imports),
        any(module in test.modules and target.is_work(test) for test in tests),
        is_named,
        script.copy,
        f"/{script.file.folder}".endswith(f"/{target.id}/"),
        script.file.name == target.lesson.code_file,
        *by_own_name(script),
    )


def tests_rank(choice: Selection, script: Script) -> tuple[object, ...]:
    home = choice.code[0].file.folder if choice.code else ""
    return (
        *lateness(choice.target, script),
        not choice.is_with_other_code(script.file),
        choice.target.names_tests(script),
        script.copy,
        script.file.folder.startswith(home),
        script.file.name == choice.target.lesson.test_file,
        *by_own_name(script),
    )


def why_chosen(target: Target, chosen: Script, rivals: Sequence[Script]) -> list[Note]:
    """Report each choice between files that differ, as a doubt if nothing says which is later."""
    reasons: dict[tuple[str, bool], list[str]] = {}
    for rival in rivals:
        if rival.lines != chosen.lines:
            reasons.setdefault(reason(target, chosen, rival), []).append(str(rival.file))
    return [
        Note(f"{chosen.file} was graded, and not {listed(files)}: {why}.", is_doubt)
        for (why, is_doubt), files in reasons.items()
    ]


def reason(target: Target, chosen: Script, rival: Script) -> tuple[str, bool]:
    if not target.is_work(rival):
        return "an untouched starter is passed over", False
    ours, theirs = chosen.file, rival.file
    is_later = ours.attempt.order > theirs.attempt.order > ()
    is_same_name = chosen.key == rival.key
    if ours.attempt.title != theirs.attempt.title:
        return "they are in different assignments, so look at both", True
    if is_later and (ours.attempt.is_whole or is_same_name):
        return "the latest attempt counts", False
    is_same_place = folder_version(ours.folder)[1] == folder_version(theirs.folder)[1]
    is_higher = (ours.version, chosen.copy) > (theirs.version, rival.copy)
    if ours.attempt == theirs.attempt and is_same_name and is_same_place and is_higher:
        return "the copy with the highest number counts", False
    return "it is not certain which was meant, so look at both", True


def misplaced_code(choice: Selection) -> list[Note]:
    """A function that is only in the test file earns nothing, which the teacher may think harsh."""
    target = choice.target
    if any(target.is_work(code) and code.defines & target.names for code in choice.code[:1]):
        return []
    return [
        Note(f"{tests.file} defines the kata itself: only {target.id}.py is graded as code.", True)
        for tests in choice.tests[:1]
        if tests.defines & target.names
    ]


def misplaced_tests(choice: Selection) -> list[Note]:
    """Nor do tests that are only in the code's file."""
    target = choice.target
    if any(map(target.is_work, choice.tests[:1] + choice.more_tests)):
        return []
    return [
        Note(f"{code.file} has tests in it: they count only in {target.lesson.test_file}.", True)
        for code in choice.code[:1]
        if code.has_tests and target.is_work(code)
    ]
