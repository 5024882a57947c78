"""Tell whether three numbers rise."""

from .solution import in_order

__all__ = ["in_order"]
