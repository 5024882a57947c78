"""Putting a kata's chosen files together, as if they were alone in a folder of a workspace."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from sys import stdlib_module_names

from katabox.files.names import portable
from katabox.protocol.work import CONFTEST, Work, base_name
from katabox.workspace.handin import MANIFEST
from katabox.workspace.layout import STATE

from .names import is_archive, is_media, is_stale, parse_name
from .scripts import Script, Target, source_text
from .selection import Selection, misplaced_code, misplaced_tests, why_chosen
from .shared_tests import without_others
from .submission import Note, listed
from .uploads import SubmittedFile, Upload

MOST_DATA_FILES = 200
MOST_DATA_BYTES = 10_000_000
LONGEST_PATH = 150  # In bytes. Windows allows 260 for it and the sandbox's folder together.

Locator = Callable[[SubmittedFile], str | None]
STATEMENT = re.compile(
    r"(?<![^\r\n])(?P<indent>\ufeff?[ \t]*)"
    r"(?:from +(?P<source>[\w.]+) +)?import +(?P<names>[^\r\n#;]*)",
)
IMPORTED = re.compile(r"(?P<module>[\w.]+)(?: +as +(?P<alias>\w+))?")


@dataclass
class Assembly:
    choice: Selection
    upload: Upload
    scripts: Sequence[Script]
    targets: Sequence[Target]
    placed: dict[str, Script] = field(default_factory=dict)  # By their names in the work.
    homes: list[SubmittedFile] = field(default_factory=list)  # One in each folder of the work.
    notes: list[Note] = field(default_factory=list)
    superseded: list[Script] = field(default_factory=list)

    def work(self) -> dict[str, bytes]:
        choice, target = self.choice, self.choice.target
        for code in choice.code[:1]:
            self.homes.append(code.file)
            self.placed[target.lesson.code_file] = code
        self.place_tests()
        for script in choice.scripts:  # What the latest attempt lacks comes from those before.
            if all(home.layer != script.file.layer for home in self.homes):
                self.homes.append(script.file)
        self.place_helpers()
        self.report()
        work = {name: self.content_of(name, script) for name, script in self.placed.items()}
        data = data_for(work, self.upload, self.scripts, self.folder_in_work)
        return self.with_supplied({**data, **work})

    def with_supplied(self, work: dict[str, bytes]) -> dict[str, bytes]:
        """A supplied file counts as the teacher gave it, whether it was sent back or not."""
        given = self.choice.target.lesson.given_files
        for name in sorted(given.keys() & work.keys()):
            self.placed.pop(name, None)
            if source_text(work[name]).split() != source_text(given[name]).split():
                text = f"{name} was supplied, so it was graded as it was given, and not as sent."
                self.notes.append(Note(text, is_doubt=True))
        return dict(sorted({**work, **given}.items()))

    def folder_in_work(self, file: SubmittedFile) -> str | None:
        """Return the file's folder within the nearest home, or None if it lies outside them."""
        around = [
            home.folder
            for home in self.homes
            if home.layer == file.layer and file.folder.startswith(home.folder)
        ]
        if not around:
            return None
        parts = file.folder.removeprefix(max(around, key=len)).split("/")
        if parts != [""] and self.is_in_a_copy(file, max(around, key=len)):
            return None
        return None if any(map(is_archive, parts)) else "/".join(map(portable, parts))

    def is_in_a_copy(self, file: SubmittedFile, home: str) -> bool:
        copies = (code.file.folder for code in self.choice.code if code.file.layer == file.layer)
        return is_stale(file.folder.removeprefix(home)) or any(
            file.folder.startswith(copy) and len(copy) > len(home) for copy in copies
        )

    def place_tests(self) -> None:
        choice, lesson = self.choice, self.choice.target.lesson
        for main in choice.tests[:1]:
            is_own = main.module in (f"test_{lesson.id}", f"{lesson.id}_test")
            self.place_test(main, f"{main.module}.py" if is_own else lesson.test_file)
        for script in sorted(self.further_tests(), key=newness, reverse=True):
            module = "".join(c if f"_{c}".isidentifier() else "_" for c in script.module)
            self.place_test(script, f"{'' if script.is_run_by_pytest else 'test_'}{module}.py")

    def place_test(self, script: Script, name: str) -> None:
        if self.folder_in_work(script.file) is None:
            self.homes.append(script.file)
        self.place(f"{self.folder_in_work(script.file)}{name}", script)

    def place(self, name: str, script: Script) -> None:
        """Names that differ only in case are one file on Windows and macOS."""
        taken = (s for other, s in self.placed.items() if other.casefold() == name.casefold())
        if holder := next(taken, None):
            self.notes += why_chosen(self.choice.target, holder, [script])
            self.superseded.append(script)
        else:
            self.placed[name] = script

    def further_tests(self) -> Iterator[Script]:
        choice, target = self.choice, self.choice.target
        for script in choice.tests[1:]:
            main = choice.tests[0]
            is_beside = script.file.layer == main.file.layer and self.is_at_home(script)
            is_version = script.key == main.key and script.file.folder == main.file.folder
            is_current = script.is_run_by_pytest or not is_stale(script.file.name)
            if is_beside and is_current and not is_version:
                yield script
        has_own = any(map(target.is_work, choice.tests[:1]))
        for script in choice.more_tests:
            is_same_layer = any(home.layer == script.file.layer for home in self.homes)
            is_astray = is_same_layer and not self.is_at_home(script)
            is_old = is_astray and (
                choice.is_with_other_code(script.file) or is_stale(script.file.folder)
            )
            if not (has_own and is_old):
                yield script
        if self.homes and f"/{self.homes[0].folder}".endswith(f"/{target.id}/"):
            # In the kata's own folder, pytest would also run the tests of a helper.
            for script in (s for s in self.scripts if s.is_run_by_pytest and self.is_at_home(s)):
                is_anothers = any(other.names_tests(script) for other in self.targets)
                if not (is_anothers or script in choice.scripts or self.is_shared(script)):
                    yield script

    def is_at_home(self, script: Script) -> bool:
        return self.folder_in_work(script.file) is not None

    def is_shared(self, script: Script) -> bool:
        """Whether these tests are also about another kata that the student has."""
        others = {t.id for t in self.targets if t is not self.choice.target} & script.imports
        return any(other.module in others for other in self.scripts)

    def place_helpers(self) -> None:
        spare = [script for script in self.scripts if script not in self.choice.scripts]
        spare.sort(
            key=lambda s: (s.file.attempt.order, self.is_at_home(s), newness(s)), reverse=True
        )
        spare = [s for s in spare if s not in self.placed.values() and s not in self.superseded]
        imported: set[str] = set()
        while True:
            imported = imported.union(*(script.imports for script in self.placed.values()))
            wanted = [(n, s) for s in spare if (n := self.helper_name(s, imported))]
            if not wanted:
                return
            for name, script in wanted:
                spare.remove(script)
                if self.is_at_home(script) or self.is_lacking(name, script):
                    self.place(name, script)

    def is_lacking(self, name: str, script: Script) -> bool:
        """A file from elsewhere is no rival to one that lies beside the code."""
        holder = self.placed.get(name)
        return holder is None or holder.file.layer != script.file.layer

    def helper_name(self, script: Script, imported: set[str]) -> str | None:
        folder = self.folder_in_work(script.file)
        if script.is_conftest:
            tests = [s.file for name, s in self.placed.items() if s.has_tests]
            above = [t for t in tests if t.folder.startswith(script.file.folder)]
            is_used = folder == "" or (above and (folder or len(self.homes) > 1))
            return f"{folder or ''}{CONFTEST}" if is_used else None
        if script.module == "__init__":
            return f"{folder}__init__.py" if folder and base_name(folder[:-1]) in imported else None
        if script.module not in imported or (folder is None and is_stale(script.file.folder)):
            return None
        is_beside_user = any(name.removesuffix(base_name(name)) == folder for name in self.placed)
        if folder is not None and (is_beside_user or imported >= set(folder.split("/")[:-1])):
            return f"{folder}{script.module}.py"
        # From elsewhere, a file named like `random` must not hide the real module.
        return None if script.module in stdlib_module_names else f"{script.module}.py"

    def report(self) -> None:
        choice, graded = self.choice, self.placed.values()
        for versions in (choice.code, choice.tests):
            rivals = [s for s in versions[1:] if s not in graded and s not in self.superseded]
            self.notes += why_chosen(choice.target, versions[0], rivals) if rivals else []
            self.superseded += rivals
        self.notes += misplaced_code(choice) + misplaced_tests(choice)
        latest = max(script.file.attempt.order for script in graded)
        for name, script in self.placed.items():
            file = script.file
            if base_name(name) != file.name:
                self.notes.append(Note(f"{file} was graded as {base_name(name)}."))
            if file.attempt.is_whole and () < file.attempt.order < latest:
                self.notes.append(Note(f"{file} was graded: no later attempt has work in {name}."))

    @cached_property
    def aids(self) -> list[Script]:
        """What serves only the tests: conftests, and the modules that the code does not import."""
        spare = [s for s in self.placed.values() if not (s.has_tests or s in self.choice.code)]
        code = list(self.choice.code[:1])
        for script in code:  # It grows as it goes.
            code += [s for s in spare if s.module in script.imports and s not in code]
        katas = {target.id for target in self.targets}
        return [script for script in spare if script not in code and script.module not in katas]

    @cached_property
    def cut_down(self) -> dict[str, str]:
        """The files that serve other katas too, with only this kata's part left."""
        aids = [name for name, script in self.placed.items() if script in self.aids]
        shared = {name: s for name, s in self.placed.items() if s.has_tests or name in aids}
        imported = {name for script in shared.values() for name in script.modules | script.imports}
        target = self.choice.target
        others = {t.id: t.names for t in self.targets if t is not target and t.id in imported}
        own = dict.fromkeys([target.id, *(code.module for code in self.choice.code)], target.names)
        texts = {name: script.text for name, script in shared.items()}
        return without_others(texts, aids, own, others) if others else {}

    def content_of(self, name: str, script: Script) -> bytes:
        if script in self.choice.code[:1]:
            return script.content
        lesson = self.choice.target.lesson
        own = self.cut_down[name].encode() if name in self.cut_down else script.content
        content = with_imports_of(lesson.id, self.choice.code, own) if self.choice.code else own
        if content != own:
            self.notes.append(
                Note(f"The import in {script.file} was read as one of {lesson.code_file}.")
            )
        return content


