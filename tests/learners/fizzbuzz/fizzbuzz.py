from functools import cache

WORDS = {3: "Fizz", 5: "Buzz"}


@cache
def fizzbuzz(n):
    return "".join(word for factor, word in WORDS.items() if n % factor == 0) or f"{n}"


def count_to(last):
    return [fizzbuzz(n) for n in range(1, last + 1)]


def print_game(last=100):
    print("\n".join(count_to(last)))


if __name__ == "__main__":
    print_game()
