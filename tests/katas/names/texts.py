"""The katas that read or write text."""

from itertools import permutations, product
from random import Random

from tests.katas.names import among, lists_of, singly, unchanged

MISSPELT = {
    12: "twelf", 13: "threeteen", 14: "forteen", 15: "fiveteen", 18: "eightteen", 19: "ninteen",
    40: "fourty", 50: "fivety", 80: "eightty", 90: "ninty",
}  # fmt: skip
NEIGHBOURS = {
    "above and to the left": (-1, -1), "directly above": (-1, 0), "above and to the right": (-1, 1),
    "to the left": (0, -1), "to the right": (0, 1),
    "below and to the left": (1, -1), "directly below": (1, 0), "below and to the right": (1, 1),
}  # fmt: skip


def number_names():
    groups = product((0, 1, 21, 100, 310), repeat=5)  # From the units up.
    every = among("spell({})", ((sum(n * 1000**i for i, n in enumerate(g)), g) for g in groups))

    def where(condition):
        return every(lambda _, groups: condition(*groups))

    return {
        "0 has no name": ["spell(0)"],
        "10 has no name": ["spell(10)", "spell(310)", "spell(10_000)"],
        "20 is looked for among the teens, and fails": ["spell(20)", "spell(120)", "spell(20_000)"],
        **{
            f"{number} is spelt '{word}'": [f"spell({number})", f"spell({number}_000)"]
            for number, word in MISSPELT.items()
        },
        "tens and ones are joined by a hyphen": where(lambda *groups: 21 in groups),
        "'and' is left out before a scale word, as in 'three hundred ten thousand'": where(
            lambda units, *higher: 310 in higher
        ),
        "a billion is called 'thousand million'": where(lambda *groups: groups[3]),
        "a trillion is called 'thousand billion'": where(lambda *groups: groups[4]),
        "exactly 1,000 is 'ten hundred'": ["spell(1000)"],
        "an empty group keeps its scale word, as in 'one million thousand'": where(
            lambda *groups: any(not groups[i] and any(groups[i:]) for i in (1, 2, 3))
        ),
        "a small last group follows a comma, as in 'one thousand, one'": where(
            lambda units, *higher: 0 < units < 100 and any(higher)
        ),
        "a last group of exactly 100 is joined by 'and'": where(
            lambda units, *higher: units == 100 and any(higher)
        ),
        "a small last group follows a comma when there are no thousands, "
        "as in 'one million, one'": where(
            lambda units, thousands, *higher: 0 < units < 100 and not thousands and any(higher)
        ),
        "a number that ends in under 100 thousands has 'and' before them, "
        "as in 'one million and fifty thousand'": where(
            lambda units, thousands, *higher: not units and 0 < thousands < 100 and any(higher)
        ),
    }


def minesweeper():
    random, sizes = Random(1), list(product((1, 2, 3, 4, 12), repeat=2))
    fields = [
        ["".join(random.choices(mix, k=width)) for _ in range(height)]
        for (height, width), mix in product(sizes, ["*", ".", *["*.", "*...."] * 6])
    ]
    where = among("hints({})", singly(fields))

    def squares(rows, mark):
        return {(y, x) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark}

    def beside(condition):
        """Fields in which a safe square has a mine beside it, whose place and step fit."""
        return where(
            lambda rows: any(
                condition(rows, y, x, (down, right))
                for safe in [squares(rows, ".")]
                for (y, x), (down, right) in product(squares(rows, "*"), NEIGHBOURS.values())
                if (y - down, x - right) in safe
            )
        )

    return {
        "a field of one row fails": where(lambda rows: len(rows) == 1),
        "a field with no rows fails": ["hints([])"],
        **{
            f"a mine {words} is not counted": beside(lambda *found, step=step: found[-1] == step)
            for words, step in NEIGHBOURS.items()
        },
        "only the first mine in each row is counted": beside(
            lambda rows, y, x, _: "*" in rows[y][:x]
        ),
        "the left edge counts the mines at the right edge": where(
            lambda rows: any(row[0] + row[-1] == ".*" for row in rows)
        ),
        "the top row counts the mines in the bottom row": where(
            lambda rows: (".", "*") in zip(rows[0], rows[-1], strict=True)
        ),
        "a repeated row copies the earlier row's hints, whatever is above and below it": [
            f"hints({rows.split()})" for rows in (". . *", "* . .", "*. .. ** *.")
        ],
        "a wide field's mines count only in as many columns as it has rows": beside(
            lambda rows, y, x, _: x >= len(rows)
        ),
        "a tall field's mines count only in as many rows as it has columns": beside(
            lambda rows, y, x, _: y >= len(rows[0])
        ),
        "a mine beyond the tenth column is not counted": beside(lambda rows, y, x, _: x > 9),
        "a mine beyond the tenth row is not counted": beside(lambda rows, y, x, _: y > 9),
        "the hints are written into the list that was passed in": where(
            lambda rows: "." in "".join(rows), unchanged("hints")
        ),
    }


