"""Katas for learning to program test-first."""

__all__ = ["__version__"]

__version__ = "0.3.0"
