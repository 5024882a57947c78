"""Downloads held in memory, and grading them with no disk."""

import io
import json
import tarfile
import zipfile
from functools import cache

from katabox.app.grade import Grading
from katabox.classroom.plan import plan_class
from katabox.classroom.reports import outputs
from katabox.classroom.results import results_of
from katabox.classroom.scores import Weights
from katabox.classroom.submissions.downloads import Download, download_in
from katabox.files.archives import held
from katabox.files.names import tidy_path
from tests.checking import TICKET, WRONG_TICKET, check, lesson, run

STARTER, FIRST_TEST = lesson("ticket").starter, lesson("ticket").first_test
RIGHT, WRONG = TICKET, WRONG_TICKET
# A case for each of the kata's own, so that these tests catch every mistake that it names.
ANSWERS = {
    case: eval(case, vars(lesson("ticket").module())) for case in lesson("ticket").written_cases
}
TESTS = "from ticket import ticket\n\ndef test_prizes():\n" + "".join(
    f"    assert {case} == {answer}\n" for case, answer in ANSWERS.items()
)
FIZZBUZZ = lesson("fizzbuzz").solution


def download_of(name, files):
    """Return a download that is held in memory. A path that ends with `/` is a folder."""
    return Download(name, [held(tidy_path(path), content) for path, content in files.items()])


def code_points(code):
    """Work out, without the checker, what failing code earns for the written cases."""
    names = {}
    exec(code, names)
    return 25 * sum(eval(case, names) == answer for case, answer in ANSWERS.items()) / len(ANSWERS)


WRONG_UNTESTED = int(code_points(WRONG) + 10.5)


def ticket(code=RIGHT, tests=TESTS, folder=""):
    return {f"{folder}ticket.py": code, f"{folder}test_ticket.py": tests}


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def as_bytes(files):
    return {name: c if isinstance(c, bytes) else c.encode() for name, c in files.items()}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in as_bytes(files).items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def write(folder, files):
    for name, content in as_bytes(files).items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return folder


def planned(files, *katas, **options):
    """`files` are a folder's by their paths, or an archive's bytes."""
    if isinstance(files, bytes):
        return plan_class(download_in("download.zip", io.BytesIO(files)), katas=katas, **options)
    return plan_class(download_of("download", as_bytes(files)), katas=katas, **options)


def works_of(plan):
    """Return what would be checked: each student's files for each kata, as text."""
    works = {student.name: {} for student in plan.students}
    for batch in plan.batches[1:]:
        for each, work in zip(batch, plan.works(batch), strict=True):
            texts = {name: content.decode("latin-1") for name, content in work.items()}
            works[each.student.name][each.lesson.id] = texts
    return works


def notes_of(plan, name):
    return " ".join(n.text for s in plan.students if s.name == name for n in s.notes)


def doubts_of(plan):
    notes = [*plan.notes, *(note for student in plan.students for note in student.notes)]
    return " ".join(note.text for note in notes if note.is_doubt)


@cache
def report_on(kata_id, work):
    """Many students hand in the same few works, and each is checked once."""
    return check(lesson(kata_id), dict(work))


def outcomes_of(plan):
    return {
        each.key: report_on(each.lesson.id, tuple(sorted(work.items())))
        for batch in plan.batches
        for each, work in zip(batch, plan.works(batch), strict=True)
    }


def graded(plan, export=None, marks=(), **options):
    return results_of(plan, outcomes_of(plan), Weights(), export, marks, **options)


def graded_in_full(plan, export=None):
    """As the front ends do it, by the assignment's own katas and terms."""
    grading = Grading(plan)
    for batch in grading.batches():
        for asking in batch:
            run(asking)
    return grading.results(Weights(), export)


def hand_in(*names, files=None, assignment=None):
    work = as_bytes(under("ticket/", files or ticket()))
    work |= {"week.katabox": assignment} if assignment else {}
    manifest = {"format": 1, "name": " & ".join(names), "names": names}
    return zipped(work | {"katabox-handin.json": json.dumps(manifest)})


def totals(plan):
    return {row.student.name: row.total for row in graded(plan).rows}


def handed_back(plan, export=None, marks=()):
    return dict(outputs(graded(plan, export, marks)))
