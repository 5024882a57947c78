"""Sandboxes in processes of this machine: forked, spawned, or inside bubblewrap."""
