"""A platform's gradebook export: read as the roster, and given back with one column filled.

Bytes go in and bytes come out. Nothing here touches a disk, a process or the terminal.
"""

from .export import Export, read_gradebook
from .matching import Person

__all__ = ["Export", "Person", "read_gradebook"]