def newness(script: Script) -> tuple[object, ...]:
    return script.file.attempt.order, script.file.version, script.copy, script.file.path


def data_for(work: Work, upload: Upload, scripts: Iterable[Script], folder_of: Locator) -> Work:
    """Take the latest copy of each, and as many as the limits allow, the nearest first."""
    python = {script.file for script in scripts}
    files = [f for f in upload.files if not (f in python or is_media(f.name) or is_ours(f))]
    files.sort(key=lambda file: (file.attempt.order, file.version, parse_name(file.name).copy))
    samples = {(file.layer, file.folder): file for file in files}
    folders = {place: folder_of(file) for place, file in samples.items()}
    found = {name: f for f in files for name in names_of(f, folders[f.layer, f.folder])}
    data: dict[str, bytes] = {}
    dropped: list[SubmittedFile] = []
    room, paths = MOST_DATA_BYTES, Paths(work)
    for name in sorted(found, key=lambda name: (name.count("/"), found[name].entry.size, name)):
        file = found[name]
        is_too_long = len(name.encode(errors="replace")) > LONGEST_PATH
        if len(data) == MOST_DATA_FILES or file.entry.size > room or is_too_long:
            dropped.append(file)
        elif paths.add(name):
            data[name] = upload.read(file) or b""
            room -= file.entry.size
    if dropped:
        upload.doubt(
            f"Left out, past the limit for a kata's data files ({MOST_DATA_FILES} files, "
            f"{MOST_DATA_BYTES // 10**6} MB, paths of {LONGEST_PATH} bytes): {listed(dropped)}."
        )
    return data


