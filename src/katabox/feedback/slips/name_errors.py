"""Why a name or an attribute was not there."""

import ast
import builtins
import re
import sys

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import is_stored, local_names, names_defined_by
from katabox.judge.source.sources import last_name, outside_functions
from katabox.messages import Message, say
from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.protocol.work import is_test_file, module_name

from .classes import misnamed_set_up, misspelt_init, not_kept, sides_swapped
from .error_site import ErrorSite
from .source_file import quoted
from .wrong_types import type_words

# Other languages' words, which Python reads as names and so refuses only when their line runs.
FOREIGN_NAMES = {
    "true": "True",
    "false": "False",
    **dict.fromkeys(("none", "null", "nil", "undefined", "nothing"), "None"),
    "this": "self",
    **dict.fromkeys(("println", "printf"), "print"),
    "parseint": "int",
}
FOREIGN_METHODS = {
    **dict.fromkeys(("length", "size", "len"), "len({0})"),
    **dict.fromkeys(("push", "add"), "{0}.append(...)"),
    **dict.fromkeys(("contains", "includes", "has"), "... in {0}"),
    **dict.fromkeys(("tostring", "str"), "str({0})"),
    **dict.fromkeys(("equals",), "{0} == ..."),
    "indexof": "{0}.index(...)",
    "touppercase": "{0}.upper()",
    "tolowercase": "{0}.lower()",
    "charat": "{0}[...]",
    "substring": "{0}[start:end]",
    "shift": "{0}.pop(0)",
    "unshift": "{0}.insert(0, ...)",
    "trim": "{0}.strip()",
}


OFTEN_IMPORTED = {
    "math": "sqrt floor ceil isclose inf",
    "random": "randint choice shuffle Random",
    "collections": "Counter deque defaultdict namedtuple",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "dataclasses": "dataclass",
    "itertools": "combinations permutations product",
    "pytest": "raises approx",
}
NUMBERS = ("int", "float", "bool")
BUILT_IN_TYPES = {kind.__name__: kind for kind in (str, list, tuple, dict, set, int, float, bool)}


def unknown_name(site: ErrorSite, lesson: Lesson) -> Slip | None:
    if not (name := name_in(site)):
        return None
    if right := FOREIGN_NAMES.get(name.lower()):
        cause = say("Python does not know `{name}`.", name=name)
        mended = site.with_name_replaced(name, right)
        fix = say("Python writes it {right}.", right=right)
        return site.slip(cause, fix, SlipKind.SPELLING, mended)
    cause = say("Python does not know the name `{name}` here.", name=name)
    if re.fullmatch(r"_+(\d+|True|False|\w+Error)_+", name):  # It was typed into a hint's blank.
        mended = site.with_name_replaced(name, name.strip("_"))
        return site.slip(cause, say("Delete each `_`."), SlipKind.SPELLING, mended)
    if is_test_file(site.file.name) and (name == "self" or name.startswith("assert")):
        return site.slip(cause, say("In a test function, write a plain `assert ... == ...`."))
    if line := import_of(site, lesson, name):
        fix = say("Import {name} at the top of the file: `{line}`.", name=name, line=line)
        return site.slip(cause, fix)
    if slip := not_kept(site, name):
        return slip
    attributes = [n.attr for n in site.file.every(ast.Attribute) if last_name(n.value) == "self"]
    methods = [getattr(n, "name", "") for c in site.file.every(ast.ClassDef) for n in c.body]
    if name in attributes + methods and site.function and "self" in local_names(site.function):
        mended = site.with_name_replaced(name, f"self.{name}")
        fix = say("It belongs to the object: write `self.{name}`.", name=name)
        return site.slip(cause, fix, mended=mended)
    if site.function and not (is_test_file(site.file.name) or site.function.args.args):
        fix = say("If the function is given it, name it in the brackets of the `def`.")
        return site.slip(cause, fix)
    known = {*site.values, *top_names(site.file.tree), *dir(builtins)} - {name}
    if is_test_file(site.file.name):  # `import *` brings them in unseen.
        known |= set(lesson.exercise.names)
    alike = {other.lower(): other for other in sorted(known)}
    if (right := alike.get(name.lower())) and name not in top_names(site.file.tree):
        fix = say(
            "Did you mean `{right}`? Capitals and small letters make different names.", right=right
        )
        return site.slip(cause, fix, mended=site.with_name_replaced(name, right))
    if near := len(name) > 1 and nearest(name.lower(), alike, cutoff=0.75):
        mended = site.with_name_replaced(name, alike[near])
        return site.slip(cause, say("Did you mean `{near}`?", near=alike[near]), mended=mended)
    if name in top_names(site.file.tree):
        fix = say("It is made later, or in a part that did not run. Move that up.")
        return site.slip(cause, fix)
    if any(is_stored(node) and node.id == name for node in site.file.every(ast.Name)):
        fix = say("A variable exists only in the function that makes it. Pass it in.")
        if is_test_file(site.file.name):
            fix = say("Each test starts afresh, so make `{name}` in this one too.", name=name)
        return site.slip(cause, fix)
    fix = say("Check its spelling, or give it a value first. If it is text, put it in quotes.")
    return site.slip(cause, fix)


