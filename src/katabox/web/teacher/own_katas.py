"""A teacher's own katas in the page: finding them in what is dropped, and saving them to a file.

The file is an assignment with its solutions, so every command takes it as a pack. Under one more
key it holds what only the page needs: each kata's recipe, and the exercises that are no kata yet.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from katabox.app.make import AS_MADE, MadeKata, exercises_in, open_katas, saved_katas
from katabox.authoring.sources import is_wanted
from katabox.classroom.submissions.names import is_archive, is_media
from katabox.errors import InputError
from katabox.files.archives import Entry, cause_of, members
from katabox.files.formats import parse_json
from katabox.files.names import tidy_path
from katabox.packs.assignment import ASSIGNMENT_FORMAT, damaged, seal, unseal
from katabox.protocol.work import base_name

from ..calls import exposed
from ..opening import rendered
from ..serialization import CODEC, as_annotated
from .assignments import MAKING, read
from .downloads import Dropped, entry_of
from .recipes import Recipe, id_of, recipe_of, with_more

MAKING_FORMAT = 1
STATEMENT = "statement.md"
LARGEST_FILE, MOST_BYTES = 10_000_000, 100_000_000
SAVED = (".katabox", ".katabox.txt", ".html")


class OwnKata(NamedTuple):
    id: str
    title: str
    statement: str  # In Markdown.
    files: dict[str, bytes]


class OwnExercise(NamedTuple):
    id: str | None  # Of its kata, where that can be told.
    label: str
    recipe: Recipe | None  # None for a kata that was not made in a page.
    kata: OwnKata | None
    is_up_to_date: bool = False  # Whether the kata is what the recipe makes.


class FoundExercises(NamedTuple):
    exercises: list[OwnExercise]
    is_saved: bool  # Whether they come from a file of katas.
    warning: str = ""


def own_kata(kata: MadeKata) -> OwnKata:
    statement = kata.text(STATEMENT)
    return OwnKata(kata.id, rendered(statement)[0] or kata.id, statement, kata.files)


@exposed
def find(dropped: Dropped) -> FoundExercises:
    """Take a file of katas, a pack, or exercises: as loose files, a folder or an archive."""
    if dropped.archive and dropped.name.lower().endswith(SAVED):
        content = read(dropped.name, dropped.archive).content
        return FoundExercises(opened(content, dropped.name), is_saved=True)
    files, too_large = files_in(dropped)
    warning = f"Left out, being over 10 MB: {', '.join(too_large)}." if too_large else ""
    tops = {path.partition("/")[0] for path in files}
    if len(tops) == 1 and f"{min(tops)}/pack.toml" in files:  # A pack's folder, zipped.
        files = under(f"{min(tops)}/", files)
    if "pack.toml" in files:
        return FoundExercises(list(katas_in_pack(files)), True, warning)
    aside = tuple(p.removesuffix("pack.toml") for p in files if p.endswith("/pack.toml"))
    files = {path: files[path] for path in files if not path.startswith(aside)}
    name = dropped.name.partition(".")[0] if dropped.archive else dropped.name
    recipes = [(folder.label, recipe_of(folder)) for folder in exercises_in(files, name)]
    found = [OwnExercise(id_of(recipe), label, recipe, None) for label, recipe in recipes]
    return FoundExercises(found, False, warning)


@exposed
def add_files(recipe: Recipe, dropped: Dropped) -> Recipe:
    files, too_large = files_in(dropped, with_media=True)
    if too_large:
        raise InputError(f"{too_large[0]} is too large: the limit is 10 MB")
    return with_more(recipe, files)


def files_in(dropped: Dropped, *, with_media: bool = False) -> tuple[dict[str, bytes], list[str]]:
    """Return what may be part of an exercise, and the paths of the files that are too large.

    Slides, pictures and the like are left, unless some Python file names them.
    """
    try:
        entries = [e for e in entries_in(dropped) if is_wanted(e.path) and e.path[-1] != "/"]
        settings = (e.path for e in entries if e.path.endswith("/pyvenv.cfg"))
        environments = tuple(path.removesuffix("pyvenv.cfg") for path in settings)
        entries = [e for e in entries if e.link is None and not e.path.startswith(environments)]
        code = b"\n".join(contents([e for e in entries if e.path.endswith(".py")]).values())
        entries = [
            e
            for e in entries
            if with_media or not is_media(e.path) or base_name(e.path).encode() in code
        ]
        return contents(entries), [e.path for e in entries if e.size > LARGEST_FILE]
    except Exception as error:  # A damaged archive can raise nearly anything.
        raise InputError(f"{dropped.name or 'a file'} cannot be read: {cause_of(error)}") from None


def entries_in(dropped: Dropped) -> Iterator[Entry]:
    if dropped.archive and is_archive(dropped.name):
        return members(dropped.archive, is_wanted)
    files = [(dropped.name, dropped.archive)] if dropped.archive else dropped.files
    return (entry_of(path, file) for path, file in files if file and is_wanted(tidy_path(path)))


def contents(entries: list[Entry]) -> dict[str, bytes]:
    entries = [entry for entry in entries if entry.size <= LARGEST_FILE]
    if sum(entry.size for entry in entries) > MOST_BYTES:
        raise InputError("it holds over 100 MB, so give a part of it at a time")
    return {entry.path: entry.read() for entry in entries}


def under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path.removeprefix(folder): files[path] for path in files if path.startswith(folder)}


def katas_in_pack(files: Mapping[str, bytes]) -> Iterator[OwnExercise]:
    ids = [path.partition("/")[0] for path in files if path.partition("/")[2] == "kata.toml"]
    katas = [MadeKata(kata_id, under(f"{kata_id}/", files)) for kata_id in ids]
    yield from opened(saved_katas(sorted(katas, key=lambda kata: kata.order)), "the pack")


@exposed
def pack(katas: list[OwnKata]) -> bytes:
    """Return the katas as an assignment, to try or to choose from."""
    return saved_katas([MadeKata(kata.id, kata.files) for kata in katas])


@exposed
def save(exercises: list[OwnExercise]) -> bytes:
    if not (katas := [each.kata for each in exercises if each.kata]):
        raise InputError("there is no kata to save yet: make one first")
    record = parse_json(unseal(pack(katas), "your katas"))
    record[MAKING] = {"format": MAKING_FORMAT, "exercises": list(map(stored, exercises))}
    return seal(json.dumps(record).encode(), ASSIGNMENT_FORMAT)


def stored(exercise: OwnExercise) -> dict[str, Any]:
    recipe, kata = exercise.recipe, exercise.kata
    files = {path: b64encode(c).decode() for path, c in recipe.files.items()} if recipe else {}
    return {
        "label": exercise.label,
        "recipe": recipe and CODEC.plain(recipe, Recipe) | {"files": files},
        "kata": kata and kata.id,
        "as_made": kata.files.get(AS_MADE, b"").decode() if kata else "",
        "is_up_to_date": exercise.is_up_to_date,
    }


def opened(content: bytes, name: str) -> list[OwnExercise]:
    katas = {kata.id: kata for kata in open_katas(content, name)}
    if (record := parse_json(unseal(content, name)).get(MAKING)) is None:
        return [OwnExercise(k.id, k.id, None, own_kata(k), True) for k in katas.values()]
    try:
        if record["format"] <= MAKING_FORMAT:
            return [restored(each, katas) for each in record["exercises"]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(name) from None
    raise InputError(f"{name} was saved by a newer katabox: open it in that one")


def restored(record: Any, katas: Mapping[str, MadeKata]) -> OwnExercise:
    recipe = kata = None
    if given := record["recipe"]:
        files = {path: b64decode(content) for path, content in given["files"].items()}
        recipe = as_annotated(given | {"files": files}, Recipe)
    if record["kata"]:
        kata = own_kata(katas[record["kata"]])
        kata.files.update({AS_MADE: record["as_made"].encode()} if record["as_made"] else {})
    return OwnExercise(record["kata"], str(record["label"]), recipe, kata, record["is_up_to_date"])
