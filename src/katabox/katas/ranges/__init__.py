"""Intersect ranges of integers and of floats."""

from .library import FloatRange, Range

__all__ = ["FloatRange", "Range"]
