"""Telling a beginner how one test failed."""

import re
from typing import NamedTuple

from katabox.feedback.phrases import at_place, what_it_did
from katabox.packs import nearest
from katabox.protocol.facts import Cause, Comparison, ErrorInfo, Outcome, Place

from .source.tests_source import TestFiles

MEMBER = re.compile(r"(?:def |class |self\.|^ {4}(?=\w+:))(\w+)", re.MULTILINE)
KEY = re.compile(r"""\[["'](\w+)["']\]""")
LACKING_IN_A_PLAIN_VALUE = re.compile(
    r"'(?:str|int|float|bool|list|tuple|NoneType|decimal\.Decimal)' object has no attribute"
)


def is_short_for(short: str, name: str) -> bool:
    """As `min` is for `minimum`, `avg` for `average` and `empty` for `is_empty`."""
    has_its_letters = re.match(".*".join(map(re.escape, short)), name)
    return len(short) >= 3 and bool(has_its_letters or name.endswith(f"_{short}"))


class Failure(NamedTuple):
    outcome: Outcome
    files: TestFiles

    @property
    def error_info(self) -> ErrorInfo:
        return self.outcome.error_info or ErrorInfo(Cause.ERROR)

    @property
    def comparison(self) -> Comparison:
        return self.outcome.comparison or Comparison()

    @property
    def place(self) -> Place | None:
        return self.error_info.test_place or self.error_info.place

    @property
    def unknown_name(self) -> str | None:
        return self.error_info.name if self.error_info.error == "NameError" else None

    @property
    def attribute(self) -> str | None:
        return self.error_info.name if self.error_info.error == "AttributeError" else None

    @property
    def attribute_meant(self) -> str | None:
        """The statement's attribute of which the missing one looks like a misspelling."""
        missing = self.attribute
        if not missing or missing in self.files.defined:
            return None
        others = self.promised_attributes - {missing}
        longer = (other for other in sorted(others) if is_short_for(missing, other))
        return nearest(missing, others, cutoff=0.8) or next(longer, None)

    @property
    def promised_attributes(self) -> set[str]:
        lesson = self.files.lesson
        return set(MEMBER.findall(lesson.solution)).intersection(lesson.promised_words)

    @property
    def attribute_as_key(self) -> str | None:
        """The statement's attribute that the test asks for in square brackets."""
        if "not subscriptable" not in self.error_info.message:
            return None
        keys = KEY.findall(self.files.sources.line_at(self.place))
        return next((key for key in keys if key in self.promised_attributes), None)

    @property
    def name_meant(self) -> str | None:
        """The kata's name of which the unknown one looks like a misspelling."""
        name, names = self.unknown_name, self.files.lesson.exercise.names
        if not name or name in self.files.defined or name in names:
            return None
        return nearest(name, names, cutoff=0.8)

    @property
    def misuses_an_answer(self) -> bool:
        """Whether it asks of an answer what no answer of the promised kind can do."""
        return bool(
            LACKING_IN_A_PLAIN_VALUE.match(self.error_info.message) or self.attribute_as_key
        )

    @property
    def last_answer(self) -> str:
        """The latest call to the kata and what came of it, if that is the same for any solution."""
        last = self.outcome.last
        if last and last.raises:
            return f"{last.text} raises {last.raises}"
        return f"{last.text} gives {last.gives}" if last and last.gives else ""

    @property
    def sides(self) -> str:
        """The two sides of the comparison, unless the line and the last answer show them."""
        operator, left, right, *_ = self.comparison
        if not operator or self.outcome.varies:
            return ""
        line, last = self.files.sources.line_at(self.place).replace('"', "'"), self.outcome.last
        for answer, other in ((left, right), (right, left)):
            if last and last.gives and answer == last.gives and (other is None or other in line):
                return ""
        named = [
            f"the {name} side is {text}"
            for name, text in (("left", left), ("right", right))
            if text
        ]
        return " and ".join(named)

    @property
    def is_the_katas_error(self) -> bool:
        last = self.outcome.last
        return self.error_info.cause is not Cause.ASSERTION and bool(last and last.raises)

    def where(self) -> str:
        line = self.files.sources.line_at(self.place)
        return f"{at_place(self.place)}{f': `{line}`' if line else ''}."

    def what_happened(self, lead: str = "Here") -> str:
        error_info = self.error_info
        if error_info.cause is Cause.UNWRITTEN:
            return "The code is not written yet."
        if error_info.cause is not Cause.ASSERTION:
            elsewhere = error_info.place if error_info.place != self.place else None
            return f"It {what_it_did(error_info)}{at_place(elsewhere)}."
        fact = "; ".join(filter(None, [self.last_answer, self.sides]))
        said = error_info.message and f"({error_info.message})"
        return " ".join(filter(None, [fact and f"{lead} {fact}.", said]))

    def on_own_code(self) -> str:
        return f"{self.where()} {self.what_happened()}".rstrip()

    def on_the_reference(self) -> str:
        """Return what is wrong with the test, as words that can follow its name."""
        if self.is_the_katas_error:
            fault, fact = "contradicts the statement", f"In fact {self.last_answer}."
        elif self.error_info.cause is Cause.ASSERTION and self.outcome.calls:
            fault, fact = "contradicts the statement", self.what_happened("In fact")
        else:
            fault, fact = "fails even on a correct solution", self.what_happened()
        guess = self.attribute_meant and f"Did you mean {self.attribute_meant}?"
        if key := self.attribute_as_key:
            guess = f"Write `.{key}`, with a dot instead of the square brackets."
        return " ".join(filter(None, [fault + self.where(), fact, guess]))
