import re


class MissingValueError(LookupError):
    def __init__(self, name):
        super().__init__(f"there is no value for {name}")
        self.name = name


def evaluate(template, variables):
    text, done = "", 0
    for match in re.finditer(r"\{\$([a-zA-Z_]\w*)\}", template):
        try:
            value = variables[match.group(1)]
        except KeyError:
            raise MissingValueError(match.group(1)) from None
        text += template[done : match.start()] + str(value)
        done = match.end()
    return text + template[done:]
