from itertools import combinations


def keys(number):
    return [key for key in number if "0" <= key <= "9"]


def clash(one, other):
    return all(mine == theirs for mine, theirs in zip(keys(one), keys(other), strict=False))


def is_consistent(book):
    return not any(clash(one, other) for one, other in combinations(book, 2))


def find_conflict(book):
    for one, other in combinations(book, 2):
        if clash(one, other):
            if len(keys(one)) > len(keys(other)):
                return other, one
            return one, other
    return None
