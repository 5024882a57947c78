"""Beginners' slips: each with its line, its cause and its fix. docs/slips.md lists the kinds."""
