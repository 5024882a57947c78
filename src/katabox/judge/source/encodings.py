"""For those that have not moved yet."""

from katabox.files.text import as_utf8

from .runnable import in_utf8

__all__ = ["as_utf8", "in_utf8"]
