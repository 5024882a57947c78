import re
from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_letters, digits, punctuation

from katabox.exercise import Exercise, Mistake, Rule, call

OTHER_SPELLINGS = re.compile(r"\$\{[^\W\d]\w*\}|\$\{\$\w+\}\}")
WORD_IN_BRACES = re.compile(r"\{\$(\w+)\}")
PLACEHOLDERS = ("{$a}", "{$a}", "{$b}", "{$ab}", "{$A}", "{$_x1}")
TEXT = (
    "{", "}", "$", "{$", " ", "a", "\n", "%s", "\\", "{a}", "$a", "{$}", "{$1}", "{$ a}", "{$a-b}",
)  # fmt: skip
VALUES = (
    "x", " y z\n", "", 0, 12, None, False, 2.5, [1, "b"], "é",
    "{$a}", "{$b}", "{$zz}", "{$", "}", "\\1", "\\n", "$$", "<&>",
)  # fmt: skip
NAME = "[A-Za-z_][A-Za-z0-9_]*"
VALUE = "str(variables[name])"
FILL_IN = "PLACEHOLDER.sub(value_for, template)"
MISSING = "raise MissingValueError(name)"


def filled(template: str, **variables: object) -> str:
    return call("evaluate", template, variables)


def allows(template: str, variables: dict[str, object]) -> bool:
    has_plain_names = all(map(str.isascii, WORD_IN_BRACES.findall(template)))
    return isinstance(variables, dict) and has_plain_names and not OTHER_SPELLINGS.search(template)


def templates() -> Iterator[str]:
    """Yield every sign at each place of a name, and every short run of a placeholder's parts."""
    yield from TEXT
    for sign in punctuation + " \t\n":
        yield from (f"{{$a{sign}}}", f"{{${sign}a}}", f"{{$a{sign}a}}", f"{sign}{{$a}}{sign}")
    for length in (2, 3, 4):
        yield from map("".join, product("{$a}", repeat=length))
    for before, after in product(
        ("", "{", "$", "}", "{$", "{$a", "{$}"), ("", "{", "$", "}", "{$")
    ):
        yield f"{before}{{$a}}{after}"


def generate(random: Random) -> Iterator[str]:
    yield from (filled("{$a}", a=value) for value in VALUES)
    for template in templates():
        if allows(template, {}):
            yield filled(template, **dict.fromkeys(["a", *WORD_IN_BRACES.findall(template)], 1))
    for sign in ascii_letters + digits + "_":
        yield call("evaluate", f"{{${sign}}} {{$x{sign}}}", {sign: 1, f"x{sign}": 2})
    for name in ("class", "None", "self", "items", "__", "a" * 70, "x_1_y2"):
        yield from (call("evaluate", f"{{${name}}}", given) for given in ({name: 1}, {}))
    yield call("evaluate", "{$a b} {$} {$1}", {"a b": 1, "": 2, "1": 3})
    yield filled("{$a}b}", a="{$", b="x")  # A value must not join with the text beside it.
    yield 'evaluate("{$a}" * 300, {"a": 1}) == "1" * 300'
    for _ in range(200):
        pieces = random.choices(PLACEHOLDERS * 2 + TEXT, k=random.randint(1, 5))
        names = [piece[2:-1] for piece in pieces if piece in PLACEHOLDERS] + ["b"]
        random.shuffle(names)
        given = {name: random.choice(VALUES) for name in names[random.random() < 0.2 :]}
        if allows(template := "".join(pieces), {}):
            yield call("evaluate", template, given)


