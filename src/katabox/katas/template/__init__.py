"""Fill in a template's placeholders."""

from .library import MissingValueError, evaluate

__all__ = ["MissingValueError", "evaluate"]
