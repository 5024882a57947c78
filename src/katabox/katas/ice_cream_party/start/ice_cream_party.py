def ice_cream_party(ice_cream, candy):
    """Rate the party: 0 for bad, 1 for good, 2 for great."""
    raise NotImplementedError  # Replace this line with your code.
