"""The classroom ten, and the other katas about a few numbers."""

from itertools import accumulate, combinations, permutations, product

from katabox.katas.ticket import ticket as prize
from tests.katas.names import among, lists_of, singly, unchanged

FLAGS = (False, True)
PLACES = ("first", "second", "third")


def elevenish():
    where = among("elevenish({})", singly(range(-150, 150)))
    return {
        "the multiples themselves do not count": where(lambda n: n % 11 == 0),
        "the multiples of 11 stop at 99": where(lambda n: n > 99 and n % 11 == 0),
        "only multiples of 11 count": where(lambda n: n % 11 == 1),
        "two above a multiple counts too": where(lambda n: n % 11 == 2),
        "one below a multiple counts, instead of one above": where(lambda n: n % 11 in (1, 10)),
        "one below a multiple counts too": where(lambda n: n % 11 == 10),
        "zero is left out": where(lambda n: n == 0),
        "no negative number counts": where(lambda n: n < 0 and n % 11 < 2),
        "a negative number loses its sign, so -10 does not count and -12 does": where(
            lambda n: n < 0 and n % 11 in (1, 10)
        ),
    }


def successful_squirrel_party():
    def on(is_weekend, *nuts):
        return [f"successful_squirrel_party({each}, {is_weekend})" for each in nuts]

    many = range(61, 150)
    return {
        "exactly 40 nuts are too few on a weekday": on(False, 40),
        "39 nuts are enough on a weekday": on(False, 39),
        "weekdays have no upper limit": on(False, *many),
        "exactly 60 nuts are too many on a weekday": on(False, 60),
        "61 nuts are still fine on a weekday": on(False, 61),
        "the limit of 60 holds at the weekend, instead of on weekdays": on(False, *many)
        + on(True, *many),
        "the weekend has the same upper limit": on(True, *many),
        "the weekend has an upper limit of 100": on(True, 101, 5000),
        "any number of nuts will do at the weekend": on(True, *range(40)),
        "39 nuts are enough at the weekend": on(True, 39),
        "exactly 40 nuts are too few at the weekend": on(True, 40),
    }


def ice_cream_party():
    where = among("ice_cream_party({}, {})", product(range(24), repeat=2))
    return {
        "a party is bad only when both amounts are under 5": where(lambda i, c: (i < 5) != (c < 5)),
        "4 of ice cream is enough": where(lambda i, c: i == 4 < c),
        "4 of candy is enough": where(lambda i, c: c == 4 < i),
        "5 of ice cream is too little": where(lambda i, c: i == 5 <= c),
        "5 of candy is too little": where(lambda i, c: c == 5 <= i),
        "exactly twice as much candy is not great": where(lambda i, c: c == 2 * i >= 10),
        "exactly twice as much ice cream is not great": where(lambda i, c: i == 2 * c >= 10),
        "more than twice as much candy is not great": where(lambda i, c: c > 2 * i >= 10),
        "more than twice as much ice cream is not great": where(lambda i, c: i > 2 * c >= 10),
        "with enough of both, candy that is one short of double is great": where(
            lambda i, c: c + 1 == 2 * i >= 10
        ),
        "with enough of both, ice cream that is one short of double is great": where(
            lambda i, c: i + 1 == 2 * c >= 10
        ),
        "double is great even when an amount is under 5": where(
            lambda *both: min(both) < 5 and max(both) >= 2 * min(both)
        ),
        "an amount of zero causes a division by zero": where(lambda *both: 0 in both),
    }


def in_order():
    trios = list(product((-2, 0, 1, 2, 3, 7), repeat=3))
    usual, with_b_ok = (among(f"in_order({{}}, {{}}, {{}}, {flag})", trios) for flag in FLAGS)
    return {
        "without b_ok, a step of one is too small": usual(
            lambda a, b, c: a < b < c and 1 in (b - a, c - b)
        ),
        "without b_ok, a step of more than one is too big": usual(
            lambda a, b, c: a < b < c > a + 2
        ),
        "without b_ok, one rising step is enough": usual(lambda a, b, c: (a < b) != (b < c)),
        "without b_ok, b may be less than a": usual(lambda a, b, c: a > b < c),
        "without b_ok, c may be less than b": usual(lambda a, b, c: a < b > c),
        "without b_ok, b may equal a": usual(lambda a, b, c: a == b < c),
        "without b_ok, c may equal b": usual(lambda a, b, c: a < b == c),
        "with b_ok, b must still be greater than a": with_b_ok(lambda a, b, c: a >= b < c),
        "with b_ok, a b that is greater than a is out of order": with_b_ok(
            lambda a, b, c: a < b < c
        ),
        "with b_ok, c must also be greater than a": with_b_ok(lambda a, b, c: b < c <= a),
        "with b_ok, c has to be greater than a, instead of b": with_b_ok(
            lambda a, b, c: (c > a) != (c > b)
        ),
        "with b_ok, c may be less than b": with_b_ok(lambda a, b, c: c < b),
        "with b_ok, c may equal b": with_b_ok(lambda a, b, c: c == b),
    }


