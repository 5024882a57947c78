"""Find the lowest price for a basket of books."""

from .solution import price

__all__ = ["price"]
