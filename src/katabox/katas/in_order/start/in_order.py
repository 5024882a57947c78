def in_order(a, b, c, b_ok):
    """Return whether the numbers are in order."""
    raise NotImplementedError  # Replace this line with your code.
