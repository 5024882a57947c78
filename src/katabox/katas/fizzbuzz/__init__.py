"""Count, with Fizz for threes and Buzz for fives."""

from .solution import fizzbuzz

__all__ = ["fizzbuzz"]
