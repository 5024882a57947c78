"""Rotate three numbers into a new list."""

from .library import rotate_left

__all__ = ["rotate_left"]
