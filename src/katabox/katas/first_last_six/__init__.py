"""Look at both ends of a list."""

from .library import first_last_six

__all__ = ["first_last_six"]
