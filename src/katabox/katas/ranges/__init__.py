"""Intersect ranges of integers and of floats."""

from .solution import FloatRange, Range

__all__ = ["FloatRange", "Range"]
