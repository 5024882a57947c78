"""`kata make`: turning exercises that a teacher has into katas."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from katabox.app import make
from katabox.authoring.sources import ExerciseFolder, is_wanted
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, styled, wrapped
from katabox.errors import InputError
from katabox.files.names import is_clutter
from katabox.files.text import read_text
from katabox.files.writing import draft_for, write_whole
from katabox.messages import say
from katabox.packs import PACK_FORMAT, Pack, open_pack
from katabox.packs.lesson import lesson_of
from katabox.packs.pack import IGNORABLE
from katabox.plural import counted
from katabox.runners.native.runner import Runner

LARGEST_FILE = 10_000_000
LONGEST_ANSWER = 70
SOME_REFUSED = 1
MORE_COULD_COUNT = say("Only your examples count. With `--inputs proposed`, more inputs would.")
NO_MORE_INPUTS = say("Only your examples count: no further input could safely be proposed.")
Answer = TypeVar("Answer")


@click.command("make", epilog="Example: kata make fare.py test_fare.py --pack my-pack")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=UserPath(exists=True))
@click.option(
    "--pack",
    required=True,
    metavar="DIR",
    type=UserPath(file_okay=False),
    help="Where the kata goes. It is made if it is not there.",
)
@click.option("--id", "kata_id", metavar="ID", help="The kata's name, if not the solution's.")
@click.option(
    "--example",
    "examples",
    multiple=True,
    metavar="CALL",
    help="A call, or for a program the typed lines: '3\\n4'.",
)
@click.option(
    "--inputs",
    type=click.Choice(["examples", "proposed"]),
    help="Which inputs count. At a terminal it asks.",
)
@click.option(
    "--assume",
    "assumptions",
    multiple=True,
    metavar="EXPR",
    help="Narrow the inputs: 'seq == sorted(seq)'.",
)
@click.option(
    "--learn-from",
    metavar="FOLDER",
    type=UserPath(exists=True),
    help="Students' solutions, to find mistakes in.",
)
@click.option("--program", is_flag=True, help="It is a script that uses input() and print().")
@click.option(
    "--ignore",
    multiple=True,
    type=click.Choice(IGNORABLE),
    help="In printed text. With words, only numbers count.",
)
@click.option("--no-isolation", is_flag=True, help="Run student code with your own rights.")
def make_command(sources: Sequence[Path], pack: Path, **given: Any) -> int:
    """Make a kata of an exercise that you already have.

    SOURCE is a solution, with any tests, Markdown statement and data files; or a folder of those;
    or a folder of such folders; or a file of katas that the page saved.
    """
    check_pack(pack)
    if len(sources) == 1 and sources[0].suffix == ".katabox":
        return unpack(sources[0], pack)
    folders = exercises_among(sources, given["learn_from"])
    if len(folders) > 1 and (given["kata_id"] or given["examples"] or given["assumptions"]):
        names = ", ".join(folder.label for folder in folders[:5])
        raise InputError(
            f"--id, --example and --assume are for one exercise, but there are several: {names}"
        )
    options = make.Options(
        given["examples"], given["assumptions"], given["program"], given["ignore"]
    )
    private = [path.resolve() for path in (*sources, pack)]
    maker = Maker(
        pack,
        options,
        given["inputs"],
        given["learn_from"],
        private,
        given["no_isolation"],
        made=set(),
    )
    status = 0
    if len(folders) == 1:
        print_made(maker.kata_of(folders[0], given["kata_id"]), pack)
    else:
        status = make_each(maker, folders)
    if maker.made:
        print(f'Next: kata pack show {min(maker.made)} --pack "{pack}"')
    return status


def check_pack(pack: Path) -> None:
    if (pack / "pack.toml").exists():
        if Pack(pack).unordered_katas():
            open_pack(pack)
    elif pack.exists() and not all(is_clutter(path.name) for path in pack.iterdir()):
        raise InputError(f"{pack} is not a pack, and is not empty: choose a new folder")


def exercises_among(sources: Sequence[Path], students: Path | None) -> list[ExerciseFolder]:
    """Loose files belong together, and with a folder if there is just one."""
    folders = [path.resolve() for path in sources if path.is_dir()]
    paths = [path.resolve() for path in sources if not path.is_dir()]
    names = [path.name for path in paths]
    loose = {
        f"{path.parent.name}/" * (names.count(path.name) > 1) + path.name: path.read_bytes()
        for path in paths
    }
    groups = [(dict(files_in(folder, students)), folder.name) for folder in folders]
    if len(groups) == 1:
        groups[0][0].update(loose)
    elif loose:
        groups.append((loose, paths[0].parent.name))
    return [each for files, name in groups for each in make.exercises_in(files, name)]


def files_in(folder: Path, students: Path | None) -> Iterator[tuple[str, bytes]]:
    """A pack, a virtual environment and the class's own work are no part of an exercise."""
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        is_aside = {"pyvenv.cfg", "pack.toml"} & {*names} or (
            students and here == students.resolve()
        )
        if is_aside and here != folder:
            folders.clear()
            continue
        folders[:] = [name for name in folders if is_wanted(f"{name}/x")]
        for path in (here / name for name in names if is_wanted(name)):
            if path.is_file() and path.stat().st_size <= LARGEST_FILE:
                yield path.relative_to(folder).as_posix(), path.read_bytes()


