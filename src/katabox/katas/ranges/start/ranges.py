class Range:
    """The integers from start up to, but not including, stop."""

    def __init__(self, start, stop):
        """Set start, stop and is_empty."""
        raise NotImplementedError

    def __contains__(self, number):
        """Answer `number in self`."""
        raise NotImplementedError

    def __eq__(self, other):
        """Answer `self == other`."""
        raise NotImplementedError

    def intersection(self, other):
        """Return the range of the numbers that are in both."""
        raise NotImplementedError


class FloatRange:
    """The floats from start up to, but not including, stop."""

    def __init__(self, start, stop):
        """Set start, stop and is_empty."""
        raise NotImplementedError

    def __contains__(self, number):
        """Answer `number in self`."""
        raise NotImplementedError

    def __eq__(self, other):
        """Answer `self == other`."""
        raise NotImplementedError

    def intersection(self, other):
        """Return the range of the numbers that are in both."""
        raise NotImplementedError
