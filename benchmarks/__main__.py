import argparse
import compileall
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

import katabox

# Each is a module with `rows`, imported only when chosen, since it needs its own peers.
GROUPS = (
    *("katas", "ladder", "tournament", "mutants"),
    *("practice", "grading", "regrading", "web", "web_grading"),
)
ON_REQUEST = ("scale",)

parser = argparse.ArgumentParser(description="Time katabox beside its peers.")
parser.add_argument(
    "groups", nargs="*", metavar="GROUP", help=f"any of: {', '.join(GROUPS + ON_REQUEST)}"
)
chosen = parser.parse_args().groups or GROUPS
if unknown := set(chosen) - set(GROUPS + ON_REQUEST):
    parser.error(f"there is no group {unknown.pop()}")

# An installed package has its bytecode, as the peers do; a checkout may not.
compileall.compile_dir(Path(katabox.__file__).parent, quiet=1)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for group in chosen:
    print(f"\n## {group}\n")
    with tempfile.TemporaryDirectory() as scratch:
        for row in import_module(f"{__package__}.{group}").rows(Path(scratch)):
            print(f"| {' | '.join(row)} |", flush=True)
