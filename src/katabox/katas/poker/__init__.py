"""Rank poker hands and name the winner."""

from .solution import rank, winner

__all__ = ["rank", "winner"]
