"""Moved."""

from .notes import noted_slips as noted_slips
