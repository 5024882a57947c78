def fizz_string(text):
    if text.startswith("f") and text.endswith("b"):
        return "FizzBuzz"
    if text.startswith("f"):
        return "Fizz"
    if text.endswith("b"):
        return "Buzz"
    return text
