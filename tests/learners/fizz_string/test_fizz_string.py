from fizz_string import *  # noqa: F403

NAMES = {"fig": "Fizz", "f": "Fizz", "dib": "Buzz", "b": "Buzz", "fib": "FizzBuzz"}


def check(word, expected):
    actual = fizz_string(str=word)  # noqa: F405
    print(word, "->", actual)
    assert actual == expected, f"{word!r} gave {actual!r}"


def test_named_words():
    for word, name in NAMES.items():
        check(word, name)


def test_other_words_are_unchanged():
    for word in ["", "abc", "Fig", "diB", "beef", "afba"]:
        check(word, word)
