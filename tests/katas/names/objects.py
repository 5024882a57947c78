"""The katas whose classes or functions keep something between calls."""

from itertools import combinations, combinations_with_replacement, product

from tests.katas.names import among, lists_of

WORDS = ["CAT", "COT", "DOT", "DOG", "BAT"]


def recently_used():
    made = "r = RecentlyUsedList({})\nfor item in {}:\n    r.add(item)\n"
    rows = [(size, each) for size in (None, 1, 2, 3) for each in lists_of("abcd", range(1, 6))]
    every = among(f"{made}list(r)", rows)

    def adding(condition, look="list(r)"):
        """The condition is about the list as it was, and the last item to be added."""

        def fits(size, items):
            before = list(dict.fromkeys(reversed(items[:-1])))[:size]
            is_plain = len(set(items[:-1])) == len(items) - 1 == len(before)
            return is_plain and condition(before, items[-1], len(before) == size)

        return every(fits, made + look)

    return {
        "all lists share their items": adding(lambda *_: True, "len(RecentlyUsedList())"),
        "indexes count from one, so index 1 gives the newest item": adding(lambda *_: True, "r[1]"),
        "index 0 is the oldest item": adding(
            lambda old, new, full: old and not full and new not in old, "r[0]"
        ),
        "an item that is added again appears twice": adding(
            lambda old, new, full: new in old and not full
        ),
        "the length counts a repeated item twice": adding(
            lambda old, new, full: new in old, "len(r)"
        ),
        "an item that is added again stays where it was": adding(
            lambda old, new, full: new in old[1:]
        ),
        "an item that is added again from index 2 or beyond swaps with the newest": adding(
            lambda old, new, full: new in old[2:]
        ),
        "items that differ only in case are the same": [
            made.format(None, items) + "len(r)" for items in (["a", "A"], ["Ab", "c", "aB"])
        ],
        "the list holds one more than its capacity": adding(
            lambda old, new, full: full and new not in old, "len(r)"
        ),
        "a list that is given no capacity has room for only ten items": [
            made.format("", f"map(str, range({count}))") + "len(r)" for count in (11, 50)
        ],
        "the newest item is dropped when the list is full": adding(
            lambda old, new, full: full and new not in old
        ),
        "a full list drops its oldest item when one of its others is added again": adding(
            lambda old, new, full: full and new in old[:-1]
        ),
        "an index past the end gives None": adding(lambda *_: True, "r[len(r)]"),
        "a capacity of 0 is accepted": ["RecentlyUsedList(0)"],
        "a negative capacity is accepted": ["RecentlyUsedList(-1)", "RecentlyUsedList(-9)"],
        "a capacity of 1 is refused": ["RecentlyUsedList(1)"],
        "the empty string can be added": adding(lambda *_: True, "r.add('')"),
    }


def ranges():
    def of(kind, ends):
        """Return the names that either class may have, and ways to write its other cases."""
        spans = list(combinations_with_replacement(ends, 2))
        holds = among(f"{{2}} in {kind}({{0}}, {{1}})", ((*s, x) for s in spans for x in ends))
        pairs = [(*one, *other) for one, other in product(spans, repeat=2)]
        equal = among(f"{kind}({{}}, {{}}) == {kind}({{}}, {{}})", pairs)
        both = f"one = {kind}({{}}, {{}})\nboth = one.intersection({kind}({{}}, {{}}))\n"
        meet = among(f"{both}both.is_empty or (both.start, both.stop)", pairs)
        return {
            f"a {kind} includes its stop": holds(lambda a, b, x: x == b),
            f"a {kind} leaves out its start": holds(lambda a, b, x: x == a < b),
            f"a {kind} holds the numbers below its start": holds(lambda a, b, x: x < a),
            f"non-empty {kind}s with the same start are equal": equal(
                lambda a, b, c, d: a == c < min(b, d) and b != d
            ),
            f"non-empty {kind}s with the same stop are equal": equal(
                lambda a, b, c, d: b == d > max(a, c) and a != c
            ),
            f"empty {kind}s with different ends are unequal": equal(
                lambda a, b, c, d: a == b != c == d
            ),
            f"the intersection of overlapping {kind}s holds all that is in either": meet(
                lambda a, b, c, d: max(a, c) < min(b, d) and (a, b) != (c, d)
            ),
            f"two {kind}s that are apart cannot be intersected": meet(
                lambda a, b, c, d: b < c or d < a
            ),
            f"a {kind} may run backward": [f"{kind}({b}, {a})" for a, b in combinations(ends, 2)],
            "an empty range equals every range": equal(lambda a, b, c, d: (a == b) != (c == d)),
            "`a.intersection(b)` is empty when b reaches beyond both ends of a": meet(
                lambda a, b, c, d: c < a < b < d
            ),
            "`a.intersection(b)` is empty when a reaches beyond both ends of b": meet(
                lambda a, b, c, d: a < c < d < b
            ),
            "`intersection` changes the range that it is called on": meet(
                lambda a, b, c, d: a < b and (a < c or d < b), f"{both}one.start, one.stop"
            ),
            "ranges that touch meet in a point": meet(
                lambda a, b, c, d: a < b == c < d or c < d == a < b
            ),
        }

    whole, floats = of("Range", (-2, 0, 1, 4, 5)), of("FloatRange", (-1.5, 0.0, 0.25, 2.0, 3.5))
    return {name: whole.get(name, []) + floats.get(name, []) for name in whole | floats} | {
        "a Range leaves out the number just below its stop": [
            "2 in Range(1, 3)",
            "-1 in Range(-1, 0)",
        ],
        "a FloatRange holds only steps of 0.1 from its start": [
            "0.25 in FloatRange(0.0, 1.0)",
            "0.5 in FloatRange(0.25, 1.0)",
        ],
        "a FloatRange that is shorter than 1 is empty": [
            "FloatRange(0.5, 0.75).is_empty",
            "FloatRange(-0.4, 0.5).is_empty",
        ],
    }


