"""Whether a failing line asks how the kata's objects are built, which a statement leaves open."""

import ast

from katabox.protocol.facts import Place

from .sources import last_name
from .tests_source import TestFiles

ASKING_FOR_A_MEMBER = {"issubclass", "hasattr", "callable", "is_dataclass", "assertHasAttr"}
ASKING_FOR_A_CLASS = {"isinstance", "assertIsInstance", "assertNotIsInstance"}
ERRORS_OF_FREEZING = {"AttributeError", "FrozenInstanceError"}
ANSWERS = {"str", "int", "float", "bool", "bytes", "Decimal"}
COLLECTIONS = {"list", "tuple", "dict", "set"}


def calls_at(files: TestFiles, place: Place | None) -> list[ast.Call]:
    if place is None or place.file not in files.sources.trees:
        return []
    nodes = files.sources.nodes(place.file)
    return [node for node in nodes if isinstance(node, ast.Call) and node.lineno == place.line]


def asks_about_design(files: TestFiles, place: Place | None) -> bool:
    """The type of an answer is promised. An object's bases, members and being frozen are not."""
    for call in calls_at(files, place):
        name, named = last_name(call), {last_name(n) for a in call.args for n in ast.walk(a)}
        if name in ("raises", "assertRaises") and named & ERRORS_OF_FREEZING:
            return True
        if name in ASKING_FOR_A_CLASS and call.args and not named & ANSWERS:
            is_an_object = f"class {last_name(call.args[0])}" in files.lesson.solution
            if is_an_object or not named & COLLECTIONS:
                return True
        if name in ASKING_FOR_A_MEMBER:
            return True
    return False


def asks_about_wording(files: TestFiles, place: Place | None) -> bool:
    """Only the class of an error is promised, never its message."""
    return any(
        last_name(call) in ("assertRaisesRegex", "match")
        or any(keyword.arg == "match" for keyword in call.keywords)
        for call in calls_at(files, place)
    )


def expects_an_error(files: TestFiles, place: Place | None) -> bool:
    return any(last_name(call).startswith("assertRaises") for call in calls_at(files, place))


def own_class_built(files: TestFiles, place: Place | None) -> str | None:
    """Name a class that the line builds, and that the learner is free to change."""
    own = {node.name for node in files.code_nodes if isinstance(node, ast.ClassDef)}
    free = own - set(files.lesson.exercise.names)
    return next((name for name in map(last_name, calls_at(files, place)) if name in free), None)
