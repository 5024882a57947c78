"""Spot two 2s or two 3s."""

from .solution import double23

__all__ = ["double23"]
