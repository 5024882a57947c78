import shutil
import sys
from collections import OrderedDict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import jinja2
import numpy
import portion
import treys
from num2words import num2words
from scipy.ndimage import convolve

from katabox.katas.minesweeper import hints
from katabox.katas.monty_hall import simulate
from katabox.katas.number_names import spell
from katabox.katas.poker import rank
from katabox.katas.ranges import Range
from katabox.katas.recently_used import RecentlyUsedList
from katabox.katas.template import evaluate

from .measuring import HEADING, KATA, Row, faster, growth, medians, peak_megabytes, process, within


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    for benchmark in (spelling, minefield, monty_hall, recent_items, template, ranges, poker):
        yield benchmark(Random(1))
    yield from statistics(scratch, Random(1))
    ours, bare = process(KATA, "run", "elevenish", 22), process(sys.executable, "-c", "pass")
    yield within("`kata run elevenish 22`", "`python -c pass`", *medians(ours, bare, rounds=25), 6)


def spelling(random: Random) -> Row:
    numbers = [random.randrange(10**9) for _ in range(20_000)]
    times = medians(
        lambda: list(map(spell, numbers)), lambda: list(map(num2words, numbers)), rounds=3
    )
    return faster("Spelling 20,000 numbers below 1e9", "num2words", *times, 20)


def minefield(random: Random) -> Row:
    field = ["".join(random.choices("*....", k=1000)) for _ in range(1000)]

    def with_scipy() -> list[str]:
        squares = numpy.frombuffer("".join(field).encode(), numpy.uint8).reshape(1000, 1000)
        mines = squares == ord("*")
        counts = convolve(mines.view(numpy.uint8), numpy.ones((3, 3), numpy.uint8), mode="constant")
        return [row.tobytes().decode() for row in numpy.where(mines, squares, counts + ord("0"))]

    assert hints(field) == with_scipy()
    times = medians(lambda: hints(field), with_scipy, rounds=25)
    return faster("Hints for 1000 x 1000 squares", "scipy.ndimage.convolve", *times, 1)


def monty_hall(random: Random) -> Row:
    def plain_loop() -> tuple[int, int]:
        stay_wins = switch_wins = 0
        for _ in range(1_000_000):
            car, pick = random.randrange(3), random.randrange(3)
            opened = random.choice([door for door in range(3) if door != car and door != pick])
            stay_wins += pick == car
            switch_wins += 3 - pick - opened == car
        return stay_wins, switch_wins

    times = medians(lambda: simulate(1_000_000), plain_loop, rounds=3)
    return faster("A million Monty Hall games", "a plain loop", *times, 6)


def recent_items(random: Random) -> Row:
    items = [f"item {number}" for number in range(100_000)]
    recent, as_list, ordered = RecentlyUsedList(), items[::-1], OrderedDict.fromkeys(items)
    for item in items:
        recent.add(item)
    draws = [
        [(random.choice(items), random.randrange(100_000)) for _ in range(500)] for _ in range(6)
    ]
    for_ours, for_list, for_ordered = iter(draws), iter(draws), iter(draws)

    def ours() -> None:
        for item, index in next(for_ours):
            recent.add(item)
            recent[index]

    def with_list() -> None:
        for item, index in next(for_list):
            as_list.remove(item)
            as_list.insert(0, item)
            as_list[index]

    def with_ordered_dict() -> None:
        for item, index in next(for_ordered):
            ordered.move_to_end(item)
            next(islice(reversed(ordered), index, None))

    time, *peers = medians(ours, with_list, with_ordered_dict, rounds=5)
    assert list(recent) == as_list == list(reversed(ordered))
    work = "500 re-adds and look-ups in 100,000 items"
    return faster(work, "the better of list and OrderedDict", time, min(peers), 10)


def template(random: Random) -> Row:
    people = [{"first": f"Ada{n}", "last": f"Byron{random.random()}"} for n in range(20_000)]
    compiled = jinja2.Template("Hello {{ first }} {{ last }}")
    times = medians(
        lambda: [evaluate("Hello {$first} {$last}", person) for person in people],
        lambda: [compiled.render(person) for person in people],
    )
    return faster("20,000 two-variable templates", "precompiled Jinja2", *times, 3)


def ranges(random: Random) -> Row:
    ends = [[sorted(random.sample(range(1000), 2)) for _ in range(2)] for _ in range(20_000)]
    ours = [(Range(*one), Range(*other)) for one, other in ends]
    theirs = [(portion.closedopen(*one), portion.closedopen(*other)) for one, other in ends]
    times = medians(lambda: [a & b for a, b in ours], lambda: [a & b for a, b in theirs])
    return faster("20,000 range intersections", "portion", *times, 3)


def poker(random: Random) -> Row:
    deck = [value + suit for value in "23456789TJQKA" for suit in "cdhs"]
    hands = [" ".join(random.sample(deck, 5)) for _ in range(50_000)]
    evaluator, card = treys.Evaluator(), treys.Card.new
    times = medians(
        lambda: list(map(rank, hands)),
        lambda: [evaluator.evaluate(list(map(card, hand.split())), []) for hand in hands],
    )
    return faster("Ranking 50,000 poker hands from text", "treys", *times, 0.8)


def statistics(scratch: Path, random: Random) -> Iterator[Row]:
    small, large = scratch / "million", scratch / "ten-million"
    small.write_text("".join(f"{random.randint(-(10**6), 10**6)}\n" for _ in range(1_000_000)))
    large.write_text(small.read_text() * 10)
    command = (KATA, "run", "calc_stats", "--file")
    work = "`kata run calc_stats --file`, a million lines"
    if shutil.which("datamash"):
        datamash = process("sh", "-c", 'exec datamash min 1 max 1 count 1 mean 1 < "$0"', small)
        yield within(
            work, "GNU datamash", *medians(process(*command, small), datamash, rounds=11), 3
        )
    else:
        yield work, "", "GNU datamash is not installed", "", ""
    memory = peak_megabytes(*command, large), peak_megabytes(*command, small)
    yield growth("Its memory at ten million lines", "MB", *memory, "the same")
