def fizzbuzz(number: int) -> str:
    """Return Fizz for a multiple of 3, Buzz of 5, FizzBuzz of both, or else the digits.

    >>> [fizzbuzz(number) for number in (9, 10, 11, 15)]
    ['Fizz', 'Buzz', '11', 'FizzBuzz']
    """
    fizz = "Fizz" if number % 3 == 0 else ""
    buzz = "Buzz" if number % 5 == 0 else ""
    return fizz + buzz or str(number)
