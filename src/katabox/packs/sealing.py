from .assignment import HEADING, MOST_BYTES, damaged

__all__ = ["HEADING", "MOST_BYTES", "damaged"]
