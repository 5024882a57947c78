"""Find a gap of ten among three numbers."""

from .solution import less_by_ten

__all__ = ["less_by_ten"]
