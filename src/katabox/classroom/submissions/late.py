"""Work that came beside the download: it joins its student's submission, or makes a new one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from katabox.classroom.people import is_same_name, is_spelling_of, looks_like_a_name
from katabox.errors import InputError

from .downloads import Download
from .names import is_impersonal, parse_name
from .platforms import PLAIN
from .roster import Roster, roster_of
from .submission import Note, Submission, SubmissionAttempt, SubmittedEntry

AFTER_ALL = 10_000  # An attempt's order begins with at most a year.
WHOSE_IS_IT = Note(
    "Several students have this name, so this late work has a row of its own.",
    is_doubt=True,
    is_private=True,
)


def with_late_work(
    roster: Roster, late: Sequence[Download], kata_ids: Collection[str], class_list: Sequence[str]
) -> Roster:
    """`class_list` has the gradebook's names, which show a namesake who is not in the download."""
    submissions, notes = list(roster.submissions), list(roster.notes)
    has_unowned_work = roster.has_unowned_work
    for number, download in enumerate(late):
        more = late_roster(download, kata_ids)
        notes += more.notes
        has_unowned_work |= more.has_unowned_work
        earlier = list(submissions)  # Two students of one download are never joined.
        for sent in more.submissions:
            sent.is_late |= sent.platform is PLAIN
            namesakes = [name for name in class_list if is_spelling_of(sent.name, name)]
            namesakes = namesakes[1:] or [
                s.name for s in more.submissions if s is not sent and s.name == sent.name
            ]
            if owner := owner_among(earlier, sent, has_namesake=bool(namesakes)):
                add_attempt(owner, sent, AFTER_ALL + number)
                continue
            if not sent.id and (namesakes or any(each.name == sent.name for each in earlier)):
                # Under the bare name, its marks would pass to a namesake once it is left off.
                sent.section = sent.section or "late work"
                sent.notes.append(WHOSE_IS_IT)
            submissions.append(sent)
    return Roster(roster.platform, submissions, notes, has_unowned_work)


def late_roster(download: Download, kata_ids: Collection[str]) -> Roster:
    """One student's files have no class around them, so the download's own name says whose."""
    name = parse_name(download.name).base.partition(" - ")[0]
    parts = [SubmittedEntry(entry.path, entry) for entry in download.entries]
    alone = Roster(PLAIN, [Submission(name, parts)], [])
    is_named = not is_impersonal(name, kata_ids)
    try:
        roster = roster_of(download, kata_ids)
    except InputError:
        if is_named:
            return alone
        roster = Roster(PLAIN, [], [])

    def is_someone(sent: Submission) -> bool:
        """Inside `Ada King.zip`, `lottery/` is not."""
        is_better = looks_like_a_name(sent.name) or is_same_name(sent.name, name)
        is_outdone = looks_like_a_name(name) and not (is_better or roster.submissions[1:])
        return bool(sent.id) or not (is_outdone or is_impersonal(sent.name, kata_ids))

    if any(map(is_someone, roster.submissions)):
        return roster
    if is_named:
        return alone
    raise InputError(
        f"the late work {download.name} does not say whose it is: name it after its student"
    )


def owner_among(
    earlier: Sequence[Submission], sent: Submission, *, has_namesake: bool
) -> Submission | None:
    same = [each for each in earlier if is_spelling_of(sent.name, each.name)]
    same = same or [each for each in earlier if is_spelling_of(each.name, sent.name)]
    if sent.id and any(each.id and each.platform is sent.platform for each in same):
        return next((each for each in same if each.id == sent.id), None)
    return same[0] if len(same) == 1 and not has_namesake else None


def add_attempt(owner: Submission, sent: Submission, order: int) -> None:
    def after(attempt: SubmissionAttempt) -> SubmissionAttempt:
        return attempt._replace(order=(order, *attempt.order), label=attempt.label or "late work")

    def before(attempt: SubmissionAttempt) -> SubmissionAttempt:
        return attempt._replace(order=attempt.order or (0,))

    if not sent.id:
        text = "Late work under the name {} was taken as their latest attempt."
        owner.notes.append(Note(text.format(sent.name), is_doubt=True, is_private=True))
    owner.resent = replace(
        owner, parts=[part._replace(attempt=after(part.attempt)) for part in sent.parts]
    )
    owner.parts = [part._replace(attempt=before(part.attempt)) for part in owner.parts]
    owner.parts += owner.resent.parts
    owner.notes += sent.notes
    owner.is_late |= sent.is_late
