"""`kata assign`: chosen katas in one file, to hand out."""

from pathlib import Path

import click

from katabox.console.terminal import harmless
from katabox.errors import InputError
from katabox.packs import BUILT_IN, Kata, Pack, find_kata, open_pack

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("assign", epilog="Example: kata assign --katas ticket,bowling --out week1.katabox")
@click.option("--katas", metavar="ID,ID", help="In this order. With --pack, all of its by default.")
@click.option(
    "--pack", type=click.Path(path_type=Path), help="Also take katas from this folder or file."
)
@click.option("--title", help="What students see it called (the file's name).")
@click.option("--with-solutions", is_flag=True, help="Let `kata solution` show the references.")
@click.option("--out", type=FILE, help="Write the assignment here, such as week1.katabox.")
def assign_command(
    katas: str | None, pack: Path | None, title: str | None, with_solutions: bool, out: Path | None
) -> None:
    """Put katas in one file for a class, with their solutions sealed."""
    from katabox.packs.assignment import assignment_bytes

    if not out:
        raise click.UsageError("say where the assignment goes, with --out week1.katabox")
    source = open_pack(pack)
    if with_solutions and not source.shows_solutions:
        raise InputError(f"the solutions in {pack} are sealed: make it again from the pack itself")
    chosen = chosen_katas(katas, source)
    title = (title or "").strip() or (source.title if source.is_assignment else out.stem)
    assignment = assignment_bytes(chosen, title, with_solutions=with_solutions)
    for kata in chosen:
        check_usable(kata)
    check_replaceable(out)
    write_whole(out, assignment)
    print(harmless(f"{title}: {', '.join(kata.id for kata in chosen)}."))
    print("Students may see the solutions." if with_solutions else "The solutions are sealed.")
    print(harmless(f"Wrote {out}. Hand it out."))
    print(harmless(f"  Students start with: kata init my-katas --pack {for_a_shell(out.name)}"))
    print(harmless(f"  You grade with: kata grade DOWNLOAD --pack {for_a_shell(out)} --out grades"))


def chosen_katas(names: str | None, pack: Pack) -> list[Kata]:
    if names is None and pack is not BUILT_IN:
        return pack.katas
    named = (names or "").replace(",", " ").split()
    if not named:
        raise click.UsageError("choose the katas, with --katas ID,ID; `kata list` shows them")
    found = (find_kata(name, [pack, BUILT_IN]) for name in named)
    return list({kata.id: kata for kata in found}.values())


def check_usable(kata: Kata) -> None:
    """Find now what would otherwise stop every student's first check."""
    from katabox.packs.lesson import lesson_of

    _ = kata.summary  # Reading it checks all of kata.toml.
    lesson = lesson_of(kata)
    for mistake in (None, *lesson.mistakes):
        try:
            compile(lesson.source(mistake), "solution.py", "exec", dont_inherit=True)
        except (SyntaxError, InputError) as error:
            raise InputError(
                f"the kata {kata.id} cannot be handed out: {error}. Run `kata pack check`"
            ) from None


def check_replaceable(out: Path) -> None:
    from katabox.packs.sealing import HEADING

    if out.is_file():
        with out.open(encoding="utf-8-sig", errors="replace") as file:
            start = file.read(100)
        if start and not HEADING.match(start):
            raise InputError(f"{out} exists and is not an assignment: choose another name")


def write_whole(path: Path, content: bytes) -> None:
    """Write the file, or leave what was there."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def for_a_shell(path: str | Path) -> str:
    is_plain = all(letter.isalnum() or letter in "._-/\\:" for letter in str(path))
    return str(path) if is_plain else f'"{path}"'
