"""Pointing users of IDLE and Thonny to check.py."""

from pathlib import Path

from katabox.console.terminal import harmless, wrapped
from katabox.workspace.editors import CHECK_FILE


def show_check_file(root: Path) -> None:
    if (path := root.absolute() / CHECK_FILE).exists():
        print(wrapped("In IDLE or Thonny, F5 on your own files runs no test. To check, run:"))
        print(harmless(f"  {path}"))
