"""Rank poker hands and name the winner."""

from .library import rank, winner

__all__ = ["rank", "winner"]
