class MissingValueError(LookupError):
    """Raise it like this: raise MissingValueError("city")."""

    def __init__(self, name):
        super().__init__(f"there is no value for {name}")
        self.name = name


def evaluate(template, variables):
    """Return the template with its placeholders filled in."""
    raise NotImplementedError  # Replace this line with your code.
