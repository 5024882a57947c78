"""The right value in the wrong type: in an answer, or in a comparison with text."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import is_stored
from katabox.judge.source.sources import last_name
from katabox.messages import Message, say
from katabox.packs.lesson import Lesson

from .source_file import SourceFile, examples_arguments, literal, quoted

TYPE_WORDS = {
    "str": "text (str)",
    "int": "a whole number (int)",
    "float": "a decimal number (float)",
    "bool": "True or False (bool)",
    "NoneType": "None",
    "dict": "a dictionary",
}
NOT_YET_A_LIST = re.compile(
    r"<(generator|map|filter|zip|reversed|\w+iterator)\b|(range|deque|dict_keys|dict_values)\("
)
BRACKETS: dict[type, str] = {
    list: "Square brackets",
    tuple: "Round brackets and commas",
    set: "Curly brackets",
}


class Mismatch(NamedTuple):
    cause: Message
    fix: Message


def type_words(name: str) -> str:
    return TYPE_WORDS.get(name) or f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def mismatch(wanted_text: str | None, got_text: str | None) -> Mismatch | None:
    """Compare two values as they are shown. None means that more than the type is wrong."""
    wanted, got = literal(wanted_text), literal(got_text)
    if isinstance(wanted, list) and (lazy := NOT_YET_A_LIST.match(got_text or "")):
        cause = say("This is {kind}, but a list is wanted.", kind=type_words(lazy[1] or lazy[2]))
        return Mismatch(cause, say("Put `list(...)` around it."))
    amount = re.fullmatch(r"Decimal\('(.*)'\)", wanted_text or "")
    if amount and type(got) in (float, str) and is_near(got, amount[1]):
        cause = say(
            "`{got!r}` is {kind}, but a `Decimal` is wanted.",
            got=got,
            kind=say("a `float`") if type(got) is float else type_words("str"),
        )
        fix = say('Write amounts like `Decimal("{amount}")`: those are exact.', amount=amount[1])
        return Mismatch(cause, fix)
    if found := of_numpy(wanted, got_text or "") or inexact(wanted, got_text or ""):
        return found
    return None if ... in (wanted, got) else between(wanted, got)


def of_numpy(wanted: Any, got_text: str) -> Mismatch | None:
    found = re.fullmatch(r"np\.(True|False)_|(?:np\.\w+|array)\((.*)\)", got_text)
    if not (found and wanted is not ... and literal(found[1] or found[2]) == wanted):
        return None
    cause = say("{got} is NumPy's own kind of value, not Python's.", got=quoted(got_text))
    if isinstance(wanted, list):
        return Mismatch(cause, say("Put `.tolist()` after it."))
    return Mismatch(cause, say("Put `{kind}(...)` around it.", kind=type(wanted).__name__))


def inexact(wanted: Any, got_text: str) -> Mismatch | None:
    """Only a test is this strict about a float: the code verdict allows for rounding."""
    amount, got = re.fullmatch(r"Decimal\('(.*)'\)", got_text), literal(got_text)
    if amount and type(wanted) is float and is_near(wanted, amount[1]):
        cause = say("`{wanted}` is a float, which never quite equals a Decimal.", wanted=wanted)
        return Mismatch(cause, say('Expect `Decimal("{wanted}")` instead.', wanted=wanted))
    is_rounded = type(got) is float and type(wanted) in (int, float) and got != wanted
    if is_rounded and isclose(got, wanted, abs_tol=0 if wanted else 1e-12):
        neat, rounded = sorted(map(repr, (wanted, got)), key=len)  # Either may be the test's.
        cause = say("Sums with floats are rounded, so `{it}` is only very near.", it=rounded)
        return Mismatch(cause, say("In a test, expect `pytest.approx({neat})`.", neat=neat))
    return None


def is_near(value: Any, amount: str) -> bool:
    try:
        return abs(float(value) - float(amount)) < 1e-6
    except ValueError:
        return False


def between(wanted: Any, got: Any) -> Mismatch | None:
    if type(wanted) is type(got):
        if not isinstance(wanted, list | tuple) or len(wanted) != len(got):
            return None
        pairs = (pair for pair in zip(wanted, got, strict=True) if repr(pair[0]) != repr(pair[1]))
        found = [between(*pair) for pair in pairs]
        return found[0] if found and all(found) else None
    if not (fix := how_to_convert(wanted, got)):
        return None
    is_a, wants = type_words(type(got).__name__), type_words(type(wanted).__name__)
    cause = say(
        "{got} is {is_a}, but {wants} is wanted.", got=quoted(repr(got)), is_a=is_a, wants=wants
    )
    return Mismatch(cause, fix)


def how_to_convert(wanted: Any, got: Any) -> Message | None:
    shown = quoted(repr(wanted))
    if isinstance(got, list | tuple) and len(got) == 1 and repr(got[0]) == repr(wanted):
        return say("Take away the brackets around it, or the comma after it.")
    if isinstance(got, str):
        is_an_answer = isinstance(wanted, bool) and got.lower() in ("true", "false", "yes", "no")
        if is_an_answer:
            return say("Quotes make text: write True or False, with no quotes.")
        if got.replace(" ", "") != str(wanted).replace(" ", "") and literal(got) != wanted:
            return None
        return say("Quotes make text, and so does `str(...)`: it should be plain {it}.", it=shown)
    if isinstance(wanted, str):
        if str(got) == wanted:
            return say("Quotes make text, like {it}, and so does `str(...)`.", it=shown)
        is_in_pieces = isinstance(got, list | tuple) and "".join(map(str, got)) == wanted
        return say('Join the pieces with `+`, or with `"".join(...)`.') if is_in_pieces else None
    if isinstance(wanted, bool):
        if got is None or bool(got) is not wanted:
            return None
        return say("Give True or False, as a comparison such as `x == 0` does.")
    if type(wanted) is int and type(got) is float and got == wanted:
        return say("`/` always gives a float, and `//` gives a whole number.")
    if type(wanted) in BRACKETS and type(got) in BRACKETS and has_the_same_items(wanted, got):
        name = type(wanted).__name__
        return say(
            "{brackets} make a {name}, and so does `{name}(...)`.",
            brackets=BRACKETS[type(wanted)],
            name=name,
        )
    return None


def has_the_same_items(one: Any, other: Any) -> bool:
    if set in (type(one), type(other)):
        return sorted(map(repr, one)) == sorted(map(repr, other))
    return list(one) == list(other)


class Amounts:
    """Only a name that is given one value in the whole file is followed."""

    def __init__(self, lesson: Lesson, file: SourceFile) -> None:
        self.file = file
        given = Counter(node.id for node in file.every(ast.Name) if is_stored(node))
        given.update(parameter.arg for parameter in file.every(ast.arg))
        self.samples: dict[str, object] = {
            parameter.arg: literal(value)
            for parameter, value in examples_arguments(lesson, file)
            if given[parameter.arg] == 1
        }
        for node in file.every(ast.Assign):
            for target, value in assigned(node):
                if isinstance(target, ast.Name) and given[target.id] == 1:
                    self.samples[target.id] = self.sample(value)

    @property
    def numbers(self) -> set[str]:
        return {name for name, sample in self.samples.items() if type(sample) is int}

    def sample(self, node: ast.expr) -> object:
        """Return a value of the expression's type, or `...`."""
        if isinstance(node, ast.Name):
            return self.samples.get(node.id, ...)
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            items = self.sample(node.value)
            return items[0] if isinstance(items, list) and items else ...
        if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Div):
            return (
                0 if type(self.sample(node.left)) is type(self.sample(node.right)) is int else ...
            )
        if isinstance(node, ast.Call):
            return 0 if last_name(node) in ("abs", "len", "int") else ...
        return literal(node)

    def compared_with_text(self) -> Iterator[Slip]:
        """Find `weekend == "True"` and `xs[0] == "6"`."""
        for node in self.file.every(ast.Compare):
            text, held = literal(node.comparators[0]), self.sample(node.left)
            is_equality = isinstance(node.ops[0], ast.Eq | ast.NotEq)
            if not (is_equality and type(text) is str and type(held) in (int, bool)):
                continue
            if type(meant := literal(text.title())) is type(held):
                kind = type_words(type(held).__name__)
                cause = say(
                    "{left} is {kind}, so it never equals the text {text!r}.",
                    left=quoted(node.left),
                    kind=kind,
                    text=text,
                )
                fix = say("Quotes make text: write `{meant}`, with no quotes.", meant=meant)
                yield self.file.slip(
                    node.comparators[0], SlipKind.WRONG_TYPE, cause, fix, str(meant)
                )


def assigned(node: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    target, value = node.targets[0], node.value
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        return zip(target.elts, value.elts, strict=False)
    return iter([(target, value)])
