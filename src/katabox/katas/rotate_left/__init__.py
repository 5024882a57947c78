"""Rotate three numbers into a new list."""

from .solution import rotate_left

__all__ = ["rotate_left"]
