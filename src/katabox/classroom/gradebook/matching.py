"""Which row is which student's. What fits no row, or several, is reported and never guessed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from katabox.classroom.people import loose_spellings, plain_words, words


class Person(NamedTuple):
    """Someone who handed in work, as the download names them."""

    name: str
    id: str | None = None
    platform: str | None = None
    label: str = ""  # What the reports call them, which tells namesakes apart.


@dataclass(frozen=True)
class RosterRow:
    """A student on the roster."""

    name: str
    line: int
    id: str = ""  # As in the file names of the same platform's download.
    logins: tuple[str, ...] = ()  # User names, addresses and the school's own numbers.


class RosterMatch(NamedTuple):
    rows: list[RosterRow | None]  # One for each person, in their order.
    missing: list[RosterRow]
    problems: list[str]


class Candidates(NamedTuple):
    rows: list[RosterRow]
    by_id: bool = False
    doubt: str = ""  # Why the teacher should look, although the row is filled.
    objection: str = ""  # Why it is not filled.


class RosterIndex:
    def __init__(self, rows: Sequence[RosterRow], platform: str) -> None:
        self.rows, self.platform = rows, platform
        self.by_id = self.index(lambda row: [row.id.casefold()])
        # A spreadsheet that saves the file again drops the zeros of 007.
        self.by_number = self.index(lambda row: [row.id.lstrip("0")] if row.id.isdigit() else [])
        self.by_name = self.index(lambda row: [words(row.name), *map(str.casefold, row.logins)])
        self.by_spelling = self.index(lambda row: loose_spellings(row.name))

    def index(
        self, keys: Callable[[RosterRow], Iterable[Hashable]]
    ) -> dict[Hashable, list[RosterRow]]:
        rows = defaultdict(list)
        for row in self.rows:
            for key in filter(None, set(keys(row))):
                rows[key].append(row)
        return dict(rows)

    def match(self, people: Sequence[Person]) -> RosterMatch:
        ids_agree = any(map(self.with_id, people))
        claims = [self.claim(person, ids_agree) for person in people]
        rivals = defaultdict(list)
        for claim in claims:
            if len(claim.rows) == 1 and not claim.objection:
                rivals[claim.rows[0]].append(claim)
        rows: list[RosterRow | None] = []
        problems = []
        if not ids_agree and any(map(self.shares_ids, people)):
            problems.append(
                "No id in the download is in the gradebook, so students were matched by name. "
                "Check that it is the export for this class and assignment."
            )
        for person, claim in zip(people, claims, strict=True):
            objection = claim.objection or self.objection(claim, rivals)
            rows.append(None if objection else claim.rows[0])
            label = person.label or person.name
            if objection:
                problems.append(f"{label} has no grade in the gradebook: {objection}.")
            elif claim.doubt:
                row = claim.rows[0]
                problems.append(f"{label} is taken as {row.name}, {claim.doubt}: check it.")
        claimed = {row for claim in claims if not claim.objection for row in claim.rows}
        return RosterMatch(rows, [row for row in self.rows if row not in claimed], problems)

    def shares_ids(self, person: Person) -> bool:
        """Another platform's numbers mean other people."""
        is_ours = (person.platform or "").casefold() == self.platform.casefold()
        return bool(person.id and is_ours and self.by_id)

    def with_id(self, person: Person) -> list[RosterRow]:
        if not (person.id and self.shares_ids(person)):
            return []
        return self.by_id.get(person.id.casefold()) or self.by_number.get(person.id.lstrip("0"), [])

    def claim(self, person: Person, ids_agree: bool) -> Candidates:
        if rows := self.with_id(person):
            return Candidates(rows, by_id=True)
        own_ids = set(words(person.id or ""))
        name = " ".join(word for word in words(person.name) if word not in own_ids)
        rows = self.by_name.get(words(name)) or self.by_name.get(person.name.casefold(), [])
        doubt = "" if rows else "whose name is written differently"
        rows = rows or self.by_spelling.get("".join(plain_words(name)), [])
        if rows and ids_agree and self.shares_ids(person):
            return Candidates(rows, objection=f"the name is there, but not with the id {person.id}")
        known = {*own_ids, (person.id or "").casefold()}
        confirmed = [row for row in rows if known & set(map(str.casefold, row.logins))]
        return Candidates(confirmed or rows, by_id=bool(confirmed), doubt=doubt)

    def objection(self, claim: Candidates, rivals: dict[RosterRow, list[Candidates]]) -> str:
        if not claim.rows:
            has_names = any(row.name not in (row.id, *row.logins) for row in self.rows)
            return "no row has that name" if has_names else "export it with the students' names"
        if len(claim.rows) > 1:
            return f"lines {' and '.join(str(row.line) for row in claim.rows)} fit equally well"
        others = [other for other in rivals[claim.rows[0]] if other is not claim]
        if any(other.by_id or not claim.by_id for other in others):
            return f"line {claim.rows[0].line} fits another submission too"
        return ""
