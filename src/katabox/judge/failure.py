"""How one test failed, read beside its source."""

import ast
import re
from typing import NamedTuple

from katabox.packs import nearest
from katabox.protocol.facts import Cause, Comparison, ErrorInfo, Outcome, Place

from .source.names import is_stored
from .source.sources import last_name
from .source.tests_source import TestFiles

KEY = re.compile(r"""\[["'](\w+)["']\]""")
LACKING_IN_A_PLAIN_VALUE = re.compile(
    r"'(?:str|int|float|bool|list|tuple|NoneType|decimal\.Decimal)' object has no attribute"
)
ASKING_FOR_A_MEMBER = {"issubclass", "hasattr", "callable", "is_dataclass", "assertHasAttr"}
ASKING_FOR_A_CLASS = {"isinstance", "assertIsInstance", "assertNotIsInstance"}
ERRORS_OF_FREEZING = {"AttributeError", "FrozenInstanceError"}
ANSWERS = {"str", "int", "float", "bool", "bytes", "Decimal"}
COLLECTIONS = {"list", "tuple", "dict", "set"}


class FailedTest(NamedTuple):
    outcome: Outcome
    files: TestFiles

    @property
    def error_info(self) -> ErrorInfo:
        return self.outcome.error_info or ErrorInfo(Cause.ERROR)

    @property
    def comparison(self) -> Comparison:
        return self.outcome.comparison or Comparison()

    @property
    def place(self) -> Place | None:
        """The line that failed, in a test or in a module that asserts things for it."""
        innermost = self.error_info.place
        is_a_check = innermost is not None and innermost.file in self.files.checking_files
        return innermost if is_a_check else self.error_info.test_place or innermost

    @property
    def rejects_a_value(self) -> bool:
        return self.error_info.cause is Cause.ASSERTION and not self.error_info.did_not_raise

    @property
    def may_be_of_a_message(self) -> bool:
        """Whether each side that the assertion had is some text."""
        sides = filter(None, (self.comparison.left, self.comparison.right))
        return all(side[0] in "'\"" and len(side) > 2 for side in sides)

    @property
    def lacks_a_file(self) -> bool:
        """A check may have been given only some of the learner's files."""
        return self.error_info.error == "FileNotFoundError" and not self.is_the_katas_error

    @property
    def unknown_name(self) -> str | None:
        return self.error_info.name if self.error_info.error == "NameError" else None

    @property
    def attribute(self) -> str | None:
        return self.error_info.name if self.error_info.error == "AttributeError" else None

    @property
    def attribute_meant(self) -> str | None:
        """The statement's attribute of which the missing one looks like a misspelling."""
        missing = self.attribute
        if not missing or missing in self.files.defined:
            return None
        others = self.files.promised_attributes - {missing}
        longer = (other for other in sorted(others) if is_short_for(missing, other))
        return nearest(missing, others, cutoff=0.8) or next(longer, None)

    @property
    def attribute_as_key(self) -> str | None:
        """The statement's attribute that the test asks for in square brackets."""
        if "not subscriptable" not in self.error_info.message:
            return None
        keys = KEY.findall(self.files.sources.line_at(self.place))
        return next((key for key in keys if key in self.files.promised_attributes), None)

    @property
    def name_meant(self) -> str | None:
        """The kata's name of which the unknown one looks like a misspelling."""
        name, names = self.unknown_name, self.files.lesson.exercise.names
        if not name or name in self.files.defined or name in names:
            return None
        return nearest(name, names, cutoff=0.8)

    @property
    def shared_object(self) -> str | None:
        """An object of the kata's on that line, made once and changed by an earlier test."""
        sources, place = self.files.sources, self.place
        if place is None or place.file not in sources.tests:
            return None
        so_far = [node for node in sources.trees[place.file].body if node.lineno <= place.line]
        made = {
            last_name(node.targets[0])
            for node in so_far
            if isinstance(node, ast.Assign)
            and last_name(node.value) in self.files.lesson.exercise.names
        }
        functions = [list(ast.walk(node)) for node in so_far if isinstance(node, ast.FunctionDef)]
        changed = {changed_by(node) for nodes in functions[:-1] for node in nodes}
        own = {node.id for nodes in functions for node in nodes if is_stored(node)}
        named = set(re.findall(r"\w+", sources.line_at(place))) - own
        return min(made & changed & named, default=None)

    @property
    def misuses_an_answer(self) -> bool:
        """Whether it asks of an answer what no answer of the promised kind can do."""
        return bool(
            LACKING_IN_A_PLAIN_VALUE.match(self.error_info.message) or self.attribute_as_key
        )

    @property
    def is_the_katas_error(self) -> bool:
        last = self.outcome.last
        return self.error_info.cause is not Cause.ASSERTION and bool(last and last.raises)


def changed_by(node: ast.AST) -> str:
    """Return `a` for the statement `a.add(...)`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return name
    return ""


def is_short_for(short: str, name: str) -> bool:
    """As `min` is for `minimum`, `avg` for `average` and `empty` for `is_empty`."""
    has_its_letters = re.match(".*".join(map(re.escape, short)), name)
    return len(short) >= 3 and bool(has_its_letters or name.endswith(f"_{short}"))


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


def asserts_an_error(files: TestFiles, place: Place | None) -> bool:
    return any(last_name(call).startswith("assertRaises") for call in calls_at(files, place))


def own_class_built(files: TestFiles, place: Place | None) -> str | None:
    """Name a class that the line builds, and that the learner is free to change."""
    own = {node.name for node in files.code_nodes if isinstance(node, ast.ClassDef)}
    free = own - set(files.lesson.exercise.names)
    return next((name for name in map(last_name, calls_at(files, place)) if name in free), None)
