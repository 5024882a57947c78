"""Moved."""

from .stray_files import StrayFiles

Places = StrayFiles
