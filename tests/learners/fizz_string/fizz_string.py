def fizz_string(str):
    """Name a string by its first and last letters.

    >>> fizz_string("fib")
    'FizzBuzz'
    """
    return "Fizz" * (str[:1] == "f") + "Buzz" * (str[-1:] == "b") or str


if __name__ == "__main__":
    print(fizz_string(input("Word: ")))
