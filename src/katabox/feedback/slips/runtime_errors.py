"""What an error means, with the values that led to it."""

import ast
import builtins
import re

from katabox.actions import TRY
from katabox.feedback.phrases import what_it_did
from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Sources, last_name
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.work import is_taken

from .classes import missing_default, missing_member, missing_method
from .error_site import ErrorSite
from .name_errors import unknown_attribute, unknown_module, unknown_name, unset_variable, why_none
from .not_python import not_python
from .programs import program_imported
from .wrong_types import type_words

CONVERTING = "`str(...)` turns a number into text, and `int(...)` turns text into a number."
OPERANDS = r"operand type\(s\) for (?P<sign>[^\s:]+).*:"
CHECK_FIRST = "Use an `if` to check for that first."

# Python's messages, each with its cause and its fix. `{code}` is the expression that failed, and a
# group whose name begins with `type` is put into words.
MEANINGS = {
    r'can only concatenate (?P<type1>list|tuple) \(not "(?P<type2>\w+)"\)': (
        "{code} tries to add {type2} to {type1}, but `+` joins only two of a kind.",
        "To add one item to a list, put it in square brackets, or use `.append(...)`.",
    ),
    r'can only concatenate (?P<type1>\w+) \(not "(?P<type2>\w+)"\)': (
        "{code} tries to add {type2} to {type1}, but `+` joins only two of a kind.",
        CONVERTING,
    ),
    rf"{OPERANDS} '(?P<type1>str|int|float)' and '(?P<type2>str|int|float)'": (
        "`{sign}` cannot work on {type1} and {type2}.",
        CONVERTING,
    ),
    rf"{OPERANDS} '(?:float' and '(?:\w+\.)?Decimal|(?:\w+\.)?Decimal' and 'float)'": (
        "A Decimal and a float are two kinds of number, which Python will not mix.",
        'Write the float as a Decimal too, in quotes: `Decimal("1.50")` for 1.50.',
    ),
    rf"{OPERANDS} '(?:\w+\.)?(?P<type1>\w+)' and '(?:\w+\.)?(?P<type2>\w+)'": (
        "`{sign}` cannot work on {type1} and {type2}.",
        "Check that each side holds what you think it does.",
    ),
    r"'(?P<sign>[<>]=?)' not supported between .*? '(?P<type1>\w+)' and '(?P<type2>\w+)'": (
        "`{sign}` cannot compare {type1} with {type2}.",
        "Make both sides the same kind of value.",
    ),
    r"not all arguments converted during string formatting": (
        "The left side of `%` is text, so it has no remainder.",
        CONVERTING,
    ),
    r"can't multiply sequence by non-int of type '(?P<type1>\w+)'": (
        "Text or a list cannot be multiplied by {type1}.",
        CONVERTING,
    ),
    r"'(?P<type1>\w+)' object is not subscriptable": (
        "{code} uses square brackets on {type1}, which has no items.",
        "Square brackets pick from a list, text or a dictionary.",
    ),
    r"'(?P<type1>int|float)' object is not iterable": (
        "Python cannot go through {type1} item by item.",
        "To count up to a number, use `range(...)`.",
    ),
    r"(?:'|non-iterable )(?P<type1>\w+)(?:' .*is not .*iterable| object$)": (
        "Python cannot go through {type1} item by item.",
        "That needs a list, or something like one.",
    ),
    r"'in <string>' requires string as left operand, not (?P<type1>\w+)": (
        "`in` cannot look for {type1} inside text.",
        CONVERTING,
    ),
    r"object of type '(?P<type1>\w+)' has no len": (
        "`len` counts items, but {type1} has none.",
        "Give it a list, or text.",
    ),
    r"indices must be integers": (
        "The position in the square brackets is not a whole number.",
        "`/` gives a float, so divide with `//`. And `for x in items` gives items, not positions.",
    ),
    r"'(?P<type1>\w+)' object cannot be interpreted as an integer": (
        "{code} needs a whole number, but gets {type1}.",
        "`//` divides to a whole number, and `len(...)` counts a list's items.",
    ),
    r"'(?P<type1>\w+)' object does(?: not|n't) support item": (
        "You cannot change one item of {type1}.",
        "Build a new one, or use a list.",
    ),
    r"sequence item \d+: expected str instance, (?P<type1>\w+) found": (
        "`join` joins only text, but one item is {type1}.",
        "Turn each item into text with `str(...)`.",
    ),
    r"unhashable type: '(?P<type1>\w+)'": (
        "A set, or a dictionary's keys, cannot hold {type1}.",
        "Use a tuple instead.",
    ),
    r"(?P<name>assert\w*Equal)\(\) missing 1": (
        "`{name}` is given only one value.",
        "Give it two, with a comma between them instead of `==`.",
    ),
    r"^TypeError: insert expected 2 arguments": (
        "`insert` needs a position as well as the item.",
        "`insert(0, item)` puts it at the front.",
    ),
    r"module\(\) takes at most 2 arguments": (
        "This class is built on a whole module, not on a class.",
        "Name the class too, as in `unittest.TestCase`.",
    ),
    r"(?P<name>\w+\.\w+)\(\) takes 0 positional arguments but": (
        "The method `{name}` has no `self`.",
        "Put `self` first in the brackets of its `def`.",
    ),
    r"(?P<name>[\w.]+)\(\) missing \d+ required .*arguments?: (?P<missing>.*)": (
        "`{name}` is given too few values: it also needs {missing}.",
        "Add a value for each, with commas between them.",
    ),
    r"(?P<name>[\w.]+)\(\) takes .* but \d+ (?:were|was) given": (
        "`{name}` is given more values than its `def` has names for.",
        "Make the two match. A method needs `self` first.",
    ),
    r"exceptions must derive from BaseException": (
        "`raise` needs an error, not a plain value.",
        'Write it like `raise ValueError("why")`.',
    ),
    r"^ZeroDivisionError": ("{code} divides by zero, which has no answer.", CHECK_FIRST),
    r"^KeyError: (?P<key>.+)": (
        "{code} looks for the key {key}, which is not there.",
        "Check first with `in`, or add that key.",
    ),
    r"^IndexError: pop": ("`pop` has nothing to take at that position.", CHECK_FIRST),
    r"^IndexError: Cannot choose": ("There is nothing to choose from.", CHECK_FIRST),
    r"invalid literal for int\(\).*?: (?P<text>.*)|could not convert string to float": (
        "{code} tries to turn text into a number, but that text is not one.",
        "Deal with such text first, with an `if`.",
    ),
    r"(?:not enough|too many) values to unpack": (
        "The number of names does not match the number of values to put in them.",
        "Have exactly one name for each value.",
    ),
    r"^ValueError: .*(?:not in (?:list|tuple|deque)|substring not found)": (
        "{code} looks for something that is not there.",
        "Check first with `in`.",
    ),
    r"^ValueError: (?P<name>min|max)\(\) .*empty": (
        "`{name}` is given nothing to choose from.",
        CHECK_FIRST,
    ),
    r"changed size during iteration|mutated during iteration": (
        "The loop adds to, or takes from, the very thing that it is going through.",
        "Go through a copy: `for x in list(...)`.",
    ),
    r"^StopIteration": (
        "`next` has no more items to give.",
        "Give it a default: `next(items, None)`.",
    ),
    r"^OverflowError": (
        "A number here is too large for a float.",
        "Keep to whole numbers, with `//`.",
    ),
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'": (
        "`{module}` has nothing named `{name}`.",
        "Check its spelling, capitals included.",
    ),
}


