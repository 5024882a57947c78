"""Sandboxes in a page's web workers. Nothing here may block, so messages and ticks drive it."""
