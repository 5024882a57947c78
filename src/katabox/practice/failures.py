"""Telling a beginner how one test failed."""

import re
from dataclasses import dataclass

from katabox.judge.report import at_place
from katabox.packs import nearest
from katabox.practice.rounds import Outcome
from katabox.practice.tests_source import TestFiles


@dataclass(frozen=True)
class Failure:
    outcome: Outcome
    files: TestFiles

    @property
    def place(self) -> str | None:
        return self.outcome.test_place or self.outcome.place

    @property
    def line(self) -> str:
        return self.files.sources.line_at(self.place)

    @property
    def unknown_name(self) -> str | None:
        found = re.search(r"NameError: name '(\w+)'", self.outcome.cause)
        return found[1] if found else None

    @property
    def attribute_meant(self) -> str | None:
        """The statement's attribute of which the missing one looks like a misspelling."""
        missing = self.outcome.attribute
        if not missing or missing in self.files.defined:
            return None
        return nearest(missing, self.files.lesson.promised_words - {missing}, cutoff=0.8)

    def where(self) -> str:
        return f"{at_place(self.place)}{f': `{self.line}`' if self.line else ''}."

    def what_happened(self, lead: str = "Here") -> str:
        outcome = self.outcome
        if outcome.kind == "unwritten":
            return "The code is not written yet."
        if outcome.kind != "assertion":
            elsewhere = outcome.place if outcome.place != self.place else None
            return f"It {outcome.cause}{at_place(elsewhere)}."
        shows_left = outcome.left_side and not outcome.varies
        fact = outcome.last or (f"the left side is {outcome.left_side}" if shows_left else "")
        said = outcome.cause.partition(": ")[2]
        return " ".join(filter(None, [fact and f"{lead} {fact}.", said and f"({said})"]))

    def on_own_code(self) -> str:
        return f"{self.where()} {self.what_happened()}".rstrip()

    def on_the_reference(self) -> str:
        """Return what is wrong with the test, as words that can follow its name."""
        outcome = self.outcome
        if outcome.kind != "assertion" and " raises " in outcome.last:
            fault, fact = "contradicts the statement", f"In fact {outcome.last}."
        elif outcome.kind == "assertion" and outcome.calls:
            fault, fact = "contradicts the statement", self.what_happened("In fact")
        else:
            fault, fact = "fails even on a correct solution", self.what_happened()
        return " ".join(filter(None, [fault + self.where(), fact, self.usual_slip()]))

    def usual_slip(self) -> str | None:
        lesson, unknown = self.files.lesson, self.unknown_name
        if self.attribute_meant:
            return f"Did you mean {self.attribute_meant}?"
        if unknown in {"pytest", *self.files.defined}:
            return f"Import {unknown} at the top of the file."
        if unknown in ("true", "false", "none"):
            return f"Python writes it {unknown.title()}."
        if "'module' object is not callable" in self.outcome.cause:
            return f"Import it with `from {lesson.id} import {lesson.exercise.names[0]}`."
        if re.search(r" is [\"'\[(\d]", self.line):
            return "Compare values with ==, and keep `is` for True, False and None."
        if "Decimal(" in self.outcome.last and re.search(r"[=,] \d+\.\d", self.line):
            return 'A float is seldom exactly equal to a Decimal: compare with Decimal("...").'
        return None
