"""Moved."""

from .syntax_errors import slip_in_syntax as slip_in_syntax
