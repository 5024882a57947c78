from types import SimpleNamespace


def calc_stats(numbers):
    if len(numbers) == 0:
        raise ValueError("no numbers")
    minimum = numbers[0]
    maximum = numbers[0]
    total = 0
    for number in numbers:
        if number < minimum:
            minimum = number
        if number > maximum:
            maximum = number
        total += number
    average = total / len(numbers)
    return SimpleNamespace(
        minimum=minimum, maximum=maximum, count=len(numbers), total=total, average=average
    )