@dataclass
class Maker:
    pack: Path
    options: make.Options
    inputs: str | None
    students: Path | None
    private: Sequence[Path]
    is_not_isolated: bool
    made: set[str]

    def kata_of(self, folder: ExerciseFolder, kata_id: str | None = None) -> make.Made:
        from katabox.runners.native.local import local_source

        with Runner(local_source(for_many=True)) as runner:
            try:
                proposal = runner.run(make.propose(folder, self.options, kata_id))
            except make.NoExamplesError as error:
                if not (is_at_a_terminal() and (examples := asked_examples(folder, error))):
                    raise
                options = self.options._replace(examples=examples)
                proposal = runner.run(make.propose(folder, options, kata_id))
            kata_id = proposal.sources.id
            if kata_id in self.made:
                raise InputError(
                    f"another exercise has the id {kata_id}: make this one alone, with --id"
                )
            accepted = self.accepted(proposal)
            there, order = self.files_there(kata_id), self.order_of(kata_id)
            learnt = self.learnt(proposal, accepted, self.students) if self.students else []
            drafted = runner.run(make.draft(proposal, accepted, learnt))
            made = runner.run(make.finish(drafted, there=there, order=order))
        write_kata(self.pack, made.kata)
        self.made.add(kata_id)
        return made

    def accepted(self, proposal: make.Proposal) -> list[str]:
        may_ask = self.inputs is None and is_at_a_terminal()
        if not may_ask and self.inputs != "proposed":
            if proposal.inputs and self.inputs is None:
                proposal.notes.append(MORE_COULD_COUNT)
            return []
        if self.inputs == "proposed" and not proposal.inputs:
            proposal.notes.append(NO_MORE_INPUTS)
        accepted, verb = [], "could" if may_ask else "will"
        for inputs in proposal.inputs:
            subject = proposal.sources.id if proposal.is_program else inputs.name
            print(f"Besides your examples, these inputs {verb} count for {subject}:")
            for sentence in inputs.sentences:
                print(wrapped(harmless(sentence.replace("`", "")), "  - ", "    "))
            print("The oddest of them, with your solution's answers:")
            for case in inputs.oddest:
                answer = str(inputs.answers[case].last)
                answer = (
                    answer if len(answer) <= LONGEST_ANSWER else f"{answer[:LONGEST_ANSWER]}..."
                )
                print(wrapped(harmless(f"{case} gives {answer}"), "  ", "      "))
            if not may_ask or answer_to(click.confirm, "Should they count?"):
                accepted.append(inputs.name)
        return accepted

    def learnt(
        self, proposal: make.Proposal, accepted: list[str], students: Path
    ) -> list[frozenset[str]]:
        from katabox.classroom.folders import opened_download
        from katabox.runners.native.local import Pool

        from .grade import isolation

        with opened_download(students, is_one_student=False) as download:
            attempts = make.attempts_in(download, make.outline_for(proposal))
        launcher = isolation(
            [*self.private, students.resolve()], None, is_waived=self.is_not_isolated
        )
        with Pool(launcher) as pool, pool.runner() as runner:
            learnt = runner.run(make.learn_from(proposal, accepted, attempts))
        print(f"Learnt from {counted(len(attempts), 'solution')}. Partly wrong: {len(learnt)}.")
        return learnt

    def files_there(self, kata_id: str) -> dict[str, bytes]:
        folder = self.pack / kata_id
        paths = (
            path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
        )
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    def order_of(self, kata_id: str) -> int:
        """A new kata comes after those that are there."""
        orders = {
            kata.id: kata.order
            for kata in Pack(self.pack).unordered_katas()
            if kata.has("kata.toml")
        }
        return orders.get(kata_id, max(orders.values(), default=0) + 10)


