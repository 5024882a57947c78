class MissingValueError(LookupError):
    def __init__(self, name):
        super().__init__(name)
        self.name = name


def is_name(text):
    if text == "" or text[0].isdigit():
        return False
    return all(letter.isalnum() or letter == "_" for letter in text)


def evaluate(template, variables):
    result = ""
    i = 0
    while i < len(template):
        if template[i : i + 2] == "{$":
            end = template.find("}", i)
            name = template[i + 2 : end]
            if end != -1 and is_name(name):
                if name not in variables:
                    raise MissingValueError(name)
                result += str(variables[name])
                i = end + 1
                continue
        result += template[i]
        i += 1
    return result
