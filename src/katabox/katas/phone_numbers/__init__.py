"""Check that no phone number begins another."""

from .library import find_conflict, is_consistent

__all__ = ["find_conflict", "is_consistent"]