def first_last_six():
    where = among("first_last_six({})", singly(lists_of((-6, 5, 6, 7), range(1, 6))))
    return {
        "only the last number is looked at": where(lambda n: n[0] == 6 != n[-1]),
        "only the first number is looked at": where(lambda n: n[0] != 6 == n[-1]),
        "both ends must be 6": where(lambda n: (n[0] == 6) != (n[-1] == 6)),
        "the third number is taken for the last, in a list of four or more": where(
            lambda n: len(n) > 3 and n[0] != 6 and (n[2] == 6) != (n[-1] == 6)
        ),
        "a first number under 6 counts too": where(lambda n: n[0] < 6 != n[-1]),
        "a last number under 6 counts too": where(lambda n: n[-1] < 6 != n[0]),
        "a first number over 6 counts too": where(lambda n: n[0] > 6 != n[-1]),
        "a last number over 6 counts too": where(lambda n: n[-1] > 6 != n[0]),
        "a 6 in the middle counts too": where(lambda n: 6 in n and n[0] != 6 != n[-1]),
        "a list of one number fails": where(lambda n: len(n) == 1),
        "a 6 on its own does not count": where(lambda n: n == [6]),
        "any list of one number counts": where(lambda n: len(n) == 1 and n != [6]),
        "the last number is taken out of the caller's list": where(
            form=unchanged("first_last_six")
        ),
    }


def rotate_left():
    where = among("rotate_left({})", singly(lists_of((-1, 0, 4, 9), [3])))
    different = where(lambda trio: len(set(trio)) == 3)
    return {
        "the list is rotated to the right": different,
        "the list is reversed": different,
        "the first two numbers just swap": different,
        "the first number is overwritten before it is moved": different,
        "a repeat of the first number is lost": where(lambda trio: trio[0] in trio[1:]),
        "the caller's own list is rotated": where(
            lambda trio: len(set(trio)) > 1, unchanged("rotate_left")
        ),
    }


def less_by_ten():
    where = among("less_by_ten({}, {}, {})", product((-5, 0, 1, 5, 9, 10, 11, 20, 30), repeat=3))

    def gaps(numbers):
        return [abs(one - other) for one, other in combinations(numbers, 2)]

    return {
        "a widest gap of exactly 10 is not enough": where(lambda *n: max(gaps(n)) == 10),
        "only a gap of exactly 10 counts": where(lambda *n: max(gaps(n)) > 10 not in gaps(n)),
        "the number must be 10 below both others": where(
            lambda *n: sorted(n)[1] < min(n) + 10 <= max(n)
        ),
        "a negative number loses its sign, so -5 is not 10 less than 5": where(
            lambda *n: (min(n), max(n)) == (-5, 5)
        ),
        **{
            f"a gap of 9 between the {PLACES[i]} and {PLACES[j]} numbers is enough": where(
                lambda *n, i=i, j=j: abs(n[i] - n[j]) == 9 == max(gaps(n))
            )
            for i, j in combinations(range(3), 2)
        },
        **{
            f"a {PLACES[i]} number exactly 10 below the {PLACES[j]} is missed, "
            "when the other lies between them": where(
                lambda *n, i=i, j=j, k=k: n[i] < n[k] < n[j] == n[i] + 10
            )
            for i, j, k in permutations(range(3))
        },
    }


