def hints(rows):
    """Return the rows with each safe square replaced by its count of mines."""
    raise NotImplementedError  # Replace this line with your code.
