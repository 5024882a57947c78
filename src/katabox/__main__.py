import os
import sys

# `python -m` puts the current folder first, where a learner's random.py would replace Python's.
if sys.path and sys.path[0] in ("", os.getcwd()):  # noqa: PTH109
    del sys.path[0]

from katabox.cli import main

if __name__ == "__main__":
    sys.exit(main())
