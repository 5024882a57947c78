def fizz_string(word):
    fizz = len(word) > 0 and word[0] == "f"
    buzz = len(word) > 0 and word[len(word) - 1] == "b"
    if fizz and not buzz:
        return "Fizz"
    elif buzz and not fizz:
        return "Buzz"
    elif fizz:
        return "FizzBuzz"
    else:
        return word
