def double23():  # Add the parameters.
    """Does the list hold 2 twice, or 3 twice?"""
    raise NotImplementedError  # Replace this line with your code.
