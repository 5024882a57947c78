"""Making a workspace on a disk, and adding an assignment or a hand-in's work to one."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from katabox.errors import InputError
from katabox.packs import Kata, Pack
from katabox.packs.assignment import assigned_terms
from katabox.packs.tasks import task_in
from katabox.workspace import create
from katabox.workspace.export import Receipts, read_handin
from katabox.workspace.git import is_in_repository
from katabox.workspace.handin import Handin, is_same_person
from katabox.workspace.merge import Merged
from katabox.workspace.settings import Settings
from katabox.workspace.workspace import Workspace

from .practise import Practice


class Addition(NamedTuple):
    workspace: Workspace
    pack: Pack
    before: Pack | None  # The version of it that was here.

    @property
    def with_another_task(self) -> list[Kata]:
        """The katas that were started as a task which the assignment no longer sets."""
        here = self.workspace
        started = filter(here.is_assigned, filter(here.is_started, self.pack.katas))
        return [k for k in started if task_in(k.id, here.labelled(k)) != assigned_terms(k).task]


def create_workspace(folder: Path, pack: Pack, catch: int | None = None) -> Workspace:
    """Inside somebody's repository, a workspace starts with its commits off."""
    refuse_a_bar([pack], catch)
    commits = not is_in_repository(folder.resolve())
    return create.new_workspace(folder, pack, commits=commits, catch=catch or 100)


def restore_workspace(folder: Path, file: Path, catch: int | None = None) -> tuple[Workspace, str]:
    """Make a workspace from a hand-in, and return it with the learner's name."""
    handin, content = read_handin(file)
    refuse_a_bar([handin.pack()], catch)
    commits = not is_in_repository(folder.resolve())
    workspace = create.restored_workspace(folder, handin, commits=commits, catch=catch or 100)
    with suppress(OSError):
        Receipts(workspace.root).add(handin, content)
    return workspace, handin.name


def refuse_a_bar(packs: list[Pack], catch: int | None) -> None:
    if catch is not None and all(pack.is_assignment for pack in packs):
        raise InputError("the teacher sets an assignment's bar, so --catch cannot change it")


def set_bar(workspace: Workspace, catch: int) -> Workspace:
    refuse_a_bar(workspace.packs, catch)
    settings = Settings(workspace.shelves, workspace.commits, catch)
    return create.write_settings(workspace.root, settings)


def add_pack(workspace: Workspace, pack: Pack) -> Addition:
    """Add a pack. An assignment that is here already is brought up to date, and keeps its work."""
    place = create.place_of(workspace, pack)
    changed = create.with_pack(workspace, pack)
    if place is None:
        return Addition(changed, changed.packs[-1], None)
    return Addition(changed, changed.packs[place], workspace.packs[place])


def merge_file(
    workspace: Workspace, file: Path, *, is_mine: bool
) -> tuple[Addition, Handin, list[Merged]]:
    """Merge a hand-in into its own assignment, which is added if it is not here."""
    handin, content = read_handin(file)
    pack, receipts = handin.pack(), Receipts(workspace.root)
    if (known := receipts.owners()) and not (is_mine or is_same_person(known, handin.names)):
        raise InputError(
            f"{file} is the work of {handin.name}, and this workspace has that of {known[-1]}: "
            "choose a new folder, or add --mine if it is yours or your partner's"
        )
    place = create.place_of(workspace, pack)
    here = None if place is None else workspace.packs[place]
    if here is None or only_adds(pack, here, handin):
        addition = add_pack(workspace, pack)
    else:
        addition = Addition(workspace, here, here)
    merged = Practice(addition.workspace).merge(handin, addition.pack)
    # A partner's file must not change the name that the next hand-in is given.
    receipts.add(replace(handin, name="", group=()) if known else handin, content)
    return addition, handin, merged


def only_adds(pack: Pack, here: Pack, handin: Handin) -> bool:
    """A hand-in may hold an old version of the assignment, so it never takes or eases a kata."""
    theirs, ours = ({k.id: assigned_terms(k) for k in each.katas} for each in (pack, here))
    return ours.items() < theirs.items() and bool((theirs.keys() - ours.keys()) & {*handin.katas})
