"""Count nuts between two limits."""

from .solution import successful_squirrel_party

__all__ = ["successful_squirrel_party"]
