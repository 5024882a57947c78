"""Name a string by its first and last letters."""

from .solution import fizz_string

__all__ = ["fizz_string"]
