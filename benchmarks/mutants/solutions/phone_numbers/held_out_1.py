import re


def dialled(number):
    return re.sub("[^0-9]", "", number)


def find_conflict(numbers):
    seen = {}
    for number in sorted(numbers, key=lambda number: len(dialled(number))):
        keys = dialled(number)
        for length in range(1, len(keys) + 1):
            if keys[:length] in seen:
                return seen[keys[:length]], number
        seen[keys] = number
    return None


def is_consistent(numbers):
    if find_conflict(numbers):
        return False
    return True
