"""Spot a multiple of 11, or one more."""

from .solution import elevenish

__all__ = ["elevenish"]
