"""Bugs of the kind that people leave in a solution that is nearly right.

Each is a few edits of the kata's `choosing_1.py`, as old and new text in turn. Unlike a mutant, it
may take a whole wrong idea to make one. They guided the choice of mistakes, so they are no
measure: a test holds that they are still caught.
"""

PLACE = "ny >= 0 and ny < len(rows) and nx >= 0 and nx < len(rows[0])"
IN_BONUS = "last[1] != 10 and last[1] + last[2] > 10"
SWAPS = "min(groups[3], groups[5])"
JOINED = "len(parts) > 1 and 0 < last < 100"
PAIRS_OF_NUMBERS = "for j in range(len(numbers))"

BUGS = {
    "minesweeper": {
        "nine columns": ("str(count)", "str(count) if x < 9 else '.'"),
        "nine rows": ("range(len(rows))", "range(len(rows[:9]))"),
        "one digit for a place": (PLACE, f"{PLACE} and len(f'{{ny}}{{nx}}') == 2"),
        "rows found by index": ("    line = ", "    y = rows.index(rows[y]); line = "),
        "the height limits a column": ("nx < len(rows[0])", "nx < min(len(rows), len(rows[0]))"),
        "the width limits a row": ("ny < len(rows)", "ny < min(len(rows), len(rows[0]))"),
        "no mines in the first row": ("ny >= 0", "ny > 0"),
        "no mines in the last column": ("nx < len(rows[0])", "nx < len(rows[0]) - 1"),
        "a dot for none": ("str(count)", "str(count or '.')"),
    },
    "poker": {
        "ten and jack swapped": ("TJQK", "JTQK"),
        "jack and queen swapped": ("TJQK", "TQJK"),
        "queen and king swapped": ("TJQK", "TJKQ"),
        "king and ace swapped": ("QKA", "QAK"),
        "straight over flush": ("(4, values[0])", "(5.5, values[0])"),
        "flush over full house": ("(5, values)", "(6.5, values)"),
        "full house over four": ("(6, threes", "(7.5, threes"),
        "two pairs over three": ("(2, pairs", "(3.5, pairs"),
        "pair by top card": ("(1, pairs[0], singles)", "(1, values)"),
        "two pairs by top card": ("(2, pairs[0], pairs[2], singles[0])", "(2, values)"),
        "two pairs by their sum": ("pairs[0], pairs[2], singles[0])", "sum(pairs), singles[0])"),
        "three by top card": ("(3, threes[0], singles)", "(3, values)"),
        "full house by top card": ("(6, threes[0], pairs[0])", "(6, values)"),
        "four by top card": ("(7, fours[0], singles[0])", "(7, values)"),
        "one kicker for a pair": ("(1, pairs[0], singles)", "(1, pairs[0], singles[0])"),
        "no kicker for three": ("(3, threes[0], singles)", "(3, threes[0])"),
        "no kicker for four": ("fours[0], singles[0])", "fours[0])"),
        "flush by top card": ("(5, values)", "(5, values[0])"),
        "a pair inside a straight": ("len(set(values)) == 5 and ", ""),
        "no low straight flush": ("[14, 5, 4, 3, 2]", "[14, 5, 4, 3, 2] and not flush"),
    },
    "bowling": {
        "bonus balls cannot clear the pins": ("last[1] + last[2] > 10", "last[1] + last[2] >= 10"),
        "a strike may end the bonus": (IN_BONUS, f"last[2] != 10 and {IN_BONUS}"),
        "no new pins after two strikes": (IN_BONUS, "10 < last[1] + last[2] < 20"),
        "0 then 10 as bonus balls": (IN_BONUS, f"{IN_BONUS} or last[1] < last[2] == 10"),
        "a bonus strike is a frame": (
            "sum(last)",
            "sum(last) + last[-1] * (last[:2] == [10, 10] != last[1:])",
        ),
        "a strike after a spare earns more": (
            "sum(last)",
            "sum(last) + 10 * (last[0] < 10 == last[-1])",
        ),
        "a ten anywhere is a strike": (
            "if last[0] == 10:",
            "if 10 in last[:2]:",
            'if len(last) != 3:\n            raise ValueError("a strike',
            'if len(last) != 3 + (last[0] == 0):\n            raise ValueError("a strike',
        ),
        "the ninth sees one ball": (
            "rolls[i + 1] + rolls[i + 2]",
            "rolls[i + 1] + rolls[i + 2] * (frame < 8)",
        ),
        "half a tenth frame": (
            "    if len(last) < 2:",
            "    last += [0] * (len(last) == 1)\n    if len(last) < 2:",
        ),
        "no balls": ("    total = 0\n", "    if not rolls:\n        return 0\n    total = 0\n"),
    },
    "number_names": {
        "ninty": ("ninety", "ninty"),
        "fourty": ("forty", "fourty"),
        "'and' before any small last part": (
            "last = number % 1000",
            "last = number % 1000 or number // 1000 % 1000",
        ),
        "'and' before a hundred": ("last < 100", "last <= 100"),
        "'and' before round hundreds": (
            JOINED,
            f"{JOINED} or len(parts) > 1 and last and last % 100 == 0",
        ),
        "'and' only after thousands": (JOINED, f"{JOINED} and 'thousand' in parts[-2]"),
        "'and' only in the last group": (
            "below_thousand(number % 1000)",
            "below_thousand(number % 1000).replace(' and', '' if scale else ' and')",
        ),
        "ten among the ones": ("n < 10:", "n <= 10:"),
        "twenty among the teens": ("n < 20:", "n <= 20:"),
        "a hundred among the tens": ("n < 100:", "n <= 100:"),
    },
    "potter": {
        "the better of fours and fives": (SWAPS, f"{SWAPS} * (groups[5] <= groups[3])"),
        "only a five beside a three": (SWAPS, f"{SWAPS} * (groups[4] == 0)"),
        "one swap": (SWAPS, f"min(1, {SWAPS})"),
        "every five is swapped": (SWAPS, "groups[5] * (groups[3] > 0)"),
        "every three is swapped": (SWAPS, "groups[3] * (groups[5] > 0)"),
    },
    "template": {
        "a character is skipped": (
            "i = end + 1",
            "result += template[end + 1 : end + 2]; i = end + 2",
        ),
        "it looks past the end": (
            'template[i : i + 2] == "{$"',
            'template[i] == "{" and template[i + 1] == "$"',
        ),
        "None is missing": ("name not in variables", "variables.get(name) is None"),
        "a name starts with a letter": ("text[0].isdigit()", "not text[0].isalpha()"),
        "values are read again": (
            "result += str(variables[name])",
            "result += evaluate(str(variables[name]), variables)",
        ),
    },
    "phone_numbers": {
        "numbers as integers": ("return number\n", "return str(int(number))\n"),
        "compared by value": ("i != j", "numbers[i] != numbers[j]"),
        "only later numbers": (PAIRS_OF_NUMBERS, "for j in range(i, len(numbers))"),
        "only neighbours": ("i != j", "abs(i - j) == 1"),
        "shorter as typed": ("i != j", "i != j and len(numbers[i]) <= len(numbers[j])"),
    },
    "recently_used": {
        "a default capacity": ("self.capacity = capacity", "self.capacity = capacity or 10"),
        "room is made first": (
            "        elif self.capacity",
            "        if self.capacity",
            "        if item in self.items:\n            self.items.remove(item)\n",
            "",
            "        self.items.append",
            "        self.items = [i for i in self.items if i != item]\n        self.items.append",
        ),
        "case is ignored": (
            "        if item in self.items",
            "        item = item.lower()\n        if item in self.items",
        ),
    },
    "word_ladder": {
        "a tie before a win": (
            "if word == self.end:",
            "if word == self.end and self.legal_moves():",
        ),
        "letters as a set": ("a[i] != b[i]", "a[i] not in b"),
        "only the last word is used up": (
            "word not in self.ladder:",
            "word not in self.ladder[-2:]:",
        ),
        "the first player always wins": (
            "self.result = self.player\n",
            "self.result = self.players[0]\n",
        ),
        "the second player always wins": (
            "self.result = self.player\n",
            "self.result = self.players[1]\n",
        ),
    },
}


def with_bug(source: str, edits: tuple[str, ...]) -> str:
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        if source.count(old) != 1:
            raise ValueError(f"{old!r} is in the solution {source.count(old)} times")
        source = source.replace(old, new)
    return source
