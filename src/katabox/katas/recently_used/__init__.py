"""Keep a list of recent items, newest first."""

from .library import RecentlyUsedList

__all__ = ["RecentlyUsedList"]
