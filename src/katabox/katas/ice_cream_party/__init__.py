"""Rate a party by rules that have an order."""

from .solution import ice_cream_party

__all__ = ["ice_cream_party"]
