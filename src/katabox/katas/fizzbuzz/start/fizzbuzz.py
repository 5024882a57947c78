def fizzbuzz(number):
    """Return Fizz, Buzz, FizzBuzz or the digits."""
    raise NotImplementedError  # Replace this line with your code.
