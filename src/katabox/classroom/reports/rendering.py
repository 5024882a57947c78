"""The templates in pages/, which escape everything that they are given."""

import re
from fractions import Fraction
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .findings import findings, marked_lines

# Control characters, and those that reorder the text around them.
UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@cache
def environment() -> Environment:
    pages = Environment(
        loader=PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # A run renders too few pages to earn the time back.
    )
    pages.globals |= {"findings": findings, "marked_lines": marked_lines}
    pages.filters |= {"band": band, "points": points, "prose": prose}
    return pages


def load_pages() -> None:
    """Compile the templates now, for a caller that would otherwise only be waiting."""
    for name in environment().list_templates():
        environment().get_template(name)


def band(score: float) -> str:
    return "full" if score == 100 else "high" if score >= 75 else "middle" if score >= 50 else "low"


def points(value: Fraction | float, places: int = 2) -> str:
    return f"{round(float(value), places):g}"


def prose(text: str) -> Markup:
    """Show what a message has in backticks as code."""
    parts = enumerate(re.split(r"`([^`\n]+)`", text))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)


def rendered(template: str, **values: object) -> bytes:
    page = environment().get_template(template).render(**values)
    shown = UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], page)
    return shown.encode(errors="backslashreplace")