def is_at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def answer_to(ask: Callable[..., Answer], question: str, **settings: object) -> Answer:
    try:
        return ask(question, **settings)
    except click.Abort:  # Ctrl-C, or the end of the input.
        raise KeyboardInterrupt from None


def asked_examples(folder: ExerciseFolder, error: make.NoExamplesError) -> list[str]:
    kind = "the lines that a user would type, such as 3\\n4" if error.is_program else "a call"
    print(wrapped(harmless(f"{folder.label} has no examples. For each, give {kind}.")))
    asking = partial(
        answer_to, click.prompt, "Example, or Enter to finish", default="", show_default=False
    )
    return list(iter(asking, ""))


def make_each(maker: Maker, folders: Sequence[ExerciseFolder]) -> int:
    for number, folder in enumerate(folders, start=1):
        place, label = f"[{number}/{len(folders)}]", harmless(folder.label)
        try:
            made = maker.kata_of(folder)
        except InputError as error:
            print(
                f"{place} {label}: {styled('refused', 'red')}: {harmless(str(error))}",
                flush=True,
            )
        else:
            print(
                f"{place} {made.kata.id}: {styled('made', 'green')}, with {counts_of(made.kata)}",
                flush=True,
            )
            for each in (each for each in made.notes if each is not MORE_COULD_COUNT):
                print(wrapped(harmless(each), "    ", "    "))
    refused = len(folders) - len(maker.made)
    print(harmless(f"Made {counted(len(maker.made), 'kata')} in {maker.pack}. Refused: {refused}."))
    return SOME_REFUSED if refused else 0


def counts_of(kata: make.MadeKata) -> str:
    lesson = lesson_of(kata)
    return (
        f"{counted(len(lesson.all_cases()), 'case')} and {counted(len(lesson.mistakes), 'mistake')}"
    )


def print_made(made: make.Made, pack: Path) -> None:
    print(harmless(f"Made {pack / made.kata.id}, with {counts_of(made.kata)} for tests to catch:"))
    for name in lesson_of(made.kata).mistakes:
        print(wrapped(harmless(name), "  - ", "    "))
    for each in made.notes:
        print(wrapped(harmless(each)))


def write_kata(pack: Path, kata: make.MadeKata) -> None:
    """The folder is written beside its place, so that a kill or a full disk leaves the old one."""
    manifest, folder = pack / "pack.toml", pack / kata.id
    new = draft_for(pack / ".new") / kata.id
    old = new.with_name(".old")
    try:
        for path, content in kata.files.items():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            (new / path).write_bytes(content)
        settings = read_text(manifest) if manifest.exists() else "format = 1\n"
        if (
            newer := re.sub(r"(?m)^format *= *1\b", f"format = {PACK_FORMAT}", settings)
        ) != settings:
            write_whole(manifest, newer.encode())
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    except BaseException:
        if old.exists() and not folder.exists():
            old.rename(folder)
        raise
    finally:
        shutil.rmtree(new.parent, ignore_errors=True)


def unpack(file: Path, pack: Path) -> int:
    katas = make.open_katas(file.read_bytes(), str(file))
    if taken := [kata.id for kata in katas if (pack / kata.id).exists()]:
        raise InputError(f"{pack} already has {', '.join(taken)}: choose another folder")
    for kata in katas:
        write_kata(pack, kata)
    print(harmless(f"Put {counted(len(katas), 'kata')} in {pack}."))
    return 0
