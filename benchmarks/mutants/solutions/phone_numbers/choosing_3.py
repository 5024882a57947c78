def clean(number):
    number = number.replace(" ", "").replace("-", "").replace(".", "")
    return number.replace("(", "").replace(")", "")


def find_conflict(numbers):
    for place, first in enumerate(numbers):
        for second in numbers[place + 1 :]:
            if clean(second).startswith(clean(first)):
                return first, second
            if clean(first).startswith(clean(second)):
                return second, first
    return None


def is_consistent(numbers):
    if len(numbers) < 2:
        return True
    return not find_conflict(numbers)
