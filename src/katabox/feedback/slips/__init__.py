"""Beginners' slips: each with its line, its cause and its fix. docs/slips.md maps these files.

Every check imports `notes`. What `notes` does not import is loaded only when a check fails.
"""
