def is_consistent(numbers):
    """Return whether no number is a prefix of another."""
    raise NotImplementedError


def find_conflict(numbers):
    """Return a clashing pair as (shorter, longer), or None."""
    raise NotImplementedError
