def fizz_string(text: str) -> str:
    """Return Fizz for a first f, Buzz for a last b, FizzBuzz for both, or else the text.

    >>> fizz_string("fib")
    'FizzBuzz'
    """
    fizz = "Fizz" if text.startswith("f") else ""
    buzz = "Buzz" if text.endswith("b") else ""
    return fizz + buzz or text
