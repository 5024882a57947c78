"""Moved."""

from .source_file import TOO_TANGLED as TOO_TANGLED
from .source_file import SourceFile

File = SourceFile
