def first_last_six(numbers):
    """Return whether 6 is first or last."""
    raise NotImplementedError  # Replace this line with your code.
