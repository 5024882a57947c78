"""The practice loop: workspaces, the four verdicts, history and commits. It names no kata."""
