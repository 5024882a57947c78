def spell(number):
    """Return the number's name in English."""
    raise NotImplementedError  # Replace this line with your code.
