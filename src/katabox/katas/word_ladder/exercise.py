from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule

WORDS = ["cat", "cot", "dot", "dog", "bat", "cats"]
ONE_LETTER = "letters_changed(current, word) != 1"


def game(moves: str, *looks: str, words: object = WORDS, ends: str = '"cat", "dog"') -> str:
    plays = [f"game.play({move!r})" for move in moves.split()]
    return "\n".join([f"game = Game({ends}, {words})", *plays, *looks])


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
    for length, letters in [(2, "abz"), (3, "az"), (2, "aet"), (4, "ab")] * 12:
        yield random_game(random, length, letters)
    rhymes = [f"{letter}at" for letter in "cbefhmoprsv"]
    yield game(
        " ".join(rhymes[1:-1]), "game.legal_moves()", "game.play('cat')", words=[*rhymes, "dog"]
    )
    for start in ("a", "stone", "battering"):
        near = [f"{start[:place]}z{start[place + 1 :]}" for place in range(len(start))]
        words = [start, *near, start + "s", near[0] + "s", near[0][:-1] or "zz", "q" * len(start)]
        ends = f"{start!r}, {words[-1]!r}"
        yield game(
            "",
            "game.legal_moves()",
            f"game.play({near[-1]!r})",
            "game.ladder",
            words=words,
            ends=ends,
        )
    yield game("", "game.play('')", "game.play('co')", words=[*WORDS, "co"])


def allows(start: str, end: str, words: list[str], players: tuple[str, str]) -> bool:
    return isinstance(words, list | set | tuple) and all(map(str.isalpha, words))


exercise = Exercise(
    names=["Game", "InvalidMoveError"],
    allows={"Game": allows, "Game.play": lambda word: isinstance(word, str)},
    generate=generate,
    rules=[
        Rule(
            "A move is a dictionary word that differs from the current one in exactly one letter.",
            "Try playing a word that is two letters away, and the current word itself.",
            [
                game("dot"),
                game("cat"),
                game("cut"),
                game("cats"),
                game("act", words=["cat", "act", "cot", "dog"]),
                game("COT", "game.ladder", "game.end", "game.legal_moves()"),
                game("", "game.legal_moves()", words='{"CAT", "Cot", "dog", "bat"}'),
                game("", "game.legal_moves()", words=["cat", "cot", "COT", "dog", "ca"]),
            ],
            [
                Mistake("two letters may change", {ONE_LETTER: f"{ONE_LETTER[:-5]} > 2"}),
                Mistake(
                    "the current word may be played again",
                    {
                        "if rule :=": "if (word != self.ladder[-1] or self.result) and (rule :=",
                        "rule(word):\n": "rule(word)):\n",
                    },
                ),
            ],
        ),
        Rule(
            "No word may be used twice, and the start word counts as used.",
            "Make a move, then try going back.",
            [game("cot cat"), game("cot dot cot")],
            [
                Mistake(
                    "words may be used again",
                    {
                        "if word in self.ladder": "if False",
                        ".difference(self.ladder)": " - {current}",
                    },
                )
            ],
        ),
        Rule(
            "An invalid move changes nothing: the same player tries again.",
            "Make an invalid move inside `pytest.raises`, then look at whose turn it is.",
            [game("zzz", "game.player", "game.ladder"), game("cot dog dot dog", "game.result")],
            [
                Mistake(
                    "an invalid move passes the turn",
                    {"raise InvalidMoveError(rule)": "raise passing_turn(self, rule)"},
                    append="""
                        def passing_turn(game, rule):
                            game._players = game._players[::-1]
                            return InvalidMoveError(rule)
                    """,
                )
            ],
        ),
        Rule(
            "Whoever makes the end word wins. With no valid move, the game is a tie.",
            "Play one game to the end word, and another into a dead end.",
            [
                game("cot dot dog", "game.result", "game.play('dot')"),
                game("bat", "game.result"),
                game("", "game.result", words=["cat", "dog"]),
                game("", "game.player", words=f"{WORDS}, ('Ada', 'Bo')"),
                game(
                    "dot dog",
                    "game.result",
                    "game.play('log')",
                    ends='"cot", "dog"',
                    words=[*WORDS, "log"],
                ),
                game(
                    "cot",
                    "game.player",
                    "game.play('dot')",
                    "game.play('dog')",
                    "game.result",
                    words=f"{WORDS}, ('Ada', 'Bo')",
                ),
            ],
            [
                Mistake("the wrong player wins", {"[last_mover]": "[1 - last_mover]"}),
                Mistake("there is never a tie", {"None if self.legal_moves() else TIE": "None"}),
            ],
        ),
        Rule(
            "The start and the end are different dictionary words of the same length.",
            "Try breaking each of those three conditions, inside `pytest.raises(ValueError)`.",
            [
                f"Game({start!r}, {end!r}, {WORDS})"
                for start, end in [("cat", "CAT"), ("cat", "cats"), ("cow", "dog"), ("cat", "cow")]
            ],
        ),
    ],
)
