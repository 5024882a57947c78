"""`kata assign`: chosen katas in one file, to hand out."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import NamedTuple

import click

from katabox.app.assign import chosen_katas, chosen_terms, make_assignment
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, note
from katabox.errors import InputError
from katabox.files.text import decode
from katabox.files.writing import write_whole
from katabox.packs import Kata, open_pack
from katabox.packs.terms import HINT_SETTINGS
from katabox.plural import counted

FILE = UserPath(dir_okay=False)
PAGE_ENDINGS = (".html", ".htm")


@click.command("assign", epilog="Example: kata assign --katas ticket,bowling --out week1.katabox")
@click.option(
    "--katas",
    metavar="ID,ID",
    help="In this order; by default, the whole of --pack. ID:test or ID:fix sets another task.",
)
@click.option("--pack", type=UserPath(), help="Also take katas from this pack or assignment.")
@click.option("--title", help="What students see it called; by default, the file's name.")
@click.option("--catch", type=int, metavar="PERCENT", help="The share of mistakes to catch (100).")
@click.option("--hints", type=click.Choice(HINT_SETTINGS), help="With words, none gives an input.")
@click.option("--with-solutions", is_flag=True, help="Let `kata solution` show the references.")
@click.option("--out", type=FILE, help="Write week1.katabox, or for a browser week1.html.")
@click.option("--scorm", type=FILE, help="Write a package for a learning platform: week1.zip.")
@click.option("--gradescope", type=FILE, help="Write an autograder here, such as autograder.zip.")
@click.option("--points", type=float, metavar="N", help="The autograder's total (100).")
def assign_command(
    katas: str | None,
    pack: Path | None,
    title: str | None,
    catch: int | None,
    hints: str | None,
    with_solutions: bool,
    out: Path | None,
    scorm: Path | None,
    gradescope: Path | None,
    points: float | None,
) -> None:
    """Put katas in one file for a class, with their solutions sealed."""
    if not (paths := [path for path in (out, scorm, gradescope) if path]):
        raise click.UsageError("say where the assignment goes, with --out week1.katabox")
    if len({path.resolve() for path in paths}) < len(paths):
        raise click.UsageError("--out, --scorm and --gradescope need different files")
    check_autograder_options(gradescope, points)
    source = open_pack(pack)
    names = None if katas is None else katas.replace(",", " ").split()
    chosen, terms = chosen_katas(source, names), chosen_terms(source, names, catch, hints)
    title = (title or "").strip() or (source.title if source.is_assignment else paths[0].stem)
    assignment = make_assignment(
        chosen, title, with_solutions=with_solutions, sources=[source], terms=terms
    )
    outputs = []
    if out:
        outputs.append((page if out.suffix.lower() in PAGE_ENDINGS else handout)(assignment, out))
    outputs += [scorm_package(assignment, scorm)] if scorm else []
    outputs += [autograder(assignment, gradescope, points)] if gradescope else []
    for output in outputs:
        write_out(output.path, output.content)
    if pack and not source.is_assignment:
        warn_of_faults([kata for kata in chosen if source.with_id(kata.id)], pack)
    tasks = (kata if t.task == "write" else f"{kata} ({t.task})" for kata, t in terms.items())
    print(harmless(f"{title}: {', '.join(tasks)}."))
    for share in sorted({each.catch for each in terms.values()} - {100}):
        print(f"Tests pass when they catch {share}% of the mistakes.")
    for setting in sorted({each.hints for each in terms.values()} - {"all"}):
        print("There are no hints." if setting == "none" else "No hint gives an input.")
    print("Students may see the solutions." if with_solutions else "The solutions are sealed.")
    for output in outputs:
        print(harmless(f"Wrote {output.path}. {output.advice}"))


def check_autograder_options(zip_: Path | None, points: float | None) -> None:
    if points is not None and not zip_:
        raise click.UsageError("--points is for --gradescope; `kata grade` has its own --points")
    if points is not None:
        from katabox.classroom.scores import check_points

        check_points(points)


class AssignedFile(NamedTuple):
    path: Path
    content: bytes
    advice: str


def handout(assignment: bytes, path: Path) -> AssignedFile:
    from katabox.packs.assignment import HEADING

    def is_an_assignment(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(HEADING.match(decode(file.read(400)).text))

    check_replaceable(path, "an assignment", is_an_assignment)
    return AssignedFile(
        path,
        assignment,
        "Hand it out.\n"
        f"  Students start with: kata init my-katas --pack {for_a_shell(path.name)}\n"
        f"  You grade with: kata grade DOWNLOAD --pack {for_a_shell(path)} --out grades",
    )


def page(assignment: bytes, path: Path) -> AssignedFile:
    from katabox.web import page_with_assignment
    from katabox.web.page import is_ours

    check_replaceable(path, "a katabox page", is_ours)
    return AssignedFile(
        path,
        page_with_assignment(assignment),
        "Hand it out: students open it in a browser.\n"
        "  For `kata grade --pack`, run this again with "
        f"--out {for_a_shell(path.with_suffix('.katabox'))}",
    )


def scorm_package(assignment: bytes, path: Path) -> AssignedFile:
    from katabox.web import page_with_assignment
    from katabox.web.scorm import is_package, package

    check_replaceable(path, "a katabox SCORM package", is_package)
    content = package(page_with_assignment(assignment), assignment)
    return AssignedFile(
        path,
        content,
        "Add it to your course as a SCORM package.\n"
        f"  The platform must allow uploads of {ceil(len(content) / 1e6)} MB.\n"
        "  Students' browsers report the scores. `kata grade` checks them afresh, from Moodle's\n"
        "  Interactions report and the .katabox file that --out writes.",
    )


def autograder(assignment: bytes, path: Path, points: float | None) -> AssignedFile:
    from katabox.classroom.gradescope import autograder_zip, is_autograder

    check_replaceable(path, "a katabox autograder", is_autograder)
    advice = "In Gradescope, upload it under Configure Autograder.\n"
    advice += f"  Set the assignment's autograder points to {points or 100:.10g}."
    return AssignedFile(path, autograder_zip(assignment, points), advice)


def warn_of_faults(katas: list[Kata], pack: Path) -> None:
    """Only warn, since a kata with a slip in its statement can still be practised and graded."""
    from katabox.authoring.pack_check import kata_faults

    for kata in katas:
        if faults := kata_faults(kata):
            note(
                f"warning: {kata.id} has {counted(len(faults), 'fault')}. Before you hand it out, "
                f"run: kata pack check {for_a_shell(pack)}"
            )


def check_replaceable(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """A slip of the Tab key must not replace a teacher's kata, or the class's download."""
    if path.is_file() and path.stat().st_size and not is_of_kind(path):
        raise InputError(f"{path} exists and is not {kind}: choose another name")


def write_out(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def for_a_shell(path: str | Path) -> str:
    is_plain = all(letter.isalnum() or letter in "._-/\\:" for letter in str(path))
    return str(path) if is_plain else f'"{path}"'
