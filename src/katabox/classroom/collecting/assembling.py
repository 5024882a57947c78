"""Putting a kata's chosen files together, as if they were alone in a folder of a workspace."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from sys import stdlib_module_names

from katabox.protocol.work import CONFTEST, base_name
from katabox.workspace.handin import MANIFEST
from katabox.workspace.layout import STATE

from .choosing import Choice, why_chosen
from .imports import with_imports_of
from .names import is_archive, is_media, is_stale, parse_name, portable
from .scripts import Script, Target
from .uploads import File, Note, Upload

MOST_DATA_FILES = 200
MOST_DATA_BYTES = 10_000_000


@dataclass
class Assembly:
    choice: Choice
    upload: Upload
    scripts: Sequence[Script]
    targets: Sequence[Target]
    placed: dict[str, Script] = field(default_factory=dict)  # By their names in the work.
    homes: list[File] = field(default_factory=list)  # A file in each folder that the work is from.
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
        return dict(sorted((self.data() | work).items()))

    def folder_in_work(self, file: File) -> str | None:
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

    def is_in_a_copy(self, file: File, home: str) -> bool:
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
            module = re.sub(r"\W", "_", script.module, flags=re.ASCII)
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
            if is_beside and is_current and not (is_version or self.is_shared(script)):
                yield script
        has_own = any(map(target.is_work, choice.tests[:1]))
        for script in choice.more_tests:
            is_same_layer = any(home.layer == script.file.layer for home in self.homes)
            is_astray = is_same_layer and not self.is_at_home(script)
            is_old = is_astray and (
                choice.is_with_other_code(script.file) or is_stale(script.file.folder)
            )
            if not (has_own and (is_old or self.is_shared(script))):
                yield script
        if self.homes and f"/{self.homes[0].folder}".endswith(f"/{target.id}/"):
            # In the kata's own folder, pytest would also run the tests of a helper.
            for script in self.scripts:
                is_anothers = any(other.names_tests(script) for other in self.targets)
                is_new = script.is_run_by_pytest and script not in choice.scripts
                if (
                    is_new
                    and self.is_at_home(script)
                    and not (is_anothers or self.is_shared(script))
                ):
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

    def data(self) -> dict[str, bytes]:
        """Return the other files that tests may read, the nearest and smallest first."""
        python = {script.file for script in self.scripts}
        found: dict[str, File] = {}
        for file in sorted(
            self.upload.files, key=lambda f: (f.attempt.order, f.version, parse_name(f.name).copy)
        ):
            is_ours = file.name == MANIFEST or STATE in file.path
            if not (is_ours or file in python or is_media(file.name)):
                found |= dict.fromkeys(self.data_names(file), file)
        room = MOST_DATA_BYTES
        kept: dict[str, str] = {}
        for name in sorted(found, key=lambda name: (name.count("/"), found[name].entry.size, name)):
            if len(kept) < MOST_DATA_FILES and found[name].entry.size <= room:
                kept.setdefault(name.casefold(), name)
                room -= found[name].entry.size
        contents = {name: self.upload.read(found[name]) for name in kept.values()}
        return {name: content for name, content in contents.items() if content is not None}

    def data_names(self, file: File) -> list[str]:
        folder = self.folder_in_work(file)
        is_sent_alone = not file.folder and file.attempt.order
        if folder is None and not is_sent_alone:
            return []
        base, copy, ending = parse_name(file.name)
        is_copy = copy and (f"){ending}" in file.name or not (file.attempt.is_whole or file.depth))
        names = [file.name, base + ending] if is_copy else [file.name]
        return [(folder or "") + portable(name) for name in names]

    def report(self) -> None:
        choice, graded = self.choice, self.placed.values()
        for versions in (choice.code, choice.tests):
            rivals = [s for s in versions[1:] if s not in graded and s not in self.superseded]
            self.notes += why_chosen(choice.target, versions[0], rivals) if rivals else []
            self.superseded += rivals
        latest = max(script.file.attempt.order for script in graded)
        for name, script in self.placed.items():
            file = script.file
            if base_name(name) != file.name:
                self.notes.append(Note(f"{file} was graded as {base_name(name)}."))
            if file.attempt.is_whole and () < file.attempt.order < latest:
                self.notes.append(Note(f"{file} was graded: no later attempt has work in {name}."))

    def content_of(self, name: str, script: Script) -> bytes:
        if not self.choice.code or script is self.choice.code[0]:
            return script.content
        lesson = self.choice.target.lesson
        content = with_imports_of(lesson.id, self.choice.code, script.content)
        if content != script.content:
            self.notes.append(
                Note(f"The import in {script.file} was read as one of {lesson.code_file}.")
            )
        return content


def newness(script: Script) -> tuple[object, ...]:
    return script.file.attempt.order, script.file.version, script.copy, script.file.path
