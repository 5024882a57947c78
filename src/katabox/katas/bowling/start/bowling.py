def score(rolls):
    """Return the score of a complete game."""
    raise NotImplementedError  # Replace this line with your code.