def name_in(site: ErrorSite) -> str | None:
    quoted_name = re.search(r"'(\w+)'", site.error_info.message)
    return site.error_info.name or (quoted_name[1] if quoted_name else None)


def top_names(tree: ast.Module) -> set[str]:
    nodes = list(outside_functions(tree))
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return imported | {name for node in nodes for name in names_defined_by(node)}


def import_of(site: ErrorSite, lesson: Lesson, name: str) -> str | None:
    sources = site.file.sources
    if name in lesson.exercise.names and is_test_file(site.file.name):
        return f"from {lesson.tested_module} import {name}"
    for file, tree in sources.code.items():
        if file != site.file.name and any(name in names_defined_by(node) for node in tree.body):
            return f"from {module_name(file)} import {name}"
    is_a_module = name in (*sys.stdlib_module_names, "pytest", *map(module_name, sources.code))
    if is_a_module and f"{name}." in sources.line_at(site.place):
        return f"import {name}"
    homes = [module for module, names in OFTEN_IMPORTED.items() if name in names.split()]
    return f"from {homes[0]} import {name}" if homes else None


def unset_variable(site: ErrorSite, lesson: Lesson) -> Slip | None:
    if not (name := name_in(site)):
        return None
    if slip := not_kept(site, name):
        return slip
    is_called = f"{name}(" in site.file.sources.line_at(site.place)
    if is_called:
        cause = say(
            "This function has a variable named `{name}`, which hides the function `{name}`.",
            name=name,
        )
        return site.slip(cause, say("Give the variable another name."), SlipKind.HIDDEN_NAME)
    if name in top_names(site.file.tree):
        cause = say(
            "Setting `{name}` inside a function makes a new variable, "
            "which hides the one outside and has no value yet.",
            name=name,
        )
        return site.slip(cause, say("Give it its first value inside the function."))
    cause = say(
        "`{name}` is used before it has a value: no line that sets it has run yet.", name=name
    )
    return site.slip(cause, say("Give it a starting value higher up, before any `if` or loop."))


