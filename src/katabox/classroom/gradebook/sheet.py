"""A table seen from its row of headings, and what a platform makes of one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from .names import plain_words
from .table import Record

# Three digits after the mark may be thousands, so such a number is not read.
NUMBER = re.compile(r"[0-9]+(?:[.,](?![0-9]{3}$)[0-9]+)?")


def number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def heading_key(heading: str) -> str:
    return "".join(plain_words(heading.replace(",", " ")))


@dataclass(frozen=True)
class Sheet:
    header: Record
    below: Sequence[Record]  # Without the empty ones.

    @cached_property
    def headings(self) -> list[str]:
        return self.header.cells

    @cached_property
    def keys(self) -> list[str]:
        return list(map(heading_key, self.headings))

    def columns(self, *headings: str) -> list[int]:
        """Return the columns under these headings, in any case and spacing, in the order asked."""
        wanted = dict.fromkeys(map(heading_key, headings))
        return [index for each in wanted for index, key in enumerate(self.keys) if key == each]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def values(self, column: int) -> list[str]:
        return [record[column] for record in self.below]

    def titled(self, pattern: str) -> list["Column"]:
        """Return the columns whose heading fits a pattern with the groups `title` and `points`."""
        fits = (re.fullmatch(pattern, heading, re.DOTALL) for heading in self.headings)
        return [
            Column(index, fit["title"].strip(), fit.groupdict().get("points") or "")
            for index, fit in enumerate(fits)
            if fit
        ]


@dataclass(frozen=True)
class Column:
    """A column that takes grades."""

    index: int
    title: str
    points: str = ""  # As the file writes it.


@dataclass(frozen=True)
class Layout:
    """Where a platform keeps things."""

    platform: str
    students: Sequence[Record]
    names: Sequence[int]  # One column, or the given name's and the family name's.
    grades: Sequence[Column] = ()
    id: int | None = None  # The id that is also in the file names of the platform's download.
    id_prefix: str = ""
    locked: Sequence[Record] = field(default=())  # The platform will ignore a grade in these.
    adds_a_column: bool = False