exercise = Exercise(
    names=["evaluate", "MissingValueError"],
    allows={"evaluate": allows},
    forbidden=["string.Template", "str.format", "str.format_map"],
    generate=generate,
    rules=[
        Rule(
            "Every placeholder is replaced by its value, and the text around it is kept.",
            "Try text after a placeholder, and the same placeholder twice.",
            [
                filled("Hi"),
                filled(""),
                filled("{$a}", a="x"),
                filled("Hi {$a}!", a="x"),
                filled("{$a} and {$b}", a="x", b="y"),
                filled("{$a}{$a}", a="x"),
            ],
            [
                Mistake(
                    "the text after the last placeholder is lost",
                    {FILL_IN: "PLACEHOLDER.sub(value_for, without_tail(template))"},
                    append="""
                        def without_tail(template):
                            ends = [found.end() for found in PLACEHOLDER.finditer(template)]
                            return template[: max(ends, default=None)]
                    """,
                ),
                Mistake(
                    "only the first use of a variable is replaced",
                    {
                        "    def value_for": "    unused = dict(variables)\n\n    def value_for",
                        VALUE: "str(unused.pop(name, placeholder[0]))",
                    },
                ),
            ],
        ),
        Rule(
            "Variables that are not used are fine, and the dictionary stays as it was.",
            "Try a dictionary with too much in it, and look at it again after the call.",
            [filled("Hi", a="x"), filled("{$a}", a="x", b="y")],
            [
                Mistake(
                    "an unused variable is refused",
                    append="""
                        def evaluate(template, variables, lenient=evaluate):
                            for name in variables:
                                if name not in PLACEHOLDER.findall(template):
                                    raise MissingValueError(name)
                            return lenient(template, variables)
                    """,
                ),
                Mistake(
                    "the variables that were used are taken out of the dictionary",
                    append="""
                        def evaluate(template, variables, fill_in=evaluate):
                            result = fill_in(template, variables)
                            for name in PLACEHOLDER.findall(template):
                                variables.pop(name, None)
                            return result
                    """,
                ),
            ],
        ),
        Rule(
            "A name is a letter or underscore, then letters, digits or underscores. Case matters.",
            "Try a name that starts with an underscore, one with a digit, and one in capitals.",
            [
                filled("{$a1}", a1="x"),
                filled("{$a_b}", a_b="x"),
                filled("{$_a}", _a="x"),
                filled("{$a} {$A}", a="x", A="y"),
            ],
            [
                Mistake("a name cannot hold a digit", {NAME: "[A-Za-z_]+"}),
                Mistake("a name cannot hold an underscore", {NAME: "[A-Za-z][A-Za-z0-9]*"}),
                Mistake(
                    "names that differ only in case are the same",
                    {
                        "name not in variables": "name.lower() not in folded(variables)",
                        VALUE: "str(folded(variables)[name.lower()])",
                    },
                    append="def folded(given): return {key.lower(): given[key] for key in given}",
                ),
            ],
        ),
        Rule(
            "All other text stays as it is, even when it looks much like a placeholder.",
            "Try a brace that is never closed, and things between the braces that are no name.",
            [
                filled("{a} $a", a="x"),
                filled("{$a", a="x"),
                filled("{$}"),
                filled("{$1}"),
                filled("{$a b}", a="x"),
                filled("{$ {$a}", a="x"),
            ],
            [
                Mistake("a placeholder needs no dollar sign", {r"\$(": r"\$?("}),
                Mistake("a placeholder needs no closing brace", {r'r")\}"': r'r")(?:\}|\Z)"'}),
                Mistake("a name may be empty", {NAME: f"{NAME}|"}),
                Mistake("a name may start with a digit", {NAME: "[A-Za-z0-9_]+"}),
                Mistake("a name may hold spaces and punctuation", {NAME: "[A-Za-z_][^{}]*"}),
                Mistake(
                    "a stray `{$` hides the placeholder that follows it",
                    {
                        r'r")\}"': r'r")\}|\{\$[^}]*\}"',
                        ".group(1)": "[1]\n        if not name: return placeholder[0]",
                    },
                ),
            ],
        ),
        Rule(
            "A value goes in through `str`, exactly as it is, and is not looked at again.",
            "Try 0, a value that holds a placeholder, and one that holds a backslash and a digit.",
            [
                filled("{$a}", a=5),
                filled("{$a}", a=0),
                filled("{$a} {$b}", a="{$b}", b="x"),
                filled("{$a}", a="\\1"),
                filled("{$a}", a="$$"),
            ],
            [
                Mistake("every value must be a string", {VALUE: "'' + variables[name]"}),
                Mistake(
                    "a value such as 0 or '' counts as missing",
                    {"name not in variables": "not variables.get(name)"},
                ),
                Mistake(
                    "a placeholder inside a value is replaced too",
                    {VALUE: f"PLACEHOLDER.sub(lambda found: str(variables[found[1]]), {VALUE})"},
                ),
                Mistake(
                    "backslashes and dollars in a value are read as by a regular expression",
                    {VALUE: f"re.sub('x', {VALUE}.replace('$$', '$'), 'x')"},
                ),
            ],
        ),
        Rule(
            "A placeholder with no value raises MissingValueError, which holds the missing name.",
            "Try a dictionary with too little in it, and look at the error's `name`.",
            [
                filled("{$a}"),
                filled("{$a}{$b}", a="x"),
                """
                try:
                    evaluate("{$a}{$city}", {"a": "x"})
                except MissingValueError as error:
                    name = error.name
                name
                """,
            ],
            [
                Mistake(
                    "a placeholder with no value is left in place",
                    {MISSING: "return placeholder[0]"},
                ),
                Mistake(
                    "the error's `name` is the whole placeholder, braces and all",
                    {MISSING: "raise MissingValueError(placeholder[0])"},
                ),
            ],
        ),
    ],
)
