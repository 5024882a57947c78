def fizz_string(text):
    parts = []
    if text.find("f") == 0:
        parts.append("Fizz")
    if text[::-1].find("b") == 0:
        parts.append("Buzz")
    return "".join(parts) if parts else text
