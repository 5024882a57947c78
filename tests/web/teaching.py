"""A made-up Moodle class, and what a teacher does with it in the page."""

import io
import re
import zipfile
from pathlib import Path

from katabox.packs import BUILT_IN
from katabox.packs.assignment import AssignedKata, assignment_bytes, files_of
from katabox.packs.terms import Terms
from katabox.workspace import handin
from tests.classroom.downloads import as_bytes, under, zipped
from tests.classroom.generated_class import CLASS

MARKUP = "<img src=x onerror=document.title='hacked'>"
HEADINGS = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
HEADINGS += "Last modified (grade),Feedback comments"
ABSENT = "Nora Nobody"


def moodle_class(*starts):
    """Return the download of those in the generated class whose names start so, and a gradebook."""
    files, rows = {}, [HEADINGS, f"Participant 99,{ABSENT},No submission,,20.00,Yes,-,"]
    for number, (label, (content, _)) in enumerate(CLASS.items(), 1101):
        if label.startswith(starts or ""):
            name = label.removesuffix(".zip")
            own = {"work.zip": content} if label.endswith(".zip") else content | {"": ""}
            files |= under(f"{name}_{number}_assignsubmission_file/", own)
            if name != "09 no tests":  # One student is not in the gradebook.
                rows.append(f'Participant {number},"{name}",Submitted,,20.00,Yes,-,')
    return as_bytes(files), "\r\n".join(rows).encode()


def handed_in(name, files):
    return handin.zipped(handin.Handin(name, as_bytes(under("ticket/", files))))


def marked_up_assignment():
    files = files_of(BUILT_IN.find("ticket"))
    files["statement.md"] += f"\n{MARKUP}\n\n<script>document.title='hacked'</script>\n".encode()
    files["kata.toml"] = f'summary = "{MARKUP}"\npractises = ["{MARKUP}"]\n'.encode()
    return assignment_bytes([AssignedKata(Path("ticket"), files, Terms())], MARKUP)


def graded_by_the_command(kata, folder, files, gradebook, *options):
    """Return the files that it writes, and its notes and warnings without their labels."""
    (folder / "class.zip").write_bytes(zipped(files))
    (folder / "marks.csv").write_bytes(gradebook)
    out = folder / "out"
    options += "--gradebook", folder / "marks.csv", "--out", out, "--no-isolation"
    result = kata("grade", folder / "class.zip", *options)
    assert result.status == 0, result
    paths = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    written = {name: path.read_bytes() for name, path in paths.items() if name[0] != "."}
    told = re.findall(r"^(?:warning|note): (?!without isolation)(.*)", result.err, re.MULTILINE)
    return written, told


def as_in_the_page(told):
    """The only words of these classes' warnings that differ between the front ends."""
    told = told.replace("under gradebook_row in marks.csv", "under “Gradebook row”")
    return told.replace("name the katas to grade (--katas)", "choose the katas to grade")


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def press(page, name):
    """Work a button or a link from the keyboard."""
    control = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    control.press("Enter")


def choose(page, button, *paths):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(list(paths))


def saved(page, button):
    with getattr(page, "page", page).expect_download() as download:
        press(page, button)
    return download.value


def drop(page, target, *paths):
    """Drop files or folders as the desktop does: a script cannot make a folder's entries."""
    box = target.bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "data": data}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, **where})


def scores_shown(page):
    """Return each student's scores and total, once the grades are there."""
    page.get_by_role("table").wait_for(timeout=600_000)
    rows = page.locator("tbody tr:has(button)").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('button, td:not(.teacher-word)')]"
        ".map(cell => cell.textContent))"
    )
    return {name: scores for name, *scores in rows}
