"""Finding each kata's files among whatever a student handed in."""

from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from katabox.practice.sources import CONFTEST, Sources
from katabox.practice.work import Work, is_test_file


def own_names(kata_id: str) -> tuple[str, ...]:
    return f"{kata_id}.py", f"test_{kata_id}.py", f"{kata_id}_test.py"


def homes(files: Mapping[str, bytes], kata_id: str) -> list[PurePosixPath]:
    """Return the folders that hold the kata's code, or failing that its tests, likeliest first."""
    paths = list(map(PurePosixPath, files))
    for wanted in own_names(kata_id):
        if found := {path.parent for path in paths if path.name.lower() == wanted}:
            return sorted(found, key=lambda home: (home.name != kata_id, len(home.parts), home))
    return []


def work_for(files: Mapping[str, bytes], kata_id: str, all_ids: Collection[str]) -> Work:
    """Return the kata's files as if they were alone in a folder of a workspace."""
    home = homes(files, kata_id)[0]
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
        if name in wanted or name.lower() == code_file or not ("/" in name or name.endswith(".py"))
    }
