"""`kata ladder`: play, solve and count."""

import sys
from collections.abc import Callable, Sequence
from itertools import chain, islice, pairwise
from random import Random
from typing import Any

import click

from katabox.app.ladder import new_match, why_unwinnable
from katabox.console.arguments import KataCallingGroup, file_or_pipe, json_option, quoted
from katabox.console.terminal import harmless, note, print_json, print_json_list, styled
from katabox.files.text import STANDARD_INPUT, stream_lines
from katabox.katas.word_ladder.library import capitals
from katabox.ladder.console import SoloMatch, arrows, count_moves
from katabox.ladder.dictionary import Dictionary, graph_joining, graph_of_length, load_dictionary
from katabox.ladder.opponents import LEVELS
from katabox.ladder.puzzles import deal_puzzle
from katabox.ladder.search import shortest_ladders
from katabox.ladder.word_files import LONGEST_WORD

LENGTH = click.IntRange(1, LONGEST_WORD)

dictionary_option = click.option(
    "--dictionary",
    "path",
    type=click.Path(readable=False),
    callback=file_or_pipe,
    help="A word list or Gutenberg's Webster, instead of the bundled words.",
)


@click.group("ladder", cls=KataCallingGroup, epilog="Example: kata ladder play CAT DOG")
def ladder_command() -> None:
    """Play and solve word ladders."""


@ladder_command.command("play", epilog="Example: kata ladder play CAT DOG --computer normal")
@click.argument("words", nargs=-1, metavar="[START END]")
@dictionary_option
@click.option("--names", nargs=2, metavar="A B", help="The players' names, first mover first.")
@click.option("--computer", "level", type=click.Choice(LEVELS), help="Play against the computer.")
@click.option("--computer-first", is_flag=True, help="Let the computer make the first move.")
@click.option("--solo", is_flag=True, help="Reach the end word alone, in few moves.")
@click.option("--max-moves", type=click.IntRange(min=1), help="Call a tie after this many moves.")
@click.option("--length", type=LENGTH, help="Letters in a dealt puzzle's words (4).")
@click.option("--steps", type=click.IntRange(min=1), help="Its shortest ladder's moves (4).")
@click.option("--seed", type=int, help="Repeat a deal and the computer's choices.")
def play_command(words: tuple[str, ...], path: str | None, **options: Any) -> int:
    """Take turns to change a letter; whoever makes END wins.

    With no words, a puzzle is dealt. In a game, type /hint, /undo, /resign or /help.
    """
    check_play_options(words, options)
    if path == STANDARD_INPUT:
        raise click.UsageError("the moves come from standard input, so the dictionary cannot")
    dictionary, random = open_dictionary(path), Random(options["seed"])
    level = options["level"] or ("normal" if options["computer_first"] else None)
    match = new_match(
        words or deal_puzzle(dictionary, options["length"], options["steps"], random),
        move_reader(),
        show,
        dictionary=dictionary,
        names=options["names"] or ("", ""),
        level=level,
        computer_first=options["computer_first"],
        is_solo=options["solo"],
        max_moves=options["max_moves"],
        random=random,
    )
    if (shortest := match.shortest()) is None:
        note(f"warning: {why_unwinnable(match)}")
    elif not words or level or options["solo"]:
        start, end = match.start, match.end
        show(f"From {start} to {end}: the shortest ladder takes {count_moves(shortest)}.")
        show(f"{match.GOAL.format(end=end)} Type /help for help.")
    try:
        return 1 if match.play() == SoloMatch.UNSOLVED and options["solo"] else 0
    except EOFError:
        print(flush=True)
        note("The input ended, so the game is abandoned.")
        return 1


def open_dictionary(path: str | None) -> Dictionary:
    """Load it, and say what a word list lost, since a missing word can mean "no ladder"."""
    dictionary = load_dictionary(path)
    if left_out := dictionary.left_out:
        count = "1 entry" if len(left_out) == 1 else f"{len(left_out):,} entries"
        examples = ", ".join(map(quoted, left_out[:3])) + ", ..." * (len(left_out) > 3)
        note(f"note: left out {count} of the word list, as a word has only letters: {examples}")
    return dictionary


def check_play_options(words: Sequence[str], options: dict[str, Any]) -> None:
    if len(words) not in (0, 2):
        raise click.UsageError("give a start word and an end word, or neither")
    if words and (options["length"] or options["steps"]):
        raise click.UsageError("--length and --steps are for a dealt puzzle: leave out the words")
    if any(not name.strip() or name.startswith("--") for name in options["names"] or ()):
        raise click.UsageError("--names needs two names")
    if options["solo"] and (options["level"] or options["computer_first"] or options["names"]):
        raise click.UsageError("--solo has one player, so it takes no computer and no names")


def move_reader() -> Callable[[str], str]:
    if sys.stdin.isatty():
        return input
    lines = stream_lines(STANDARD_INPUT)

    def ask(prompt: str) -> str:
        print(harmless(prompt), end="", flush=True)
        if (typed := next(lines, None)) is None:
            raise EOFError
        show(typed.strip())  # A terminal would have echoed it.
        return typed

    return ask


def show(line: str) -> None:
    print(harmless(line), flush=True)


@ladder_command.command("solve", epilog="Example: kata ladder solve COLD WARM")
@click.argument("start")
@click.argument("end")
@dictionary_option
@click.option("--all", "every", is_flag=True, help="Print every shortest ladder.")
@json_option
def solve_command(start: str, end: str, path: str | None, every: bool, as_json: bool) -> int:
    """Find a shortest ladder, in the commonest words."""
    start, end = capitals(start), capitals(end)
    ladders = shortest_ladders(graph_joining(start, end, open_dictionary(path)), start, end)
    best = list(islice(ladders, 1))
    if as_json and every:
        print_json_list(chain(best, ladders))
    elif as_json:
        print_json(best[0] if best else None)
    elif best:
        for ladder in chain(best, ladders if every else ()):
            print(highlighted(ladder), flush=True)
    else:
        print(f"No ladder joins {start} to {end}.")
    return 0 if best else 1


def highlighted(ladder: list[str]) -> str:
    def mark_change(before: str, after: str) -> str:
        letters = zip(before, after, strict=True)
        return "".join(
            new if new == old else styled(new, "green", bold=True) for old, new in letters
        )

    return arrows([ladder[0], *(mark_change(*step) for step in pairwise(ladder))])


@ladder_command.command("stats", epilog="Example: kata ladder stats --length 5")
@dictionary_option
@click.option("--length", type=LENGTH, help="Count only words of this length.")
@json_option
def stats_command(path: str | None, length: int | None, as_json: bool) -> None:
    """Count words, links, connected groups, and words with no neighbour."""
    dictionary = open_dictionary(path)
    lengths = {length} if length else set(map(len, dictionary))
    counts = [graph_of_length(dictionary, length).stats() for length in lengths]
    totals = {key: sum(count[key] for count in counts) for key in counts[0]}
    if as_json:
        print_json(totals)
        return
    for key, total in totals.items():
        print(f"{key:8} {total:>9,}")
