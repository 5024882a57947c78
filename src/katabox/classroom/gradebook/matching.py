"""Which rows are which student's. What fits no row, or several, is asked and never guessed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

from katabox.actions import action
from katabox.classroom.people import (
    is_same_name,
    is_spelling_of,
    loose_spellings,
    run_together,
    words,
)
from katabox.messages import Message, say

NO_ROW = "none"  # The teacher's word for work that belongs in no row.
MOST_LIKELY = 6
LEAST_LIKENESS = 0.75
# What Moodle drops or changes when it names a folder after a group. It escapes `&` first.
LOST_IN_A_FOLDER_NAME = re.compile(r"""&?amp;|[\s_&<>"`|':\\/?*]""")
ROW_CELL = action("under gradebook_row in marks.csv", "under “Gradebook row”", "in your marks")


class Person(NamedTuple):
    """Someone who handed in work, as the download names them. It may turn out to be a group."""

    name: str
    id: str | None = None
    platform: str | None = None
    label: str = ""  # What the reports call them, which tells namesakes apart.
    chosen: tuple[str, ...] = ()  # The rows that the teacher gave them.
    has_work: bool = True
    id_needs_name: bool = False  # Whether the id may be something else's, such as a group's.
    has_unknown_partner: bool = False


@dataclass(frozen=True)
class RosterRow:
    """A student on the roster."""

    name: str
    line: int
    id: str = ""  # As in the file names of the same platform's download.
    logins: tuple[str, ...] = ()  # User names, addresses and the school's own numbers.
    group: str = ""
    has_submitted: bool | None = None  # None if the platform does not say.
    is_late: bool = False


class RosterMatch(NamedTuple):
    rows: list[list[RosterRow]]  # For each person, in their order.
    likely: list[list[str]]  # For each, what the teacher could type to give them a row.
    missing: list[RosterRow]
    problems: list[Message]


class Evidence(IntEnum):
    """Of two claims to a row the stronger wins, and equals both lose."""

    NO_WORK = 0
    NAME = 1
    ID = 2
    TEACHER = 3


class Claim(NamedTuple):
    rows: Sequence[RosterRow] = ()
    evidence: Evidence = Evidence.NAME
    doubt: Message | None = None  # Why the teacher should look, although the rows are filled.
    objection: str = ""  # Why none is filled. The rows are then only likely.
    may_be_anyones: bool = False  # Whether the work may also be that of any other row.


def group_key(name: str) -> str:
    return LOST_IN_A_FOLDER_NAME.sub("", unicodedata.normalize("NFC", name))


