def rotate_left(trio):
    """Return a new list, rotated one place to the left."""
    raise NotImplementedError  # Replace this line with your code.
