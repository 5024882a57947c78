"""Check that no phone number begins another."""

from .solution import find_conflict, is_consistent

__all__ = ["find_conflict", "is_consistent"]
