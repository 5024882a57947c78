"""A platform's gradebook export: read as the roster, and given back with one column filled.

Bytes go in and bytes come out. Nothing here touches a disk, a process or the terminal.
"""

from .export import Export, Filled, read_gradebook
from .matching import Matching, Person, Row

__all__ = ["Export", "Filled", "Matching", "Person", "Row", "read_gradebook"]
