import re
from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call

OTHER_SPELLINGS = re.compile(r"\$\{[^\W\d]\w*\}|\$\{\$\w+\}\}")
PLACEHOLDERS = ("{$a}", "{$a}", "{$b}", "{$ab}", "{$A}", "{$_x1}")
TEXT = (
    "{",
    "}",
    "$",
    "{$",
    " ",
    "a",
    "\n",
    "%s",
    "\\",
    "{a}",
    "$a",
    "{$}",
    "{$1}",
    "{$ a}",
    "{$a-b}",
)
VALUES = (
    "x",
    " y z\n",
    "",
    0,
    12,
    None,
    False,
    2.5,
    "{$a}",
    "{$b}",
    "{$zz}",
    "\\1",
    "\\n",
    "$$",
    "<&>",
)
VALUE = "str(variables[name])"


def allows(template: str, variables: dict[str, object]) -> bool:
    return isinstance(variables, dict) and not OTHER_SPELLINGS.search(template)


def generate(random: Random) -> Iterator[str]:
    yield from (call("evaluate", "{$a}", {"a": value}) for value in VALUES)
    yield from (call("evaluate", text, {"a": 1}) for text in TEXT)
    for sign in " .[]^`\\:|!$\n":
        yield from (
            call("evaluate", text, {"a": 1})
            for text in (f"{{$a{sign}}}", f"{{${sign}a}}", f"{{$a{sign}a}}")
        )
    yield 'evaluate("{$a}" * 300, {"a": 1}) == "1" * 300'
    for _ in range(250):
        pieces = random.choices(PLACEHOLDERS * 2 + TEXT, k=random.randint(1, 5))
        names = [piece[2:-1] for piece in pieces if piece in PLACEHOLDERS] + ["b"]
        random.shuffle(names)
        variables: dict[str, object] = {
            n: random.choice(VALUES) for n in names[random.random() < 0.2 :]
        }
        if allows(template := "".join(pieces), variables):
            yield call("evaluate", template, variables)


exercise = Exercise(
    names=["evaluate", "MissingValueError"],
    allows={"evaluate": allows},
    forbidden=["string.Template", "str.format", "str.format_map"],
    generate=generate,
    rules=[
        Rule(
            "Every placeholder is replaced, and all other text stays as it is.",
            "Try the same placeholder twice, and text that only looks like a placeholder.",
            [
                'evaluate("{$a}{$a}", {"a": "x"})',
                'evaluate("{a} $a {$1}", {"a": "x"})',
                'evaluate("{$a_1}", {"a_1": 0})',
                'evaluate("", {})',
            ],
            [
                Mistake(
                    "only the first use of a variable is replaced",
                    {
                        "    pieces = [opening]": "    pieces, unused = [opening], dict(variables)",
                        VALUE: "str(unused.pop(name, '{$%s}' % name))",
                    },
                )
            ],
        ),
        Rule(
            "A missing variable raises MissingValueError, but an unused one is fine.",
            "Try a dictionary with too little in it, and one with too much.",
            [
                'evaluate("{$a}", {})',
                'evaluate("Hi", {"a": "x"})',
                'evaluate("{$a}{$b}", {"a": "x"})',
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
                    {"raise MissingValueError(name)": "variables = variables | left(name)"},
                    append="def left(name):\n    return {name: '{$%s}' % name}",
                ),
                Mistake(
                    "an unused variable is refused",
                    append="""
                        def evaluate(template, variables, lenient=evaluate):
                            for name in set(variables) - set(PLACEHOLDER.findall(template)):
                                raise MissingValueError(name)
                            return lenient(template, variables)
                    """,
                ),
            ],
        ),
        Rule(
            "A value goes in exactly as it is, and is not looked at again.",
            "Try a value that holds a placeholder, and one that holds a backslash and a digit.",
            [
                'evaluate("{$a} {$b}", {"a": "{$b}", "b": "x"})',
                r'evaluate("{$a}", {"a": r"\1"})',
                'evaluate("{$a}", {"a": "$$"})',
            ],
            [
                Mistake(
                    "backslashes and dollars in a value are read as by a regular expression",
                    {VALUE: f"re.sub('x', {VALUE}.replace('$$', '$'), 'x')"},
                ),
                Mistake(
                    "a placeholder inside a value is replaced too",
                    {VALUE: f"PLACEHOLDER.sub(lambda found: str(variables[found[1]]), {VALUE})"},
                ),
            ],
        ),
    ],
)
