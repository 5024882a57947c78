"""Which of a learner's files take part in a check, and a note on each that does not."""

import ast
import re
from typing import NamedTuple

from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work, base_name, is_taken, is_test_file

from .encodings import in_utf8
from .names import names_defined_by
from .sources import Sources, last_name, outside_functions

BACKUP_WORD = re.compile(
    r"(?<![a-z])(old|older|backups?|bak|copy|archived?|previous|attempts?|saved)(?![a-z])"
)
NOT_COLLECTED = ("build", "dist", "venv", "node_modules", "CVS", "_darcs")  # As pytest has it.


class LeftOut(NamedTuple):
    notes: list[str]
    hiding: list[str]  # Files that would hide one of Python's own modules.


def runnable(lesson: Lesson, work: Work) -> tuple[Sources, LeftOut]:
    work = in_utf8(work)
    copies = folders_of_copies(lesson, work)
    notes = [f"{folder} looks like an older copy, so it is not checked." for folder in copies]
    sources = Sources({file: work[file] for file in work if not file.startswith(copies)})
    if hiding := [file for file in sources.work if only_hides_a_module(file, sources)]:
        sources = Sources({file: work[file] for file in sources.work if file not in hiding})
    notes += [
        f"{file} is not run, since its name has a space or a sign in it. Rename it or delete it."
        for file in sources.work
        if re.fullmatch(r"test_.*\.py", base_name(file)) and not is_test_file(file)
    ]
    return sources, LeftOut(notes, hiding)


def folders_of_copies(lesson: Lesson, work: Work) -> tuple[str, ...]:
    """Find folders that repeat a file, and are named as a backup or have the kata's code too."""
    names = [base_name(file) for file in work]
    folders = []
    for file in work:
        folder, _, name = file.rpartition("/")
        is_repeated = names.count(name) > 1 and (is_test_file(name) or name == lesson.code_file)
        if folder and is_repeated:
            has_code = lesson.code_file in work and f"{folder}/{lesson.code_file}" in work
            has_tests_elsewhere = any(is_test_file(f) and not f.startswith(folder) for f in work)
            is_named_so = BACKUP_WORD.search(folder.lower()) or folder in NOT_COLLECTED
            if has_tests_elsewhere and (has_code or is_named_so):
                folders.append(f"{folder}/")
    return tuple(dict.fromkeys(folders))


def only_hides_a_module(file: str, sources: Sources) -> bool:
    """A file named like a standard module counts only if something of its own is taken from it."""
    module = base_name(file).removesuffix(".py")
    if "/" in file or not (file.endswith(".py") and is_taken(module)):
        return False
    tree = sources.trees.get(file, ast.Module([], []))
    offered = {name for node in outside_functions(tree) for name in names_defined_by(node)}
    nodes = [node for other in sources.trees if other != file for node in sources.nodes(other)]
    aliases = {n.asname or n.name for n in nodes if isinstance(n, ast.alias) and n.name == module}
    taken = {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and last_name(n.value) in aliases
    }
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == module]
    taken |= {alias.name for node in imports for alias in node.names}
    return taken.isdisjoint([*offered, "*"])
