"""A file or a line that was never a Python program: pasted from a shell, a notebook or a page."""

import re

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Sources
from katabox.messages import say
from katabox.protocol.facts import Place

ONLY_THE_CODE = "Copy only your code into a plain text file of this name."
WHOLE_FILES = {
    r'\s*\{(?s:.*)"(?:cells|nbformat)"\s*:': ("This file is a whole notebook.", ONLY_THE_CODE),
    r"\{\\rtf": ("This file was saved as rich text.", ONLY_THE_CODE),
    r"\s*<(?i:!doctype|html)": ("This file is a web page.", ONLY_THE_CODE),
}
FENCE = ("This line of backticks is Markdown, not Python.", "Keep only the code between the two.")
LINES = {
    r"(?:>>>|In \[\d+\]:)(?: |$)|Python \d\.\d+\S* \(|=+ RESTART": (
        "This was copied from the Python shell, with its prompts and answers.",
        "Keep only your code, without the `>>>` or `...` in front.",
    ),
    r"```": FENCE,
    r"\s*(?:!(?:pip|python|pytest|ls|cd)|%%?[a-z]+)\b|.*\bget_ipython\(|.*\bgoogle\.colab\b": (
        "This line works only in a notebook.",
        "Delete it.",
    ),
    r"(?:\$ |PS .*> )?(?:pip3?|python3?|pytest|kata) [-\w]": (
        "This line is a command for a terminal, not Python.",
        "Delete it.",
    ),
}


def not_python(sources: Sources, place: Place) -> Slip | None:
    """`place` is where Python stopped. Above it, a prompt may well be inside a docstring."""
    lines = sources.work[place.file].decode("utf-8-sig", "replace").splitlines()

    def slip(number: int, cause: str, fix: str) -> Slip:
        at = Place(place.file, number)
        return Slip(SlipKind.SPELLING, say(cause), say(fix), at, sources.line_at(at))

    for pattern, words in WHOLE_FILES.items():
        if re.match(pattern, "\n".join(lines)):
            return slip(1, *words)
    for pattern, words in LINES.items():
        if re.match(pattern, "".join(lines[place.line - 1 : place.line])):
            return slip(place.line, *words)
    # An answer from a chat or a page has sentences above its first fence.
    fences = [number for number, line in enumerate(lines, 1) if line.startswith("```")]
    is_above = fences and place.line < fences[0] and not re.search("'''|\"\"\"", "".join(lines))
    return slip(fences[0], *FENCE) if is_above else None
