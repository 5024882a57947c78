from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase

from katabox.exercise import Exercise, Mistake, Rule

WORDS = ["CAT", "COT", "DOT", "DOG", "BAT", "CATS"]
NAMED = f"{WORDS}, ('Ada', 'Bo')"
REFUSE = "if word not in self.legal_moves():"
PASS_THE_TURN = "self.player, self._opponent = self._opponent, self.player"
COUNT_CHANGES = "sum(before != after for before, after in zip(word, other, strict=True))"
HAS_ENDED = "if self.ladder[-1] == self.end"
WINNER = "return self._opponent"
UNUSED = "self._words - set(self.ladder)"
IN_DICTIONARY = "start not in self._words or end not in self._words"


def game(moves: str, *looks: str, words: object = WORDS, ends: str = "'CAT', 'DOG'") -> str:
    plays = [f"game.play({move!r})" for move in moves.split()]
    return "\n".join([f"game = Game({ends}, {words})", *plays, *looks])


def accepting(name: str, words: str) -> Mistake:
    """`play` lets through the words that meet this condition, although they are not legal moves."""
    return Mistake(
        name,
        {
            REFUSE: "current, is_new = self.ladder[-1], word not in self.ladder\n"
            f"        if word not in self.legal_moves() and not ({words}):"
        },
    )


def random_game(random: Random, length: int, letters: str) -> str:
    spellings = ["".join(word) for word in product(letters, repeat=length)]
    words = random.sample(spellings, random.randint(4, min(8, len(spellings))))
    current, end = words[:2]
    listed = [random.choice([word, word, word.upper()]) for word in words]
    lines = [f"game = Game({current!r}, {end.upper()!r}, {random.sample(listed, len(listed))})"]
    for _ in range(5):
        near = [word for word in words if sum(map(str.__ne__, word, current)) == 1]
        stray = random.choice([*spellings, current[1:], current + "a"])
        move = random.choice(near) if near and random.random() < 0.8 else stray
        current = move if move in near else current
        lines += ["game.result", "game.result or game.player", "game.result or game.legal_moves()"]
        lines += [f"game.play({random.choice([move, move.title()])!r})", "game.ladder"]
    return "\n".join([*lines, "game.result"])


def generate(random: Random) -> Iterator[str]:
    for length, letters in [(2, "abz"), (3, "az"), (2, "aet"), (4, "ab")] * 8:
        yield random_game(random, length, letters)
    rhymes = [f"{letter}at" for letter in ascii_lowercase if letter != "c"]
    going_back = [f"game.play({word!r})" for word in ["cat", *rhymes[:-1]]]
    yield game("", "game.legal_moves()", words=["cat", "dog", *reversed(rhymes)])
    for ending in (going_back, ["game.play('zat')"]):
        looks = [*ending, "game.ladder", "game.result"]
        yield game(" ".join(rhymes[:-1]), *looks, words=["cat", "dog", *rhymes])
    for moves in range(1, 9):  # Either player wins, after any number of moves.
        steps = ["b" * done + "a" * (8 - done) for done in range(moves + 1)]
        ends = f"{steps[0]!r}, {steps[-1]!r}"
        yield game(" ".join(steps[1:]), "game.result", words=f"{steps}, ('Bo', 'Ada')", ends=ends)
    for start in ("a", "stone", "battering"):
        near = [f"{start[:place]}z{start[place + 1 :]}" for place in range(len(start))]
        words = [start, *near, start + "s", near[0] + "s", near[0][:-1] or "zz", "q" * len(start)]
        looks = ["game.legal_moves()", f"game.play({near[-1]!r})", "game.ladder"]
        yield game("", *looks, words=words, ends=f"{start!r}, {words[-1]!r}")
    yield 'words = {"CAT", "COT", "DOG"}\n' + game("COT", "words", words="words")
    near_cat = ["", "c", "ca", "co", "at", "cots", "scat", "act", "tac", "dog", "cog", "bad", "bot"]
    for word in near_cat:
        yield game("", f"game.play({word!r})", "game.ladder", words=[*WORDS, *near_cat[1:]])
    for start, end in product(["cat", "CAT", "Dog", "cats", "cow", "bats"], repeat=2):
        yield f"Game({start!r}, {end!r}, {WORDS}).ladder"
    yield game(
        "COT", f"other = Game('CAT', 'DOT', {NAMED})", "game.ladder", "game.player", "game.end"
    )


