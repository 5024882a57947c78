"""The classroom's messages as the page says them: it has controls where the command has flags."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from katabox.classroom.reports.rendering import UNSHOWABLE
from katabox.errors import InputError, MachineError

IN_THE_PAGE = {
    "name the katas to grade (--katas)": "choose the katas to grade",
    "name those to grade with --katas": "choose the katas to grade",
    "Your own katas need --pack": "Your own katas need their assignment file",
    "choose with --column": "choose one",
    "another --column": "another column",
    "give --points N": "type the points",
    "--points must": "the points must",
    "`kata handin`": "“Save to a file”",
}
COMMAND_WORDS = re.compile("|".join(map(re.escape, IN_THE_PAGE)))


def shown(text: str) -> str:
    """Spell out control characters, so that a student's name cannot reorder the words around it."""
    return UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def reworded(message: object) -> str:
    return shown(COMMAND_WORDS.sub(lambda found: IN_THE_PAGE[found[0]], str(message)))


@contextmanager
def rewording() -> Iterator[None]:
    try:
        yield
    except (InputError, MachineError) as error:
        error.args = (reworded(error),)
        raise
