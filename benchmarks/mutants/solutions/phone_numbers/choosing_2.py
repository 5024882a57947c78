def clean(number):
    return "".join(key for key in number if key.isdigit())


def is_consistent(numbers):
    cleaned = sorted([clean(number) for number in numbers])
    for place in range(len(cleaned) - 1):
        if cleaned[place + 1].startswith(cleaned[place]):
            return False
    return True


def find_conflict(numbers):
    ordered = sorted(numbers, key=clean)
    for place in range(1, len(ordered)):
        short, long = clean(ordered[place - 1]), clean(ordered[place])
        if long[: len(short)] == short:
            return ordered[place - 1], ordered[place]
    return None
