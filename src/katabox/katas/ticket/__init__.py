"""Work out a lottery ticket's prize."""

from .solution import ticket

__all__ = ["ticket"]
