import re
from collections.abc import Mapping

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
PLACEHOLDER = re.compile(r"\{\$(" + NAME + r")\}")


class MissingValueError(LookupError):
    """The template uses a variable that has no value."""

    def __init__(self, name: str) -> None:
        super().__init__(f"there is no value for {name}")
        self.name = name


def evaluate(template: str, variables: Mapping[str, object]) -> str:
    """Return the template with each placeholder replaced by its variable's value.

    >>> evaluate("Hello {$name}", {"name": "Cenk"})
    'Hello Cenk'
    """

    def value_for(placeholder: re.Match[str]) -> str:
        name = placeholder.group(1)
        if name not in variables:
            raise MissingValueError(name)
        return str(variables[name])

    # sub() goes through the template once, so a value is never searched for more placeholders.
    return PLACEHOLDER.sub(value_for, template)
