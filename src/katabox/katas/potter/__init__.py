"""Find the lowest price for a basket of books."""

from .library import price

__all__ = ["price"]
