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


def instead(*lines: str) -> dict[str, str]:
    """End `evaluate` with these lines."""
    return {f"return {FILL_IN}": "\n    ".join(lines)}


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
            "Try text after a placeholder, the same placeholder twice with nothing between, and "
            "no text at all.",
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
                    instead(
                        "text, end = '', 0",
                        "for found in PLACEHOLDER.finditer(template):",
                        "    text += template[end : found.start()] + value_for(found)",
                        "    end = found.end()",
                        "return text if end else template",
                    ),
                ),
                Mistake(
                    "a placeholder is missed when it comes straight after another",
                    instead(
                        "text, end = '', 0",
                        "while found := PLACEHOLDER.search(template, end + 1 if end else 0):",
                        "    text += template[end : found.start()] + value_for(found)",
                        "    end = found.end()",
                        "return text + template[end:]",
                    ),
                ),
                Mistake(
                    "an empty template causes a crash",
                    instead(
                        "if template[0] != '{' and '{' not in template: return template",
                        f"return {FILL_IN}",
                    ),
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
                    instead(
                        "for name in variables:",
                        "    if name not in PLACEHOLDER.findall(template):",
                        "        raise MissingValueError(name)",
                        f"return {FILL_IN}",
                    ),
                ),
                Mistake(
                    "the variables that were used are taken out of the dictionary",
                    instead(
                        f"text = {FILL_IN}",
                        "for name in set(PLACEHOLDER.findall(template)):",
                        "    del variables[name]",
                        "return text",
                    ),
                ),
            ],
        ),
        Rule(
            "A name is a letter or underscore, then letters, digits or underscores. Case matters.",
            "Try a name that starts with an underscore, one with a digit, and both a and A.",
            [
                filled("{$a1}", a1="x"),
                filled("{$a_b}", a_b="x"),
                filled("{$_a}", _a="x"),
                filled("{$a} {$A}", a="x", A="y"),
            ],
            [
                Mistake("a name cannot hold a digit", {NAME: "[A-Za-z_]+"}),
                Mistake("a name cannot start with an underscore", {NAME: "[A-Za-z][A-Za-z0-9_]*"}),
                Mistake(
                    "a name cannot hold an underscore",
                    {NAME: "[A-Za-z][A-Za-z0-9]*"},
                    needs_test=False,
                ),
                Mistake(
                    "two names that differ only in case both get the later one's value",
                    {VALUE: "str({k.lower(): v for k, v in variables.items()}[name.lower()])"},
                ),
            ],
        ),
        Rule(
            "All other text stays as it is, even when it looks much like a placeholder.",
            "Try a brace that is never closed, one at the very end, and things between the braces "
            "that are no name.",
            [
                filled("{a} $a", a="x"),
                filled("{$a", a="x"),
                filled("Hi {"),
                filled("{$}"),
                filled("{$1}"),
                filled("{$a b}", a="x"),
                filled("{$ {$a}", a="x"),
            ],
            [
                Mistake("a placeholder needs no dollar sign", {r"\$(": r"\$?("}),
                Mistake(
                    "a placeholder at the very end needs no closing brace",
                    {r'r")\}"': r'r")(?:\}|\Z)"'},
                ),
                Mistake(
                    "a `{` at the very end causes a crash",
                    instead(
                        "after = [template[i + 1] for i, c in enumerate(template) if c == '{']",
                        f"return {FILL_IN} if '$' in after else template",
                    ),
                ),
                Mistake("a name may be empty", {NAME: f"{NAME}|"}),
                Mistake("a name may start with a digit", {NAME: "[A-Za-z0-9_]+"}),
                Mistake(
                    "after its first letter, a name may hold spaces and punctuation",
                    {NAME: "[A-Za-z_][^{}]*"},
                ),
                Mistake(
                    "a `{$` that is never closed hides the next placeholder",
                    {
                        r'r")\}"': r'r")\}|\{\$[^}]*\}"',
                        ".group(1)": "[1]\n        if not name: return placeholder[0]",
                    },
                ),
            ],
        ),
        Rule(
            "A value goes in through `str`, exactly as it is, and is not looked at again.",
            "Try 0, None, a value that holds a later placeholder, and one with a backslash.",
            [
                filled("{$a}", a=5),
                filled("{$a}", a=0),
                filled("{$a}", a=None),
                filled("{$a} {$b}", a="{$b}", b="x"),
                filled("{$a}", a="\\1"),
                filled("{$a}", a="$$"),
            ],
            [
                Mistake(
                    "a value that is not a string fails",
                    {VALUE: "variables[name]"},
                    needs_test=False,
                ),
                Mistake(
                    "a value of None counts as missing",
                    {"name not in variables": "variables.get(name) is None"},
                ),
                Mistake(
                    "a value such as 0 or '' counts as missing",
                    {"name not in variables": "not variables.get(name)"},
                ),
                Mistake(
                    "a placeholder inside a value is replaced, if the template has it further on",
                    instead(
                        "for found in PLACEHOLDER.finditer(template):",
                        "    template = template.replace(found[0], value_for(found))",
                        "return template",
                    ),
                ),
                Mistake(
                    "a placeholder inside a value is replaced too",
                    {VALUE: f"PLACEHOLDER.sub(lambda found: str(variables[found[1]]), {VALUE})"},
                    needs_test=False,
                ),
                Mistake(
                    "a backslash before a letter or a digit in a value is read as an escape",
                    {VALUE: f"placeholder.expand({VALUE})"},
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
