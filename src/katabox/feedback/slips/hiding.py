"""Moved."""

from .failing_code import defined_twice as defined_twice
