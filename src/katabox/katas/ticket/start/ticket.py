def ticket():  # Add the parameters.
    """Work out a lottery ticket's prize."""
    raise NotImplementedError  # Replace this line with your code.