def fizz_string():
    where = among("fizz_string({!r})", singly(map("".join, lists_of("fbaFB", range(5)))))
    return {
        "a plain Fizz is followed by the rest of the string": where(
            lambda s: s[1:] and s[0] == "f" and s[-1] != "b"
        ),
        "a plain Buzz comes after the rest of the string": where(
            lambda s: s[1:] and s[0] != "f" and s[-1] == "b"
        ),
        "Buzz is for a b at the start, instead of the end": where(
            lambda s: (s[:1] == "b") != (s[-1:] == "b")
        ),
        "Buzz is for a b as the third letter, instead of the last": where(
            lambda s: (s[2:3] == "b") != (s[-1:] == "b")
        ),
        "an f or a b on its own is too short to count": where(lambda s: s in ("f", "b")),
        "FizzBuzz is never the answer": where(lambda s: s[:1] + s[-1:] == "fb"),
        "nothing is returned for other strings": where(lambda s: s[:1] != "f" and s[-1:] != "b"),
        "an f anywhere gives Fizz": where(lambda s: s.find("f") > 0),
        "a b anywhere gives Buzz": where(lambda s: "b" in s and s[-1] != "b"),
        "the empty string causes a crash": where(lambda s: not s),
        "a capital F at the start counts too": where(lambda s: s[:1] == "F"),
        "a capital B at the end counts too": where(lambda s: s[-1:] == "B"),
        "other strings lose their capitals": where(
            lambda s: s != s.lower() and s[0] != "f" and s[-1] != "b"
        ),
    }


def double23():
    where = among("double23({})", singly(lists_of(range(-1, 7), range(3))))
    return {
        "only two 3s count": where(lambda n: n == [2, 2]),
        "only two 2s count": where(lambda n: n == [3, 3]),
        "any equal pair counts": where(lambda n: n[1:] and n[0] == n[1] not in (2, 3)),
        "two 4s count too": where(lambda n: n == [4, 4]),
        "two 1s count too": where(lambda n: n == [1, 1]),
        "a 2 with a 3 counts": where(lambda n: set(n) == {2, 3}),
        "any pair that starts with 2 counts": where(lambda n: n[1:] and n[0] == 2 != n[1]),
        "any pair that starts with 3 counts": where(lambda n: n[1:] and n[0] == 3 != n[1]),
        "any pair that ends with 2 counts": where(lambda n: n[1:] and n[1] == 2 != n[0]),
        "any pair that ends with 3 counts": where(lambda n: n[1:] and n[1] == 3 != n[0]),
        "a 2 or a 3 on its own is counted twice": where(lambda n: n in ([2], [3])),
        "the empty list causes a crash": where(lambda n: not n),
        "the numbers are taken out of the caller's list": where(len, unchanged("double23")),
    }


def ticket():
    trios = product((0, 1, 3, 4, 6, 7, 10, 11, 13, 20), repeat=3)
    rows = [(a, b, c, prize(a, b, c), [a + b, b + c, a + c], [a - c, b - c]) for a, b, c in trios]
    every = among("ticket({}, {}, {})", rows)

    def winning(amount, condition):
        return every(lambda *row: row[3] == amount and condition(*row[4:]))

    def only_by(place):
        return winning(10, lambda sums, _: sums[place] == 10 and sums.count(10) == 1)

    return {
        "a+b cannot win the prize of 10": only_by(0),
        "b+c cannot win the prize of 10": only_by(1),
        "a+c cannot win the prize of 10": only_by(2),
        "a sum under 10 wins too": winning(0, lambda sums, _: min(sums) < 10),
        "a sum over 10 wins too": winning(0, lambda sums, _: max(sums) > 10),
        "a+b is never compared with b+c": winning(5, lambda _, gaps: gaps[1] != 10),
        "a+b is never compared with a+c": winning(5, lambda _, gaps: gaps[0] != 10),
        "a gap of more than 10 wins too": winning(0, lambda _, gaps: max(gaps) > 10),
        "a gap of less than 10 wins too": winning(
            0, lambda _, gaps: any(0 < gap < 10 for gap in gaps)
        ),
        "10 less counts, instead of 10 more": winning(0, lambda _, gaps: -10 in gaps)
        + winning(5, lambda _, gaps: -10 not in gaps),
        "10 less counts, as well as 10 more": winning(0, lambda _, gaps: -10 in gaps),
        "the prize of 5 is decided before the prize of 10": winning(10, lambda _, gaps: 10 in gaps),
    }


