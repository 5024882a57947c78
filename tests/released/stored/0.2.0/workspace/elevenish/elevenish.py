def elevenish(n):
    """Return whether n is a multiple of 11, or one more than one."""
    raise NotImplementedError  # Replace this line with your code.
