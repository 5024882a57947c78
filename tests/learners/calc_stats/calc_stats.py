from typing import NamedTuple


class Summary(NamedTuple):
    count: int
    total: int
    minimum: int
    maximum: int

    @property
    def average(self):
        return self.total / self.count


class NoDataError(ValueError):
    pass


def extremes(values):
    min = max = values[0]
    for value in values:
        if value < min:
            min = value
        if value > max:
            max = value
    return min, max


def calc_stats(values):
    if not values:
        raise NoDataError("nothing to summarise")
    return Summary(len(values), sum(values), *extremes(values))
