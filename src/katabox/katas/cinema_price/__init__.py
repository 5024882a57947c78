"""The price of a seat at the cinema, by age."""

from .library import cinema_price

__all__ = ["cinema_price"]
