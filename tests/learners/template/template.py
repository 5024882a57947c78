class MissingValueError(KeyError):
    def __init__(self, name, known=()):
        super().__init__(name)
        self.name = name
        self.known = sorted(known)

    def __str__(self):
        return f"please supply {self.name}"


def format(value):
    return str(value)


def evaluate(text, values):
    before, opener, rest = text.partition("{$")
    if not opener:
        return text
    name, closer, after = rest.partition("}")
    if not (closer and name.isidentifier()):
        return before + opener + evaluate(rest, values)
    if name not in values:
        raise MissingValueError(name, known=values)
    return before + format(values[name]) + evaluate(after, values)