def monty_hall():
    doors = (1, 2, 3)
    offered = among("goat_doors({}, {})", product(doors, doors))
    game = among("wins({}, {}, {}, {})", product(doors, doors, doors, (False, True)))

    def played(switches, condition):
        return game(
            lambda car, pick, opened, switch: (
                opened not in (car, pick) and switch == switches and condition(car, pick)
            )
        )

    def twice(*seeds):
        run = "vars(simulate({}, {}))"
        return [" == ".join([run.format(*row)] * 2) for row in product((1, 5, 100), seeds)]

    return {
        "after a wrong pick, the host may open the car's door": offered(int.__ne__),
        "after a wrong pick, the host may open the picked door": offered(int.__ne__),
        "`goat_doors` gives a lone door as a number, not in a list": offered(int.__ne__),
        "`goat_doors` gives only one door when there are two": offered(int.__eq__),
        "`wins` says that staying always wins": played(False, int.__ne__),
        "`wins` switches to the opened door, so switching never wins": played(True, int.__ne__),
        "`wins` says that switching always wins": played(True, int.__eq__),
        "`games` adds the games of the two strategies together": [
            "simulate(1).games",
            "simulate(9, 4).games",
        ],
        "no game is played, so every seed gives the same counts": [
            "len({simulate(30, seed).stay_wins for seed in range(9)}) > 1"
        ],
        "the simulated player who stays wins half of the games": [
            "simulate(900, 1).stay_wins < 380"
        ],
        "the simulated player who switches wins half of the games": [
            "simulate(900, 1).switch_wins > 520"
        ],
        "the seed is ignored": twice(0, 1, -5),
        "a seed of 0 is taken for no seed": twice(0),
        "after a wrong pick, `wins` accepts that the car's door was opened": game(
            lambda car, pick, opened, _: opened == car != pick
        ),
        "after a wrong pick, `wins` accepts that the picked door was opened": game(
            lambda car, pick, opened, _: opened == pick != car
        ),
        "a simulation of no games is accepted": ["simulate(0)"],
        "a negative number of games is accepted": ["simulate(-1)", "simulate(-50, 1)"],
        "a simulation of one game is refused": ["simulate(1)", "simulate(1, 1)"],
    }


def word_ladder():
    def after(*games, look="", more=(), names=""):
        """Each game is its moves, which begin with CAT and aim at DOG."""
        start = f"words = {[*WORDS, *more]}\ngame = Game('CAT', 'DOG', words{names})"
        plays = ([f"game.play({word!r})" for word in game.split()] for game in games)
        return ["\n".join([start, *moves, *filter(None, [look])]) for moves in plays]

    def moving(*games, more=()):
        """The last move is both tried, and looked for among the legal ones."""
        before = (game.rpartition(" ")[0] for game in games)
        return after(*games, more=more) + after(*before, look="game.legal_moves()", more=more)

    def starting(*ends):
        return [f"Game(*{pair.split()}, {[*WORDS, 'CATS']})" for pair in ends]

    return {
        "`ladder` is a list": after("", "COT", look="game.ladder"),
        "`player` still names the first player after a move": after("COT", look="game.player"),
        "the players' own names are ignored": after(
            "", "COT", look="game.player", names=", ('A', 'B')"
        ),
        "a move goes into the ladder as it was typed, small letters and all": after(
            "cot", "COT Dot", look="game.ladder"
        ),
        "the caller's own list of words is put into capitals": after(
            "", "COT", look="words", more=["hat"]
        ),
        "two letters may change": moving("DOT", "COT DOG", "COT BAT"),
        "a longer word with one letter changed is a move, as from CAT to COTS": moving(
            "COTS", "BATON", more=["COTS", "BATON"]
        ),
        "a move is refused when the word has its new letter already, as CAT to TAT": moving(
            "TAT", "COT TOT", "COT COO", more=["TAT", "TOT", "COO"]
        ),
        "the legal moves come in the dictionary's order": after("", look="game.legal_moves()"),
        "the start word may be used again": moving("COT CAT"),
        "only the start word and the last two words count as used": moving(
            "COT DOT HOT COT", more=["HOT"]
        ),
        "the first player wins, even when the other makes the end word": after(
            "COT HOT DOT DOG", look="game.result", more=["HOT"]
        ),
        "the second player wins, even when the other makes the end word": after(
            "COT DOT DOG", look="game.result"
        ),
        "making the end word is a tie, when no unused word is one letter from it": after(
            "COT DOT DOG", look="game.result"
        ),
        "a tie is noticed only after a move": ["Game('CAT', 'DOG', ['CAT', 'DOG']).result"],
        "whoever moves into a dead end wins": after("BAT", look="game.result"),
        "a move need not be in the dictionary": after("CUT", "COT COG"),
        "`play` accepts an unused dictionary word, however many letters change": after(
            "DOT", "DOG", "COT BAT"
        ),
        "the current word may be played again": after("CAT", "COT cot"),
        "an invalid move passes the turn": after("CUT", "DOG", "COT CAT", look="game.player"),
        "play may go on after a win": after("COT DOT DOG LOG", more=["LOG"]),
        "the start word need not be in the dictionary": starting("COW DOG"),
        "the end word need not be in the dictionary": starting("CAT COW"),
        "the start and the end may differ in length": starting("CAT CATS", "CATS DOG"),
        "the start and the end may be the same word": starting("CAT CAT", "cat CAT"),
    }
