import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

import katabox

from . import grading, katas, ladder, mutants, practice, regrading, tournament, web, web_grading

GROUPS = {
    "katas": katas.rows,
    "ladder": ladder.rows,
    "tournament": tournament.rows,
    "mutants": mutants.rows,
    "practice": practice.rows,
    "grading": grading.rows,
    "regrading": regrading.rows,
    "web": web.rows,
    "web_grading": web_grading.rows,
}
ON_REQUEST = {"scale": grading.scale_rows}

parser = argparse.ArgumentParser(description="Time katabox beside its peers.")
parser.add_argument(
    "groups", nargs="*", metavar="GROUP", help=f"any of: {', '.join(GROUPS | ON_REQUEST)}"
)
chosen = parser.parse_args().groups or list(GROUPS)
if unknown := set(chosen) - set(GROUPS | ON_REQUEST):
    parser.error(f"there is no group {unknown.pop()}")

# An installed package has its bytecode, as the peers do; a checkout may not.
compileall.compile_dir(Path(katabox.__file__).parent, quiet=1)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for group in chosen:
    print(f"\n## {group}\n")
    with tempfile.TemporaryDirectory() as scratch:
        for row in (GROUPS | ON_REQUEST)[group](Path(scratch)):
            print(f"| {' | '.join(row)} |", flush=True)
