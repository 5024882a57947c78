from string import ascii_letters, digits


class MissingValueError(LookupError):
    def __init__(self, name):
        super().__init__(name)
        self.name = name


def continues(held, sign):
    if held == "{":
        return sign == "$"
    if sign in digits:
        return len(held) > 2
    return sign in ascii_letters + "_"


def evaluate(template, variables):
    done, held = [], ""
    for sign in template:
        if sign == "}" and len(held) >= 3:
            if held[2:] not in variables:
                raise MissingValueError(held[2:])
            done.append(str(variables[held[2:]]))
            held = ""
        elif held and continues(held, sign):
            held += sign
        elif sign == "{":
            done.append(held)
            held = sign
        else:
            done.append(held + sign)
            held = ""
    return "".join(done) + held
