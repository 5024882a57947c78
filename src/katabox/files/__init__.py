"""Plumbing for files: text, archives, safe writing, and what to ignore."""
