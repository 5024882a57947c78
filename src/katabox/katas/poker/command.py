import re

import click

from katabox.console.arguments import json_option, kata_command
from katabox.console.terminal import print_json

from .library import rank, winner

CARD_NAMES = {11: "Jack", 12: "Queen", 13: "King", 14: "Ace"}
LABELLED_HAND = re.compile(r"(black|white)\s*:", re.IGNORECASE)


@kata_command("poker")
@click.argument("hands", nargs=-1, required=True)
@json_option
def command(hands: tuple[str, ...], as_json: bool) -> None:
    """Name the winner of 'Black: CARDS White: CARDS', or of two hands, Black's first."""
    black, white = read_hands(hands)
    result = winner(black, white)
    if as_json:
        print_json(result)
    else:
        print(result if result == "Tie" else f"{result} wins - {reason(black, white)}")


def read_hands(arguments: tuple[str, ...]) -> tuple[str, str]:
    unlabelled, *rest = LABELLED_HAND.split(" ".join(arguments))
    hands = dict(zip(map(str.lower, rest[::2]), map(str.strip, rest[1::2]), strict=True))
    if len(rest) == 4 and len(hands) == 2 and not unlabelled.strip():
        return hands["black"], hands["white"]
    if not rest and len(arguments) == 2:
        return arguments[0], arguments[1]
    raise click.UsageError("give 'Black: CARDS White: CARDS', or two hands in quotes")


def reason(black: str, white: str) -> str:
    loser, best = sorted([rank(black), rank(white)])
    category = best.category.name.lower().replace("_", " ")
    if best.category != loser.category:
        return category
    deciding = next(
        high for high, low in zip(best.values, loser.values, strict=True) if high != low
    )
    return f"{category}: {CARD_NAMES.get(deciding, deciding)}"
