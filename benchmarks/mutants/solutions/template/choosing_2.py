class MissingValueError(LookupError):
    def __init__(self, name):
        self.name = name


def evaluate(template, variables):
    parts = template.split("{$")
    out = [parts[0]]
    for part in parts[1:]:
        name, brace, rest = part.partition("}")
        if not brace or not name.isidentifier():
            out.append("{$" + part)
        elif name in variables:
            out.append(str(variables[name]) + rest)
        else:
            raise MissingValueError(name)
    return "".join(out)
