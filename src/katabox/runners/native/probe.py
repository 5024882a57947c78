"""Run under a launcher, to see that a sandbox would have what it needs there."""

import os
from importlib.util import find_spec


def main() -> None:
    if find_spec("pytest") is None:
        raise SystemExit("pytest cannot be found")
    os.mkdir("probe")
