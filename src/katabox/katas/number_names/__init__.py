"""Spell a number in English."""

from .library import spell

__all__ = ["spell"]
