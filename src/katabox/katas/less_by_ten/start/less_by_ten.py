def less_by_ten():  # Add the parameters.
    """Is one of three numbers at least 10 less than another?"""
    raise NotImplementedError  # Replace this line with your code.
