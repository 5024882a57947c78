"""How each learning platform names the files in its download. To add one, add it to PLATFORMS."""

import re
from collections.abc import Callable
from dataclasses import dataclass

Order = tuple[int, ...]

# The beginnings of the months' names in English, French, Spanish, Portuguese, Dutch and German.
MONTHS = (
    *("jan|ene", "f[eé][bv]", "m[aä]r|mrt", "a[pbv]r", "ma[yi]|mei", "jun|juin"),
    *("jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[ck]t|out", "nov", "d[eéi][cz]"),
)
CLOCK = re.compile(r"(\d{1,2}) ?\D? ?(\d\d)\s*(?:([ap])\.?\s?m\.?)?$")


def numbers(text: str) -> Order:
    return tuple(map(int, re.findall(r"\d+", text)))


def written_date(text: str) -> Order:
    """Read `Oct 2, 2026 801 AM` or `2 October 2026 20_01`. What is not understood gives ()."""
    text = text.casefold().strip()
    if not (clock := CLOCK.search(text)):
        return ()
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
    date = text[: clock.start()]
    months = [n for n, month in enumerate(MONTHS, 1) if re.search(rf"\b(?:{month})", date)]
    found = numbers(date)
    if len(months) == 1 and len(found) == 2:
        return max(found), months[0], min(found), hour, int(clock[2])
    found = found[::-1] if re.match(r"\d\d?\. ?\d\d?\. ?\d{4}", date) else found
    return (*found, hour, int(clock[2])) if len(found) == 3 and found[0] > 31 else ()


@dataclass(frozen=True)
class Platform:
    name: str
    pattern: str = "(?!)"
    """Matches a whole path. Its groups are `file`, and `name` or `id` or both. It may also have
    `attempt`, `late`, `draft` for what was not handed in, and the assignment's `title`."""
    sign: str = ""
    """The start of a path that shows the platform, if the pattern alone is too loose for that."""
    ignores: str = "(?!)"
    """The start of a path that is nobody's work."""
    order: Callable[[str], Order] = numbers
    """Puts the `attempt` groups in order, the latest last."""
    numbers_files: bool = False
    """Whether `attempt` is the number of one file, and not of a whole attempt."""
    receipt: str = ""
    """Finds `name` and `id` in the text of an entry that has no `file`."""
    row: str = "{name}"
    gradebook_has_id: bool = True
    id_needs_name: bool = False
    """Whether a row must also have the name, because the id may be something else's."""
    anonymous: str = "(?!)"
    """The `name` that everyone has in blind marking."""
    feedback: str = ""
    """Where a student's page goes in a zip that the platform imports."""


PLATFORMS = (
    Platform(
        "Moodle",
        # The id is a participant's or a group's. Those in no group share a folder without one.
        r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.*)",
        id_needs_name=True,
        anonymous=r"Participante?|Partecipante|Teilnehmer.?in|Deelnemer",
        feedback="{name}_{id}_assignsubmission_file/feedback.html",
    ),
    Platform(
        "Moodle SCORM",  # As `scorm` lays out the Interactions report.
        r"(?P<name>[^/]*) <(?P<id>[^/]*)>/(?P<attempt>SCORM attempt \d+)/(?P<file>.*)",
    ),
    Platform(
        "Sakai",
        r"(?P<name>[^/]+)\((?P<id>[^()/]+)\)/"
        r"(?:Submission attachment\(s\)/(?P<file>.*)|(?P<draft>.+))?",
        sign=r"[^/]+/Submission attachment\(s\)/",
        ignores=r"grades\.(?:csv|xlsx?)$",
    ),
    Platform(
        "Blackboard",
        r"(?P<id>[^/]+?)_[^\W\d_]+_(?P<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
        receipt=r"[^:\n]+: *(?P<name>[^\n]+?) *\((?P<id>[^()\n]+)\)\s*?$",
    ),
    Platform(
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<attempt>(?:(?! - )[^/])*\d{4}(?:(?! - )[^/])*)"
        r"(?:/| - )(?P<file>.*)",
        ignores=r"index\.html$",
        order=written_date,
        gradebook_has_id=False,
    ),
    Platform(
        "Teams",
        r"(?:Submitted files|(?P<draft>Working files))/(?P<name>[^/]+)/"
        r"(?:(?P<title>[^/]+)/(?:(?P<attempt>Version \d+)/)?)?(?P<file>.*)",
        sign=r"Submitted files/",
        ignores=r"(?:Working|Submitted) files/[^/]*$",
    ),
    Platform(
        "Schoology",
        r"(?P<name>[^/]+) - (?P<id>[^/]*)/"
        r"(?:(?P<attempt>Revision \d+)(?: - (?P<late>Late)|[^/]*)/)?(?P<file>.*)",
        sign=r"[^/]+ - [^/]*/Revision \d+",
    ),
    Platform(
        "Canvas",
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_"
        r"(?:(?P<attempt>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)",
        sign=r"[^/]*$",
        numbers_files=True,
        row="{name}_{id}",
        gradebook_has_id=False,
        anonymous="anon",
    ),
    Platform(
        "Canvas",
        # A quiz runs the name and the id together, so a digit of the one may pass for the other's.
        r"(?P<name>[^/]*?)(?P<id>\d+)_question_\d+_(?P<attempt>\d+)_(?P<file>.+)",
        sign=r"[^/]*$",
        numbers_files=True,
        row="{name}_{id}",
        id_needs_name=True,
    ),
    Platform(
        "Canvas",
        # A text entry or a link has no file number.
        r"(?!(?:LATE_)?anon_|[^/]*\d_question_\d)"
        r"(?P<name>(?:(?! - )[^/])*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
        r"(?:(?P<attempt>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)",
        sign=r"[^/]*$",
        numbers_files=True,
        row="{name}_{id}",
    ),
    # These name nobody in a way of their own: each folder, archive or `NAME - FILE` is a student.
    Platform("git", sign=r"[^/]+/\.git(?:/|$)"),
    Platform("Teams", sign=r"[^/]+/[^/]+/Version \d+/"),
    Platform("Google Classroom", sign=r"[^/]+$"),
)
MOODLE, SCORM = PLATFORMS[:2]
PLAIN = Platform("a folder or a zip for each student")