def unknown_attribute(site: ErrorSite, lesson: Lesson) -> Slip | None:
    name = site.error_info.name
    owner = re.match(r"'(\w+)' object has no", site.error_info.message)
    uses = [n for n in site.expressions if isinstance(n, ast.Attribute) and n.attr == name]
    if not (name and owner and uses):
        return None
    kind, subject = owner[1], ast.unparse(uses[0].value)
    if kind == "NoneType":
        cause = say("{code} is None, which has no `.{name}`.", code=quoted(subject), name=name)
        return site.slip(cause, why_none(site))
    cause = say(
        "{code} is {kind}, which has no `.{name}`.",
        code=quoted(subject),
        kind=type_words(kind),
        name=name,
    )
    if subject == "self" and name.startswith("assert") and is_test_file(site.file.name):
        return site.slip(cause, missing_assertion(kind, name))
    is_a_test = is_test_file(site.file.name)
    for explain in [misnamed_set_up] if is_a_test else [sides_swapped, not_kept]:
        if subject == "self" and (slip := explain(site, name)):
            return slip
    if built_in := BUILT_IN_TYPES.get(kind):
        right = FOREIGN_METHODS.get(name.lower(), "").format(subject)
        method = re.search(r"\.(\w+)\([^()]*\)$", right)
        if right and kind != "int" and (not method or hasattr(built_in, method[1])):
            fix = say("Python writes it {right}.", right=quoted(right))
            return site.slip(cause, fix, SlipKind.SPELLING)
        known = [other for other in dir(built_in) if other[0] != "_" and kind not in NUMBERS]
    elif FOREIGN_METHODS.get(name.lower()) == "len({0})" and "__len__" in lesson.solution:
        fix = say("Python writes it `len({subject})`.", subject=subject)
        return site.slip(cause, fix, SlipKind.SPELLING)
    else:
        known = [other.removeprefix("self.") for other in site.values if other[:5] == "self."]
        known += [function.name for function in site.file.every(ast.FunctionDef)]
    if near := nearest(name, set(known) - {name}, cutoff=0.75):
        return site.slip(cause, say("Did you mean `{near}`?", near=near))
    if subject != "self":
        fix = say("Check its spelling, and that the value is what you think it is.")
        return site.slip(cause, fix)
    if slip := misspelt_init(site.file):
        return slip
    if is_a_test:  # pytest skips a class of tests that has an `__init__`.
        return site.slip(cause, say("Set `self.{name}` in this test first.", name=name))
    return site.slip(cause, say("Set `self.{name}` in `__init__` first.", name=name))


def why_none(site: ErrorSite) -> Message:
    """Return the fix for a None. One that the code itself writes down is meant to be there."""
    meant = {last_name(n.targets[0]) for n in site.file.every(ast.Assign) if is_none(n.value)}
    for given in site.file.every(ast.arguments):
        pairs = zip(reversed(given.args), reversed(given.defaults), strict=False)
        meant |= {parameter.arg for parameter, default in pairs if is_none(default)}
    copies = (n for n in site.file.every(ast.Assign) if isinstance(n.value, ast.Name))
    meant |= {last_name(n.targets[0]) for n in copies if last_name(n.value) in meant}
    for node in site.expressions:
        if (value := site.value_of(node)) and value.kind == "NoneType" and last_name(node) in meant:
            return say("It starts as None, so first check `{it} is not None`.", it=value.name)
    return say("None comes from a function with no `return`, and from `.sort()` or `.append()`.")


def is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def unknown_module(site: ErrorSite, lesson: Lesson) -> Slip | None:
    """A name that is near no module's is taken for a package from elsewhere."""
    if not (found := re.search(r"'([\w.]+)'", site.error_info.message)):
        return None
    name, own = found[1], [*map(module_name, site.file.sources.code), lesson.tested_module]
    known = {*own, "pytest", *(each for each in sys.stdlib_module_names if each[0] != "_")}
    cause = say("There is no file or module named `{name}`.", name=name)
    if name.endswith(".py"):
        return site.slip(cause, say("Leave off the `.py`."))
    if name.partition(".")[0] in set(own):
        return site.slip(cause, say("Check its spelling."))
    if near := nearest(name.lower(), known - {name}, cutoff=0.8):
        return site.slip(cause, say("Did you mean `{near}`?", near=near))
    cause = say("`{name}` is not installed here, and is not one of your files.", name=name)
    return site.slip(cause, say("Do without it: a kata needs only Python itself, and pytest."))


def missing_assertion(kind: str, name: str) -> Message:
    """Return the fix for a `self.assert...` that the test's class lacks."""
    from unittest import TestCase

    if hasattr(TestCase, name):
        return say(
            "Start the class with `class {kind}(unittest.TestCase):`, or use a plain `assert`.",
            kind=kind,
        )
    known = {other.lower(): other for other in dir(TestCase) if other.startswith("assert")}
    if near := nearest(name.lower().replace("_", ""), known, cutoff=0.85):
        return say("Did you mean `{near}`?", near=known[near])
    return say("Use `assertEqual`, or a plain `assert`.")
