"""Templates in both spellings, with names in any alphabet, each parsed only once."""

import re
from collections.abc import Mapping
from functools import lru_cache

NAME = r"[^\W\d]\w*"
PLACEHOLDER = re.compile(rf"(?:\{{\$|\$\{{)({NAME})\}}")  # {$name} or ${name}
BRACED_SHORTHAND = re.compile(rf"\$\{{\$({NAME})\}}\}}")  # ${$name}}, short for ${{$name}}


class MissingValueError(LookupError):
    """The template uses a variable that has no value."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def __str__(self) -> str:
        return f"the template uses {self.name!r}, which has no value"


def evaluate(template: str, variables: Mapping[str, object]) -> str:
    """Replace each placeholder by its variable's value.

    >>> evaluate("Hello {$name}", {"name": "Cenk"})
    'Hello Cenk'
    """
    opening, placeholders = parse(template)
    pieces = [opening]
    for name, following_text in placeholders:
        if name not in variables:
            raise MissingValueError(name)
        pieces += str(variables[name]), following_text
    return "".join(pieces)


@lru_cache(maxsize=256)  # A template is usually filled in many times.
def parse(template: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Return the opening text, then each placeholder's name with the text that follows it."""
    opening, *rest = PLACEHOLDER.split(BRACED_SHORTHAND.sub(r"${{$\1}}", template))
    return opening, tuple(zip(rest[::2], rest[1::2], strict=True))
