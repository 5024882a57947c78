from types import SimpleNamespace


def calc_stats(values):
    stats = SimpleNamespace(minimum=float("inf"), maximum=-float("inf"), count=0, total=0)
    while stats.count < len(values):
        value = values[stats.count]
        if stats.minimum > value:
            stats.minimum = value
        if stats.maximum < value:
            stats.maximum = value
        stats.total = stats.total + value
        stats.count = stats.count + 1
    if stats.count == 0:
        raise ValueError("nothing to summarise")
    stats.average = stats.total / stats.count
    return stats