def phone_numbers():
    def both(*lists):
        return [f"{name}({each})" for each in lists for name in ("is_consistent", "find_conflict")]

    clashes = [("1", "12"), ("911", "91125"), ("5 5", "(55) 1")]
    clear = [[], ["1"], ["12", "34"], ["12", "13", "7"]]
    return {
        "an empty list is not consistent": ["is_consistent([])"],
        "a list of one number clashes with itself": both(["1"], ["91 12"]),
        "find_conflict gives False instead of None": [f"find_conflict({each})" for each in clear],
        "is_consistent notices only a number that is listed twice": [
            f"is_consistent({[*pair]})" for pair in clashes
        ],
        "a clash is missed when the longer number comes first in the list": both(
            *([long, *other, short] for (short, long), other in product(clashes, ([], ["7"])))
        ),
        "a clash is missed when the shorter number comes first in the list": both(
            *([short, *other, long] for (short, long), other in product(clashes, ([], ["7"])))
        ),
        "only numbers next to each other in the list are compared": both(
            *([one, "7", other] for pair in clashes for one, other in permutations(pair))
        ),
        "a number anywhere inside another clashes": both(["23", "123"], ["1234", "23"]),
        "is_consistent takes two numbers with the same first digit for a clash": [
            "is_consistent(['12', '13'])",
            "is_consistent(['(5) 1', '7', '52'])",
        ],
        "a 0 at the start of a number is dropped, so 01 clashes with 12": both(
            ["01", "12"], ["555", "(0)55"]
        ),
        **{
            f"{marks} count as digits, so {number!r} is not the start of '123'": both(
                [number, "123"], ["123", number]
            )
            for marks, number in {
                "spaces": "1 2",
                "dashes": "1-2",
                "dots": "1.2",
                "brackets": "(1)2",
            }.items()
        },
        "the shorter string comes first in a pair, even when it has more digits": [
            "find_conflict(['(1) 2', '123'])",
            "find_conflict(['9112', '9 1 1'])",
        ],
        "a number may be listed twice, if it is typed the same way both times": both(
            ["12", "12"], ["1 2", "7", "1 2"]
        ),
        "the caller's list gets sorted": among("", singly(lists_of("132", [3])))(
            lambda n: n != sorted(n), unchanged("is_consistent")
        ),
    }


def template():
    def within(*parts, **variables):
        """Each part alone, and with other text or another placeholder on each side."""
        sides = product(("", "Hi ", "{$z} "), parts, ("", "!", " {$z}"))
        return [f"evaluate({''.join(text)!r}, {variables | {'z': 'last'}})" for text in sides]

    def valued(*values):
        return [case for value in values for case in within("{$a}", a=value)]

    return {
        "the text after the last placeholder is lost": [
            case for case in within("{$a}", a="x") if "!" in case
        ],
        "an empty template causes a crash": ["evaluate('', {})", "evaluate('', {'a': 'x'})"],
        "a placeholder is missed when it comes straight after another": within(
            "{$a}{$a}", "{$a}{$b}", a="x", b="y"
        ),
        "only the first use of a variable is replaced": within("{$a}{$a}", "{$a} and {$a}", a="x"),
        "an unused variable is refused": within("", "{$a}", a="x", b="y"),
        "the variables that were used are taken out of the dictionary": within("{$a}", a="x"),
        "a name cannot hold a digit": within("{$a1}", "{$a2b}", a1="x", a2b="y"),
        "a name cannot start with an underscore": within("{$_}", "{$_a}", _="x", _a="y"),
        "two names that differ only in case both get the later one's value": within(
            "{$a}", "{$A} {$a}", a="x", A="y"
        )
        + within("{$Ab}", Ab="x", aB="y"),
        "a placeholder needs no dollar sign": within("{a}", "{b}", a="x"),
        "a placeholder at the very end needs no closing brace": [
            f"evaluate({text!r}, {{'a': 'x'}})" for text in ("{$a", "Hi {$a", "{$a} {$b")
        ],
        "a `{` at the very end causes a crash": [
            f"evaluate({text!r}, {{'a': 'x'}})" for text in ("{", "Hi {$a} {")
        ],
        "a name may be empty": within("{$}"),
        "a name may start with a digit": within("{$1}", "{$2a}", **{"1": "x"}),
        "after its first letter, a name may hold spaces and punctuation": within(
            "{$a b}", "{$a-b}", "{$a }", "{$a!}", a="x"
        ),
        "a `{$` that is never closed hides the next placeholder": within(
            "{$ {$a}", "{${$a}", "{$b and {$a}", a="x"
        ),
        "a value of None counts as missing": valued(None),
        "a value such as 0 or '' counts as missing": valued(0, "", False, []),
        "a placeholder inside a value is replaced, if the template has it further on": within(
            "{$a} {$b}", a="{$b}", b="x"
        )
        + within("{$a}{$b}", b="x", a="a {$b}!"),
        "a backslash before a letter or a digit in a value is read as an escape": valued(
            "\\1", "\\9", "C:\\new", "\\d", "\\\\a"
        ),
        "a placeholder with no value is left in place": within("{$a}"),
        "the error's `name` is the whole placeholder, braces and all": [
            f"try:\n    {case}\nexcept MissingValueError as error:\n    name = error.name\nname"
            for case in within("{$a}")
        ],
    }
