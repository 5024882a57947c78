"""Spell a number in English."""

from .solution import spell

__all__ = ["spell"]