LOOK_CLOSER = say("{trying:capital} shows how it got there.", trying=TRY)


def slip_in_error(lesson: Lesson, sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain a breakpoint, or an error that the learner's code did not raise on purpose."""
    place = error_info.place
    if (place is None or place.file in sources.tests) and (
        slip := missing_method(sources, error_info) or missing_default(lesson, sources, error_info)
    ):
        return slip
    if place is None:  # It is one of the kata's own calls, so it is a right one.
        return missing_member(lesson, sources, error_info)
    if place.file not in sources.trees:
        return None
    site = ErrorSite(sources, error_info, place)
    if error_info.cause is Cause.DEBUGGER:
        name = "set_trace()" if "set_trace" in sources.line_at(place) else "breakpoint()"
        cause = say(
            "`{name}` pauses the program for a debugger, which a check cannot use.", name=name
        )
        fix = say("Delete it. {trying:capital} shows each line and its values instead.", trying=TRY)
        return site.slip(cause, fix, SlipKind.DEBUGGING)
    if slip := program_imported(lesson, site):
        return slip
    if error_info.cause not in (Cause.ERROR, Cause.NOT_IN_MODULE) or site.is_raised_on_purpose:
        return None
    explain = SPECIALISTS.get(error_info.error, lambda site, lesson: None)
    foreign = not_python(sources, place) if site.function is None else None
    return foreign or hidden_module(site) or explain(site, lesson) or by_its_message(site)


def by_its_message(site: ErrorSite) -> Slip | None:
    said = f"{site.error_info.error}: {site.error_info.message}"
    for pattern, (cause, fix) in MEANINGS.items():
        if found := re.search(pattern, said):
            groups = found.groupdict()
            words = {k: type_words(v) if k.startswith("type") else v for k, v in groups.items()}
            advice = why_none(site) if "NoneType" in groups.values() else say(fix)
            code = site.named(ast.BinOp | ast.Compare | ast.Call | ast.Subscript)
            return site.slip(say(cause, code=code, **words), advice)
    return None


def with_values_alone(sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """For an error that has no meaning of its own here."""
    place = error_info.place
    is_an_error = error_info.cause in (Cause.ERROR, Cause.ASSERTION)
    if not is_an_error or not place or place.file not in sources.code:
        return None
    site = ErrorSite(sources, error_info, place)
    is_raised = any(node.lineno == place.line for node in site.file.every(ast.Raise))
    if is_raised or not site.values_told:
        return None
    if error_info.error == "AssertionError":
        return site.slip(say("What follows this `assert` is false."), LOOK_CLOSER)
    return site.slip(say("This line {did}.", did=what_it_did(error_info)), LOOK_CLOSER)


def missing_position(site: ErrorSite, lesson: Lesson) -> Slip | None:
    node = site.only(ast.Subscript)
    if "index out of range" not in site.error_info.message or "pop" in site.error_info.message:
        return None
    cause = say("{code} asks for a position that is not there.", code=site.named(ast.Subscript))
    value = site.value_of(node.value) if node else None
    if value is None or value.length is None:
        fix = say("Positions start at 0, so the last is one less than the length.")
        return site.slip(cause, fix)
    if not value.length:
        fix = say("`{variable}` is empty, so check for that first.", variable=value.name)
        return site.slip(cause, fix)
    items = ("character" if value.kind == "str" else "item") + "s" * (value.length > 1)
    fix = say(
        "Positions start at 0, so with {length} {items} the last is {last}.",
        length=value.length,
        items=items,
        last=value.length - 1,
    )
    return site.slip(cause, fix)


def not_a_function(site: ErrorSite, lesson: Lesson) -> Slip | None:
    found = re.match(r"'(\w+)' object is not (callable|subscriptable)", site.error_info.message)
    if found and found[1] in ("function", "method", "builtin_function_or_method"):
        cause = say("{code} uses square brackets on a function.", code=site.named(ast.Subscript))
        return site.slip(cause, say("Run a function with round brackets."), SlipKind.SPELLING)
    if not found or found[2] != "callable":
        return None
    if found[1] == "module":
        kata, name = lesson.id, lesson.exercise.names[0]
        if kata not in site.file.sources.line_at(site.place):
            return None
        cause = say("Here `{kata}` is the whole file, not the function that is in it.", kata=kata)
        fix = say("Import it with `from {kata} import {name}`.", kata=kata, name=name)
        return site.slip(cause, fix, SlipKind.HIDDEN_NAME)
    calls = [node for node in site.expressions if isinstance(node, ast.Call)]
    for call in calls:
        value, name = site.value_of(call.func), last_name(call)
        functions = {*dir(builtins), *lesson.exercise.names}
        functions |= {function.name for function in site.file.every(ast.FunctionDef)}
        if value and value.kind == found[1] and name in functions:
            cause = say(
                "Your variable `{variable}` ({text}) hides the function `{name}`.",
                variable=value.name,
                text=value.text,
                name=name,
            )
            return site.slip(cause, say("Give the variable another name."), SlipKind.HIDDEN_NAME)
    cause = say(
        "Round brackets straight after {kind} try to run it as a function.",
        kind=type_words(found[1]),
    )
    if (call := site.only(ast.Call)) and not (call.args or call.keywords):
        fix = say("Delete the empty brackets.")
    elif found[1] in ("int", "float"):
        fix = say("To multiply, put `*` before the bracket. Or else delete the brackets.")
    else:
        fix = say("To pick an item, use square brackets. Or else delete the brackets.")
    return site.slip(cause, fix)


def hidden_module(site: ErrorSite) -> Slip | None:
    """Explain something missing from a standard module whose name the learner's file has."""
    found = re.search(r"(?:module|from) '(?:own )?(\w+)'", site.error_info.message)
    if not (found and is_taken(found[1]) and f"{found[1]}.py" in site.file.sources.work):
        return None
    cause = say("Your file {module}.py hides Python's own `{module}` module.", module=found[1])
    fix = say("Rename your file, and mend the lines that import it.")
    return site.slip(cause, fix, SlipKind.HIDDEN_NAME)


SPECIALISTS = {
    "NameError": unknown_name,
    "UnboundLocalError": unset_variable,
    "AttributeError": unknown_attribute,
    "ModuleNotFoundError": unknown_module,
    "IndexError": missing_position,
    "TypeError": not_a_function,
}
