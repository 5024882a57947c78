"""`kata handin`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from katabox.app.practise import open_practice
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, wrapped
from katabox.errors import InputError
from katabox.packs import BUILT_IN, Pack
from katabox.tutorial import TUTORIAL
from katabox.workspace.editors import is_check_file
from katabox.workspace.export import Receipts, save_handin
from katabox.workspace.git import GitError, git
from katabox.workspace.handin import MOST_HANDIN_BYTES, file_name, words_in
from katabox.workspace.layout import ATTEMPTS
from katabox.workspace.workspace import Workspace

MOST_NAMED = 5


@click.command("handin", epilog='Example: kata handin --name "Ada Lovelace"')
@click.option(
    "--name",
    "names",
    multiple=True,
    help="Your name, as your teacher knows it. It is remembered. A pair gives it twice.",
)
@click.option("--assignment", metavar="TITLE", help="Which one, if the workspace has several.")
@click.option("--out", metavar="FILE", type=UserPath(), help="Where to save the zip.")
def handin_command(names: tuple[str, ...], assignment: str | None, out: Path | None) -> None:
    """Save your work as one zip, for a teacher or another computer."""
    practice = open_practice()
    workspace = practice.workspace
    pack = chosen_pack(workspace, assignment)
    practice.require_work(pack)  # Before a name is asked for.
    handin, too_large = practice.hand_in(*names or learners_names(workspace, pack), pack=pack)
    out = out or workspace.root
    out = out / file_name(handin.name, handin.title) if out.is_dir() else out
    save_handin(workspace, handin, out)
    title = f" on {pack.title}" if pack.is_assignment or workspace.packs[1:] else ""
    print(wrapped(f"Saved the work of {handin.name}{title} in:"))
    print(harmless(f"  {out.resolve()}"))
    rows = {workspace.name(kata): standing for kata, standing in practice.status(pack).items()}
    show_names("Passed", [k for k, row in rows.items() if row.state == "passed"])
    show_names("Not passed yet", [k for k, row in rows.items() if row.state == "started"])
    redone = [k for k, row in rows.items() if row.attempt > 1 and row.state != "passed"]
    show_names("Only the latest attempt is graded, not those set aside", redone)
    if pack.is_assignment:
        show_names("Not started", [k for k, row in rows.items() if row.state == "not started"])
    else:
        chosen = [f"{k} ({row.task})" for k, row in rows.items() if row.task != "write"]
        show_names("Graded as the task that your teacher set, whichever you chose", chosen)
    others = [each.title for each in workspace.packs if each is not pack]
    show_names("Not in this zip (choose one with --assignment)", others)
    show_names(f"Left out, to stay under {MOST_HANDIN_BYTES // 1_000_000} MB", too_large)
    show_names("Left out, as not in a kata's folder", loose_files(workspace))
    print(wrapped("Hand that file in, or go on elsewhere with `kata init DIR --from FILE`."))


def chosen_pack(workspace: Workspace, typed: str | None) -> Pack:
    """With none named, it is that of the kata whose folder this is, or that was last worked on."""
    if typed is None:
        katas = [kata for kata in workspace.started() if kata is not TUTORIAL]
        here = workspace.kata_at(Path.cwd())
        kata = here if here in katas else max(katas, key=workspace.last_touched, default=None)
        return workspace.pack_of(kata) if kata else workspace.pack
    packs, wanted = workspace.packs, plain(typed)
    by_file = [pack for pack in packs if wanted == plain(pack.folder.name)]
    found = by_file or [p for p in packs if wanted in (plain(p.title), plain(p.folder.stem))]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{pack.title} ({pack.folder.name})" for pack in workspace.packs)
    raise InputError(f"{typed!r} does not name one assignment here: choose from {choices}")


def plain(name: str) -> str:
    return "".join(words_in(name.casefold()))


def loose_files(workspace: Workspace) -> list[str]:
    root, folders = workspace.root, set(map(workspace.folder, workspace.katas))
    paths = [*root.glob("*.py"), *root.glob("*/*.py")]
    loose = (path for path in paths if path.parent not in {*folders, root / ATTEMPTS})
    names = (
        p.relative_to(root).as_posix()
        for p in loose
        if not (p.is_file() and is_check_file(p.read_bytes()))
    )
    return sorted(name for name in names if "/." not in f"/{name}")


def learners_names(workspace: Workspace, pack: Pack) -> list[str]:
    if remembered := Receipts(workspace.root).last_names(None if pack is BUILT_IN else pack.title):
        return remembered
    guess = ""
    with suppress(GitError):
        guess = git(workspace.root, "config", "user.name").strip()
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(EOFError):
            offer = f" [{harmless(guess)}]" if guess else ""
            guess = input(f"Your name, as your teacher knows it{offer}: ").strip() or guess
    if not guess:
        raise InputError('whose work is this? Run `kata handin --name "Your Name"`')
    return [guess]


def show_names(label: str, names: list[str]) -> None:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    if names:
        print(wrapped(f"{label}: {', '.join(names[:MOST_NAMED])}{more}.", rest="  "))