def allows(start: str, end: str, words: list[str], players: tuple[str, str]) -> bool:
    return isinstance(words, list | set | tuple) and all(map(str.isalpha, words))


exercise = Exercise(
    names=["Game", "InvalidMoveError"],
    allows={"Game": allows, "Game.play": lambda word: isinstance(word, str)},
    generate=generate,
    rules=[
        Rule(
            "The ladder begins with the start word. Each move adds a word and passes the turn.",
            "Look at the ladder and the player after one move, and after two. Try your own names.",
            [
                game("", "game.ladder", "game.end", "game.player"),
                game("COT", "game.ladder", "game.player"),
                game("COT DOT", "game.ladder", "game.player"),
                game("", "game.player", "game.play('COT')", "game.player", words=NAMED),
            ],
            [
                Mistake("`ladder` is a list", {"= (start,)": "= [start]"}),
                Mistake(
                    "`player` still names the first player after a move",
                    {
                        PASS_THE_TURN: "",
                        WINNER: "return (self.player, self._opponent)[len(self.ladder) % 2]",
                    },
                ),
                Mistake(
                    "the players' own names are ignored",
                    {"_opponent = players": "_opponent = PLAYERS"},
                ),
            ],
        ),
        Rule(
            "Letter case never matters, and the game gives every word back in capitals.",
            "Try small letters in a move and in the dictionary, which must stay as it was.",
            [
                game("cot", "game.ladder"),
                game("", "game.ladder", "game.end", ends="'cat', 'dog'"),
                game("COT", "game.ladder", words=["cat", "cot", "dog"]),
                game("COT", "game.ladder", words='{"cat", "Cot", "dog"}'),
                'words = ["dog", "cot", "cat"]\n' + game("COT", "words", words="words"),
            ],
            [
                Mistake(
                    "a move goes into the ladder as it was typed, small letters and all",
                    {
                        "word = word.upper()": "typed, word = word, word.upper()",
                        "+= (word,)": "+= (typed,)",
                    },
                ),
                Mistake(
                    "the caller's own list of words is put into capitals",
                    {
                        "self.end = end": "self.end = end\n        if isinstance(words, list):"
                        " words[:] = map(str.upper, words)"
                    },
                ),
            ],
        ),
        Rule(
            "A legal move is a dictionary word of the same length, with any one letter changed. "
            "The list of them is sorted.",
            "List the moves when the dictionary has a longer word, one two letters away, and one "
            "that repeats a letter.",
            [
                game("", "game.legal_moves()", words=["CAT", "COT", "DOG"]),
                game("", "game.legal_moves()", words=["CAT", "COT", "DOT", "DOG"]),
                game("", "game.legal_moves()", words=["CAT", "COT", "CAR", "BAT", "DOG"]),
                game("", "game.legal_moves()", words=["CAT", "COT", "COTS", "CO", "DOG"]),
                game("", "game.legal_moves()", words=["CAT", "COT", "TAT", "DOG"]),
                game("", "game.legal_moves()", words=["cat", "cot", "COT", "act", "dog"]),
            ],
            [
                Mistake("two letters may change", {"other) == 1": "other) in (1, 2)"}),
                Mistake(
                    "a longer word with one letter changed is a move, as from CAT to COTS",
                    {"len(word) == len(other)": "len(word) <= len(other)", ", strict=True": ""},
                ),
                Mistake(
                    "a move is refused when the word has its new letter already, as CAT to TAT",
                    {COUNT_CHANGES: "sum(letter not in word for letter in other)"},
                ),
                Mistake(
                    "the legal moves come in the dictionary's order",
                    {
                        "{word.upper() for word in words}": "dict.fromkeys(map(str.upper, words))",
                        UNUSED: "[word for word in self._words if word not in self.ladder]",
                        "return sorted(": "return list(",
                    },
                ),
            ],
        ),
        Rule(
            "No word may be used twice, and the start word counts as used.",
            "After one move, and after three, see whether an earlier word is a legal move.",
            [
                game("COT", "game.legal_moves()"),
                game("COT DOT", "game.legal_moves()"),
                game("COT DOT HOT", "game.legal_moves()", words=[*WORDS, "HOT"]),
            ],
            [
                Mistake("words may be used again", {UNUSED: "self._words"}, needs_test=False),
                Mistake(
                    "the start word may be used again",
                    {UNUSED: "self._words - set(self.ladder[1:])"},
                ),
                Mistake(
                    "only the start word and the last two words count as used",
                    {UNUSED: "self._words - {self.ladder[0], *self.ladder[-2:]}"},
                ),
            ],
        ),
        Rule(
            "Whoever makes the end word wins. With no valid move, the game is a tie.",
            "Let each player win a game. Play one into a dead end, and one that starts in one.",
            [
                game("", "game.result", "game.play('COT')", "game.result"),
                game("COT DOT DOG", "game.result"),
                game("DOT DOG", "game.result", ends="'COT', 'DOG'", words=NAMED),
                game("BAT", "game.result"),
                game("", "game.result", words=["CAT", "DOG"]),
            ],
            [
                Mistake("the wrong player wins", {WINNER: "return self.player"}, needs_test=False),
                *(
                    Mistake(
                        f"the {place} player wins, even when the other makes the end word",
                        {
                            WINNER: f"return self._players[{index}]",
                            "_opponent = players": "_opponent = self._players = players",
                        },
                    )
                    for index, place in enumerate(("first", "second"))
                ),
                Mistake(
                    "making the end word is a tie, when no unused word is one letter from it",
                    {
                        HAS_ENDED: f"unused = {UNUSED}\n        {HAS_ENDED} and "
                        "any(is_one_letter_apart(self.end, word) for word in unused)"
                    },
                ),
                Mistake("there is never a tie", {"return TIE": "return None"}, needs_test=False),
                Mistake(
                    "a tie is noticed only after a move",
                    {"if not self.legal_moves()": "if self.ladder[1:] and not self.legal_moves()"},
                ),
                Mistake(
                    "whoever moves into a dead end wins",
                    {"return TIE": "return self._opponent if self.ladder[1:] else TIE"},
                ),
            ],
        ),
        Rule(
            "An invalid move, or any move after the end, is refused and changes nothing.",
            "Make an invalid move inside `pytest.raises`, then look at whose turn it is.",
            [
                game("CUT"),
                game("DOT"),
                game("CATS"),
                game("CAT"),
                game("COT CAT"),
                game("COT DOT COT"),
                game("ZZZ", "game.player", "game.ladder"),
                game("COT DOG DOT DOG", "game.result"),
                game("COT DOT DOG LOG", "game.result", words=[*WORDS, "LOG"]),
            ],
            [
                accepting(
                    "a move need not be in the dictionary",
                    "is_new and is_one_letter_apart(current, word) and not self.result",
                ),
                accepting(
                    "`play` accepts an unused dictionary word, however many letters change",
                    "is_new and word in self._words and len(word) == len(current)"
                    " and not self.result",
                ),
                accepting(
                    "the current word may be played again", "word == current and not self.result"
                ),
                Mistake(
                    "an invalid move passes the turn",
                    {"raise InvalidMoveError(": f"{PASS_THE_TURN}; raise InvalidMoveError("},
                ),
                accepting(
                    "play may go on after a win",
                    "is_new and is_one_letter_apart(current, word) and word in self._words",
                ),
            ],
        ),
        Rule(
            "The start and the end are different dictionary words of the same length.",
            "Try a start or an end that is not in the dictionary, the same word twice, and words "
            "of two lengths, each inside `pytest.raises(ValueError)`.",
            [
                f"Game({start!r}, {end!r}, {WORDS})"
                for start, end in [("cow", "dog"), ("cat", "cow"), ("cat", "cats"), ("cat", "CAT")]
            ],
            [
                Mistake(
                    "the start word need not be in the dictionary",
                    {IN_DICTIONARY: "end not in self._words"},
                ),
                Mistake(
                    "the end word need not be in the dictionary",
                    {IN_DICTIONARY: "start not in self._words"},
                ),
                Mistake(
                    "the start and the end may differ in length", {" or len(start) != len(end)": ""}
                ),
                Mistake("the start and the end may be the same word", {"start == end or ": ""}),
            ],
        ),
    ],
)
