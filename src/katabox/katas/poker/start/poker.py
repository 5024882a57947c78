def rank(hand):
    """Return a value that is greater for a better hand."""
    raise NotImplementedError


def winner(black, white):
    """Return Black, White or Tie."""
    raise NotImplementedError
