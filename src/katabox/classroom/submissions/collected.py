from .collection import Found, collect

__all__ = ["Found", "collect"]
