"""Keep a list of recent items, newest first."""

from .solution import RecentlyUsedList

__all__ = ["RecentlyUsedList"]
