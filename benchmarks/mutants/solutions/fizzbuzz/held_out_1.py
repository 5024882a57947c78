def divides(factor, number):
    return number // factor * factor == number


def fizzbuzz(n):
    if divides(3, n):
        return "FizzBuzz" if divides(5, n) else "Fizz"
    return "Buzz" if divides(5, n) else str(n)
