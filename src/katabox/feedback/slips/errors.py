"""Moved."""

from .runtime_errors import slip_in_error as slip_in_error
