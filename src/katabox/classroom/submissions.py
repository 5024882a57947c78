"""Finding each kata's files among whatever a student handed in."""

import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from katabox.judge.source.sources import Sources
from katabox.protocol.work import CONFTEST, Work, is_test_file

from .uploads import Upload

MANGLED_ENDING = re.compile(r"( ?\(\d+\)|-\d+)?\.py(\.py|\.txt)?$")


def own_names(kata_id: str) -> tuple[str, ...]:
    return f"{kata_id}.py", f"test_{kata_id}.py", f"{kata_id}_test.py"


def restore_names(upload: Upload, all_ids: Collection[str]) -> None:
    """Undo what browsers and Windows do to a name: Ticket.py, ticket (1).py, ticket.py.txt."""
    wanted = {name for kata_id in all_ids for name in own_names(kata_id)}
    for path in map(PurePosixPath, sorted(upload.files, reverse=True)):  # The latest copy wins.
        restored = path.with_name(MANGLED_ENDING.sub(".py", path.name.lower()))
        if restored.name in wanted and str(restored) not in upload.files:
            upload.files[str(restored)] = upload.files.pop(str(path))
            upload.problems.append(f"{path.name} was graded as {restored.name}.")


def homes(files: Mapping[str, bytes], kata_id: str, starter: str) -> list[PurePosixPath]:
    """Return the folders that hold the kata's code, or failing that its tests, likeliest first."""

    def unlikeliness(path: PurePosixPath) -> tuple[object, ...]:
        is_untouched = files[str(path)].split() == starter.encode().split()
        return is_untouched, path.parent.name != kata_id, len(path.parts), path

    for wanted in own_names(kata_id):
        if found := [path for path in map(PurePosixPath, files) if path.name == wanted]:
            return [path.parent for path in sorted(found, key=unlikeliness)]
    return []


def work_for(
    files: Mapping[str, bytes], home: PurePosixPath, kata_id: str, all_ids: Collection[str]
) -> Work:
    """Return the kata's files as if they were alone in a folder of a workspace."""
    paths = {PurePosixPath(name): content for name, content in files.items()}
    work = {
        str(path.relative_to(home)): content
        for path, content in paths.items()
        if path.is_relative_to(home)
    }
    if not any(PurePosixPath(name).name in own_names(kata_id)[1:] for name in work):
        # The tests may be kept apart, as in src/ and tests/.
        apart = (path for path in sorted(paths) if path.name in own_names(kata_id)[1:])
        if tests := next(apart, None):
            work[tests.name] = paths[tests]
    others = {name for other in all_ids if other != kata_id for name in own_names(other)}
    if home.name == kata_id and others.isdisjoint(PurePosixPath(name).name for name in work):
        return work
    return only_the_katas(work, kata_id, others)


def only_the_katas(work: Work, kata_id: str, others: Collection[str]) -> Work:
    """From a shared folder, keep the kata's code and tests, what they import, and data beside."""
    sources, code_file = Sources(work), f"{kata_id}.py"
    wanted = {code_file, CONFTEST} | sources.imported_from(code_file)
    for name in filter(is_test_file, work):
        file, imported = PurePosixPath(name).name, sources.imported_from(name)
        is_about_it = code_file in imported and imported.isdisjoint(others)
        if file in own_names(kata_id) or is_about_it:
            wanted |= imported
    return {
        name: content
        for name, content in work.items()
        if name in wanted or not ("/" in name or name.endswith(".py"))
    }
