def leap_year(year):
    """Return whether the year has a 29 February."""
    raise NotImplementedError  # Replace this line with your code.
