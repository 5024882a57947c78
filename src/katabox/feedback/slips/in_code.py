"""Moved."""

from .failing_code import slip_behind as slip_behind
from .failing_code import wrong_type as wrong_type
