def successful_squirrel_party(nuts, is_weekend):
    """Return whether the party is a success."""
    raise NotImplementedError  # Replace this line with your code.
