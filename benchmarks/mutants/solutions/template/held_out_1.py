import re


class MissingValueError(LookupError):
    def __init__(self, name):
        super().__init__("no value for " + name)
        self.name = name


def evaluate(template, variables):
    pieces = re.split(r"[{][$]([^\W\d]\w*)[}]", template)
    for at in range(1, len(pieces), 2):
        if pieces[at] in variables:
            pieces[at] = f"{variables[pieces[at]]}"
        else:
            raise MissingValueError(pieces[at])
    return "".join(pieces)
