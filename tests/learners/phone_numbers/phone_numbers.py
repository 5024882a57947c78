from itertools import permutations

import dialling


def all_conflicts(phone_book):
    for short, long in permutations(reversed(phone_book), 2):
        if dialling.digits(long).startswith(dialling.digits(short)):
            yield short, long


def find_conflict(phone_book):
    return next(all_conflicts(phone_book), None)


def is_consistent(phone_book):
    return find_conflict(phone_book) is None
