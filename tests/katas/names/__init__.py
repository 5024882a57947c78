"""For each mistake's name, the cases that a learner might write after reading it."""

from itertools import product


def among(form, rows):
    """Return a function that writes a case for each row that meets a condition."""
    rows = list(rows)

    def where(condition=lambda *_: True, form=form):
        return [form.format(*row) for row in rows if condition(*row)]

    return where


def singly(values):
    return [(value,) for value in values]


def lists_of(values, lengths):
    return [list(items) for length in lengths for items in product(values, repeat=length)]


def unchanged(function):
    return f"given = {{!r}}\n{function}(given)\ngiven"