class RosterIndex:
    def __init__(self, rows: Sequence[RosterRow], platform: str, id_prefix: str = "") -> None:
        self.rows, self.platform, self.id_prefix = rows, platform, id_prefix
        self.by_id = self.index(lambda row: [row.id.casefold()])
        # A spreadsheet that saves the file again drops the zeros of 007.
        self.by_number = self.index(lambda row: [row.id.lstrip("0")] if row.id.isdigit() else [])
        self.by_login = self.index(lambda row: map(str.casefold, row.logins))
        self.by_name = self.index(lambda row: [words(row.name)])
        self.by_spelling = self.index(lambda row: loose_spellings(row.name))
        self.by_group = self.index(lambda row: [group_key(row.group)])
        self.by_word = self.index(self.words_for)

    def index(
        self, keys: Callable[[RosterRow], Iterable[Hashable]]
    ) -> dict[Hashable, list[RosterRow]]:
        rows = defaultdict(list)
        for row in self.rows:
            for key in filter(None, set(keys(row))):
                rows[key].append(row)
        return dict(rows)

    def words_for(self, row: RosterRow) -> Iterable[Hashable]:
        """All that a teacher may call a row."""
        ids = [row.id, *row.logins]
        names = [row.name, self.id_prefix + row.id, *(f"{row.name} {each}" for each in ids)]
        return [*(each.casefold().lstrip("0") for each in ids), *map(words, names)]

    def called(self, typed: str) -> list[RosterRow]:
        keys = typed.casefold().lstrip("0"), words(typed)
        return list(dict.fromkeys(row for key in keys for row in self.by_word.get(key, [])))

    def word_for(self, row: RosterRow) -> str:
        """Return what names this row and no other, if anything does."""
        choices = [row.name, *(f"{row.name} ({each})" for each in (*row.logins, row.id) if each)]
        return next((each for each in choices if self.called(each) == [row]), row.name)

    def match(self, people: Sequence[Person], *, has_unowned_work: bool = False) -> RosterMatch:
        ids_agree = any(self.by_platform(person) for person in people)
        claims = [self.claim(person, ids_agree) for person in people]
        held = Counter(
            (row, claim.evidence) for claim in claims if not claim.objection for row in claim.rows
        )
        found = RosterMatch([], [], [], [])
        if not ids_agree and any(self.shares_ids(p) and not p.chosen for p in people):
            text = (
                "No id in the download is in the gradebook under the same name, so students were "
                "matched by name. Check that it is the export for this class and assignment."
            )
            found.problems.append(say(text))
        for person, claim in zip(people, claims, strict=True):
            rivals = {
                row: sum(held[row, each] for each in Evidence if each >= claim.evidence)
                for row in claim.rows
            }
            won = [row for row in claim.rows if rivals[row] == 1 and not claim.objection]
            lost = [row for row in claim.rows if row not in won]
            found.rows.append(won)
            found.likely.append(list(map(self.word_for, lost)))
            found.problems.extend(self.problems(person, claim, won, lost))
        claimed = {row for claim in claims for row in claim.rows}
        taken = {row for rows in found.rows for row in rows}
        is_open = has_unowned_work or any(
            claim.may_be_anyones or (claim.objection and claim.rows and taken >= set(claim.rows))
            for person, claim in zip(people, claims, strict=True)
            if person.has_work
        )
        self.account_for([row for row in self.rows if row not in claimed], is_open, found)
        return found

    def account_for(self, rest: Sequence[RosterRow], is_open: bool, found: RosterMatch) -> None:
        """While some work has no row, only the platform can say that someone handed in nothing."""
        unsure = [r for r in rest if r.has_submitted or (is_open and r.has_submitted is None)]
        found.missing.extend(row for row in rest if row not in unsure)
        if unsure:
            text = "These have no grade, but may have handed in work: {names}."
            found.problems.append(say(text, names="; ".join(map(self.word_for, unsure))))

    def problems(
        self, person: Person, claim: Claim, won: Sequence[RosterRow], lost: Sequence[RosterRow]
    ) -> Iterable[Message]:
        label = person.label or person.name
        if claim.objection or (lost and not won):
            why = claim.objection or f"line {lost[0].line} fits another submission too"
            text = "{label} has no grade in the gradebook: {why}. Give the right row {where}."
            text += " Likely: {likely}." if lost else ""
            likely = "; ".join(map(self.word_for, lost[:MOST_LIKELY]))
            yield say(text, label=label, why=why, where=ROW_CELL, likely=likely)
        elif lost:
            text = "{label}'s grade was not given to {names}, who fits another submission too."
            yield say(text, label=label, names="; ".join(map(self.word_for, lost)))
        if won and claim.doubt:
            yield claim.doubt
        elif claim.evidence is Evidence.ID and self.shares_ids(person) and is_unsubmitted(won):
            text = (
                "{label} is graded, but the worksheet shows nothing submitted. "
                "Is it a draft, or is the worksheet old, or another assignment's?"
            )
            yield say(text, label=label)
        elif len(won) == 1 and person.has_unknown_partner and not person.chosen:
            text = "{label} is a pair's work, but has one row. Give both rows {where}."
            yield say(text, label=label, where=ROW_CELL)

    def shares_ids(self, person: Person) -> bool:
        """Another platform's numbers mean other people."""
        is_ours = (person.platform or "").casefold() == self.platform.casefold()
        return bool(person.id and is_ours and self.by_id)

    def claim(self, person: Person, ids_agree: bool) -> Claim:
        if person.chosen:
            return self.by_the_teacher(person.chosen)
        claim = self.by_platform(person) or self.by_own_name(person, ids_agree)
        return claim if person.has_work else claim._replace(evidence=Evidence.NO_WORK)

    def by_the_teacher(self, chosen: Sequence[str]) -> Claim:
        rows: list[RosterRow] = []
        for typed in (each for each in chosen if each.casefold() != NO_ROW):
            if len(found := self.called(typed)) != 1:
                why = f"you gave the row {typed!r}, which {'several' if found else 'no'} rows have"
                return Claim(found or self.likely(typed), objection=why, may_be_anyones=True)
            rows += found
        return Claim(list(dict.fromkeys(rows)), Evidence.TEACHER)

    def by_platform(self, person: Person) -> Claim | None:
        is_ours = (person.platform or "").casefold() == self.platform.casefold()
        if is_ours and (members := self.members_of(person.name)):
            return self.as_group(person, members)
        own_id = (person.id or "").casefold()
        rows = self.by_login.get(own_id, []) if "@" in own_id else []
        if self.shares_ids(person):
            rows = self.by_id.get(own_id) or self.by_number.get(own_id.lstrip("0"), [])
        agreeing = [row for row in rows if self.agrees(person, row)]
        if not (rows := agreeing if person.id_needs_name else rows):
            return None
        if agreeing or len(rows) > 1 or self.platform != "Canvas":
            return one_of(rows, Evidence.ID)
        text = (
            "{label} looks like a group, whose files carry only the id of {name}. "
            "The other members need rows: give them all, with ; between them, {where}."
        )
        doubt = say(text, label=person.label or person.name, name=rows[0].name, where=ROW_CELL)
        return Claim(rows, Evidence.ID, doubt, may_be_anyones=True)

    def members_of(self, group: str) -> list[RosterRow]:
        return self.by_group.get(group_key(group), [])

    def as_group(self, person: Person, members: Sequence[RosterRow]) -> Claim:
        """Members share one submission, so a row that differs is in a group of the same name."""
        if len({(row.group, row.has_submitted) for row in members}) > 1:
            return Claim(members, objection="several groups have that name")
        if person.id:
            return Claim(members, Evidence.ID)
        text = (
            "{label} is all who are in no group. They share one submission, so each gets its "
            "grade, and Moodle takes no feedback file for them: {names}."
        )
        names = "; ".join(map(self.word_for, members))
        return Claim(members, Evidence.ID, say(text, label=person.name, names=names))

    def agrees(self, person: Person, row: RosterRow) -> bool:
        name = without_id(person)
        # A blind worksheet has no names, and Moodle before 4.1 put the group before the name.
        others = [self.id_prefix, row.name, f"{row.group}-{row.name}"]
        return is_spelling_of(name, row.name) or any(
            group_key(person.name) == group_key(other) for other in others if other
        )

    def by_own_name(self, person: Person, ids_agree: bool) -> Claim:
        name, own_id = without_id(person), (person.id or "").casefold()
        rows = self.by_name.get(words(person.name)) or self.by_name.get(words(name), [])
        if person.id_needs_name:  # Neither its number nor a group called 7 is a row's own id.
            own_id = ""
        else:
            rows = rows or self.by_login.get(person.name.casefold(), [])
        is_exact, rows = bool(rows), rows or self.by_spelling.get(run_together(name), [])
        has_other_id = ids_agree and self.shares_ids(person)
        has_other_address = "@" in own_id and any("@" in "".join(row.logins) for row in rows)
        if rows and (has_other_id or has_other_address):
            return Claim(rows, objection=f"the name is there, but not with the id {person.id}")
        if not rows:
            has_names = any(row.name not in (row.id, *row.logins) for row in self.rows)
            why = "no row has that name" if has_names else "export it with the students' names"
            likely = self.likely(name)
            is_a_stranger = has_other_id and not person.id_needs_name
            return Claim(likely, objection=why, may_be_anyones=not (likely or is_a_stranger))
        known = {*words(own_id), own_id}
        confirmed = [row for row in rows if known & set(map(str.casefold, row.logins))]
        claim = one_of(confirmed or rows, Evidence.ID if confirmed else Evidence.NAME)
        text = "{label} is taken as {name}, whose name is written differently: check it."
        doubt = say(text, label=person.label or person.name, name=claim.rows[0].name)
        return claim if is_exact else claim._replace(doubt=doubt)

    def likely(self, name: str) -> list[RosterRow]:
        """Return the rows of which the name could be a short or misspelt form."""

        def is_likely(row: RosterRow) -> bool:
            likeness = SequenceMatcher(None, run_together(name), run_together(row.name)).ratio()
            return is_same_name(name, row.name) or likeness >= LEAST_LIKENESS

        return list(filter(is_likely, self.rows)) if words(name) else []


def is_unsubmitted(rows: Sequence[RosterRow]) -> bool:
    return any(row.has_submitted is False for row in rows)


def without_id(person: Person) -> str:
    own_ids = () if "@" in (person.id or "") else words(person.id or "")
    return " ".join(word for word in words(person.name) if word not in own_ids)


def one_of(rows: Sequence[RosterRow], evidence: Evidence) -> Claim:
    lines = " and ".join(str(row.line) for row in rows)
    return Claim(rows, evidence, objection=f"lines {lines} fit equally well" if rows[1:] else "")