def fizzbuzz():
    where = among("fizzbuzz({})", singly(range(1, 200)))
    return {
        "other numbers come back as an int": where(lambda n: n % 3 and n % 5),
        "a plain Fizz is only for 3 itself": where(lambda n: n > 3 and n % 3 == 0 and n % 5),
        "a plain Buzz is only for 5 itself": where(lambda n: n > 5 and n % 5 == 0 and n % 3),
        "only a number that ends in 5 is a multiple of 5": where(lambda n: n % 10 == 0),
        "only a number that ends in 0 is a multiple of 5": where(lambda n: n % 10 == 5),
        "both together give only Fizz": where(lambda n: n % 15 == 0),
        "both together give BuzzFizz": where(lambda n: n % 15 == 0),
        "FizzBuzz is only for 15 itself": where(lambda n: n > 15 and n % 15 == 0),
    }


def calc_stats():
    lists = lists_of((-3, -1, 0, 2, 5), range(1, 5)) + lists_of((-(10**7), 10**7, 10**8), [1, 2])
    least, most, count, total, average = (
        among(f"calc_stats({{}}).{fact}", singly(lists))
        for fact in ("minimum", "maximum", "count", "total", "average")
    )

    def extremes(condition):
        return least(lambda n: condition(n, min(n))) + most(lambda n: condition(n, max(n)))

    return {
        "the first of several numbers is missed when it is the smallest or the largest": extremes(
            lambda n, extreme: n[1:] and extreme not in n[1:]
        ),
        "the last of several numbers is missed when it is the smallest or the largest": extremes(
            lambda n, extreme: n[1:] and extreme not in n[:-1]
        ),
        "the minimum is the last number below the first, even after a smaller one": least(
            lambda n: min(n) < n[-1] < n[0]
        ),
        "the maximum is the last number above the first, even after a larger one": most(
            lambda n: max(n) > n[-1] > n[0]
        ),
        "the minimum is 0 when every number is positive": least(lambda n: min(n) > 0),
        "the maximum is 0 when every number is negative": most(lambda n: max(n) < 0),
        "a minimum or maximum of 0 is lost, unless the list ends with it": extremes(
            lambda n, extreme: extreme == 0 != n[-1]
        ),
        "the minimum is never above a million, nor the maximum below minus a million": least(
            lambda n: min(n) > 10**6
        )
        + most(lambda n: max(n) < -(10**6)),
        "the count that is returned is the last index, one too few": count(),
        "the total leaves out the first number": total(lambda n: n[0]),
        "a repeated number is counted once": count(lambda n: len(set(n)) < len(n)),
        "the average is rounded to two decimal places": average(lambda n: 100 * sum(n) % len(n)),
        "a list of one number is refused": count(lambda n: len(n) == 1),
        "the caller's list gets sorted": count(lambda n: n != sorted(n), unchanged("calc_stats")),
        "an empty list gives statistics of 0": ["calc_stats([])"],
    }


def cinema_price():
    def aged(*ages):
        return [f"run('{age}')" for age in ages]

    return {
        "a child of 4 has to pay": aged(4),
        "a baby of 0 has to pay": aged(0),
        "a child of 5 goes free": aged(5),
        "someone of 17 pays 10": aged(17),
        "someone of 18 pays 6": aged(18),
        "someone of 64 pays 7": aged(64),
        "someone of 65 pays 10": aged(65),
        "someone over 65 pays 10": aged(*range(66, 120)),
    }


def savings_goal():
    runs = (
        ((goal, *weeks), goal, weeks, list(accumulate(weeks, initial=0)))
        for goal, weeks in product(range(7), lists_of(range(5), range(6)))
    )
    whole = (run for run in runs if max(run[3][:-1], default=-1) < run[1] <= run[3][-1])
    every = among("run(*{})", whole)

    def where(condition):
        return every(lambda _, *run: condition(*run))

    return {
        "what is left over forgets all but the last week's savings": where(
            lambda goal, weeks, saved: any(weeks[:-1])
        ),
        "a goal that needs a fourth week is given up": where(lambda goal, weeks, saved: weeks[3:]),
        "a week that brings the savings to exactly the goal is not the last": where(
            lambda goal, weeks, saved: weeks and saved[-1] == goal
        ),
        "savings that are 1 short of the goal are enough": where(
            lambda goal, weeks, saved: goal - 1 in saved
        ),
        "a week with nothing saved is not counted": where(lambda goal, weeks, saved: 0 in weeks),
        "a goal of 0 still takes one week": where(lambda goal, weeks, saved: goal == 0),
    }
