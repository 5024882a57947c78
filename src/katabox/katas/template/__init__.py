"""Fill in a template's placeholders."""

from .solution import MissingValueError, evaluate

__all__ = ["MissingValueError", "evaluate"]
