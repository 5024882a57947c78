def fizzbuzz(number):
    words = [word for factor, word in [(3, "Fizz"), (5, "Buzz")] if number % factor < 1]
    if len(words) == 0:
        words.append(str(number))
    return "".join(words)
