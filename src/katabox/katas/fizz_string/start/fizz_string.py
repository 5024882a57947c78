def fizz_string():  # Add the parameters.
    """Name a string by its first and last letters."""
    raise NotImplementedError  # Replace this line with your code.