def is_ours(file: SubmittedFile) -> bool:
    return file.name == MANIFEST or STATE in file.path


def names_of(file: SubmittedFile, folder: str | None) -> Iterator[str]:
    """`cases (1).txt` stands in for `cases.txt`, but `case-1.txt` only if a platform renamed it."""
    is_sent_alone = not file.folder and file.attempt.order
    if folder is not None or is_sent_alone:
        base, copy, ending = parse_name(file.name)
        yield (folder or "") + portable(file.name)
        if copy and (f"){ending}" in file.name or not (file.attempt.is_whole or file.depth)):
            yield (folder or "") + portable(base + ending)


class Paths:
    """Paths that can all be written into one folder, on any system."""

    def __init__(self, names: Iterable[str]) -> None:
        self.files: set[PurePosixPath] = set()
        self.folders: set[PurePosixPath] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> bool:
        path = PurePosixPath(name.casefold())
        if path in self.folders or not self.files.isdisjoint([path, *path.parents]):
            return False
        self.files.add(path)
        self.folders.update(path.parents)
        return True


def with_imports_of(kata_id: str, copies: Sequence[Script], content: bytes) -> bytes:
    """Point a file's imports at the kata's own module, keeping every line's number.

    The checker puts the reference and its mistakes in that module's place, so tests that import
    `ticket_final` or `src.ticket` would catch nothing. `copies` are the student's files that hold
    the kata's code, under whatever names.
    """
    modules = {kata_id, *(script.module for script in copies)}
    folders = {"", *(part for script in copies for part in script.file.folder.split("/"))}
    folders.discard("katabox")
    dotted_names: list[str] = []  # After `import src.ticket`, the file says `src.ticket.ticket`.

    def is_the_code(dotted: str) -> bool:
        *packages, module = dotted.split(".")
        return dotted != kata_id and module in modules and folders.issuperset(packages)

    def plain_import(found: re.Match[str]) -> str:
        if not is_the_code(found["module"]):
            return found[0]
        if not found["alias"] and "." in found["module"]:
            dotted_names.append(found["module"])
        return f"{kata_id} as {found['alias'] or found['module'].replace('.', '_')}"

    def statement(found: re.Match[str]) -> str:
        indent, source, names = found["indent"], found["source"], found["names"]
        if not source:
            return found[0].removesuffix(names) + IMPORTED.sub(plain_import, names)
        if is_the_code(source):
            return f"{indent}from {kata_id} import {names}"
        only = IMPORTED.fullmatch(names.strip())
        if only and source != kata_id and is_the_code(f"{source}.{only['module']}"):
            return f"{indent}import {kata_id} as {only['alias'] or only['module']}"
        return found[0]

    text = STATEMENT.sub(statement, content.decode(errors="surrogateescape"))
    for dotted in dotted_names:
        text = re.sub(rf"(?<![\w.]){re.escape(dotted)}\b", dotted.replace(".", "_"), text)
    return text.encode(errors="surrogateescape")
