"""One student's work on every kata, and all that the teacher should know about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from katabox.classroom.people import is_same_name
from katabox.protocol.work import Work
from katabox.workspace.editors import is_check_file
from katabox.workspace.handin import MANIFEST
from katabox.workspace.layout import STATE
from katabox.workspace.summary import Summary

from .names import (
    folder_version,
    is_impersonal,
    is_media,
    is_python,
    parse_name,
    shared_length,
    split_ending,
    squashed,
)
from .platforms import PLATFORMS
from .roster import shows
from .scripts import Script, Target, scripts_in
from .selection import Selection, choose
from .submission import Note, Submission, SubmittedEntry, listed
from .uploads import (
    CarriedAssignment,
    SubmittedFile,
    Upload,
    assignments_in,
    names_in,
    opened,
    self_report,
)
from .work import Assembly

MOST_COPIES_OF_ONE_STUDENT = 2
DOCUMENTS = (".ipynb", ".docx", ".doc", ".odt", ".rtf", ".pdf", ".pages", ".txt", ".html")


@dataclass
class Found:
    """A student's files for one kata."""

    work: Work
    scripts: dict[str, Script]  # The Python files of the work, by their names in it.
    is_work: bool  # Not only an untouched starter.
    is_sure: bool  # Known by more than a name that any program might define.
    notes: list[Note]
    self_report: Summary | None


@dataclass
class Collected:
    katas: dict[str, Found] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    set_aside: set[str] = field(default_factory=set)
    signers: list[tuple[str, ...]] = field(default_factory=list)  # The names in each hand-in.
    assignments: list[CarriedAssignment] = field(default_factory=list)
    has_files: bool = False
    people: int = 1  # How many students' work it looks like.
    is_a_class: bool = False  # Whether that is certain.


def collect(submission: Submission, targets: Sequence[Target]) -> Collected:
    """Raise MachineError if the download itself cannot be read."""
    with opened(submission.parts) as upload:
        collected = Collected(set_aside=upload.set_aside)
        scripts = list(scripts_in(upload))
        choices = [c for target in targets if (c := choose(target, scripts, targets)).scripts]
        known: set[Script] = set()
        for choice in choices:
            assembly = Assembly(choice, upload, scripts, targets)
            work, placed = assembly.work(), assembly.placed
            known.update(placed.values(), assembly.superseded)
            summary = self_report(upload, choice.target.id, choice.scripts[0].file)
            found = Found(work, placed, choice.is_work, choice.is_sure, assembly.notes, summary)
            collected.katas[choice.target.id] = found
        collected.signers = sorted({names for names, _ in names_in(upload)})
        collected.assignments = list(assignments_in(upload))
        collected.notes = [
            *upload.notes,
            *other_names(submission, collected.signers),
            *passed_over(upload, scripts, known, choices, targets),
        ]
        collected.has_files = bool(upload.files or upload.notes or upload.compiled)
        hands = len(set(map(frozenset, collected.signers)))
        collected.people = max([hands, *(authors(choice, targets) for choice in choices)])
        if collected.people > 1 and not has_own_copy(choices):
            text = "The same kata is here under several names. Is this more than one student?"
            collected.notes.insert(0, Note(text, is_doubt=True, is_private=True))
        is_crowded = collected.people > MOST_COPIES_OF_ONE_STUDENT and not has_own_copy(choices)
        collected.is_a_class = is_crowded or holds_a_download(upload)
        return collected


def other_names(submission: Submission, signers: Sequence[tuple[str, ...]]) -> Iterator[Note]:
    for names in signers:
        name = next((n for n in names if is_same_name(n, submission.name)), None)
        if name is None or len(squashed(name)) != len(squashed(submission.name)):
            signed = " & ".join(names)
            text = f"The hand-in names its student as {signed}, and not as {submission.name}."
            yield Note(text, is_doubt=name is None, is_private=True, signer=names[0])


def passed_over(
    upload: Upload,
    scripts: Sequence[Script],
    known: set[Script],
    choices: Sequence[Selection],
    targets: Sequence[Target],
) -> Iterator[Note]:
    same = {script.lines for script in known}
    unused = [
        s.file
        for s in scripts
        if not (s.lines in same or s.is_blank or s.is_conftest or is_check_file(s.content))
    ]
    files = [f for f in upload.files if f.name != MANIFEST and STATE not in f.path]
    files += upload.compiled
    python = {script.file for script in scripts}
    lacking = [choice.target for choice in choices if choice.lacks_a_file]

    def may_be_work(file: SubmittedFile) -> bool:
        name, is_document = squashed(file.name), file.name.lower().endswith(DOCUMENTS)
        is_unreadable = is_media(file.name) or file in upload.compiled
        if file.name.endswith(".ipynb") or (lacking and is_unreadable):
            return not file.name.endswith(".katabox")
        return any(target.key in name for target in (targets if is_document else lacking))

    unused += [file for file in files if file not in python and may_be_work(file)]
    unused = [file for file in unused if not any(target.supplies(file) for target in targets)]
    if not known and files:
        yield Note(f"No kata's files were found. It holds: {listed(unused or files)}.", True)
    elif unused:
        yield Note(f"Not recognised as part of a kata, so not graded: {listed(unused, 20)}.", True)


def has_own_copy(choices: Sequence[Selection]) -> bool:
    """Whether a kata's file is at the very top, or in its own folder there, beside the copies."""
    return any(
        choice.target.names_code(script) and script.file.folder in ("", f"{choice.target.id}/")
        for choice in choices
        for script in choice.code
    )


def holds_a_download(upload: Upload) -> bool:
    """Whether files in some folder of it are named as a platform names two or more students'."""
    inner = [
        SubmittedEntry("/".join(file.path.split("/")[depth:]), file.entry)
        for file in upload.files[:200]
        for depth in range(min(file.path.count("/"), 3) + 1)
        if is_python(file.name)
    ]
    return any(shows(platform, inner) > 1 for platform in PLATFORMS)


def authors(choice: Selection, targets: Sequence[Target]) -> int:
    """Count the personal names on copies of a kata's code that were handed in together."""
    if len(choice.code) < 2:
        return 1
    attempt = choice.code[0].file.attempt
    files = [s.file for s in choice.code if s.file.attempt == attempt or not attempt.is_whole]
    paths = [[*folder_version(f.folder)[1].split("/")[:-1], parse_name(f.name).base] for f in files]
    shared = shared_length(paths)
    names = {path[shared] for path in paths if len(path) > shared}
    ids = [target.id for target in targets]
    return sum(not is_impersonal(split_ending(name)[0], ids) for name in names) or 1
