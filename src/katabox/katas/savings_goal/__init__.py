"""Add up weekly savings until they reach a goal."""

from .library import savings_goal

__all__ = ["savings_goal"]
