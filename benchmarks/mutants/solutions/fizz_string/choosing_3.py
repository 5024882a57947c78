def fizz_string(text):
    first, last = text[:1], text[-1:]
    if first == "f":
        return "FizzBuzz" if last == "b" else "Fizz"
    return "Buzz" if last == "b" else text
