"""Spot two 2s or two 3s."""

from .library import double23

__all__ = ["double23"]
