"""Rebuild the bundled word lists from Debian's `scowl` package.

apt-get install scowl && python scripts/build_dictionary.py
"""

import codecs
import shutil
import sys
from itertools import groupby
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LEFT_OUT = Path(__file__).with_name("left_out.rot13")
DATA = Path(__file__).parent.parent / "src" / "katabox" / "ladder" / "data"
COMMON_SIZE, LARGEST_SIZE = 35, 60


def scowl_words(largest_size: int) -> set[str]:
    """Return the American and British words that use only a to z."""
    return {
        word
        for spelling in ("english", "american", "british")
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= largest_size
        for word in path.read_text(encoding="utf-8").split()
        if word.isascii() and word.isalpha() and word.islower()
    }


def left_out() -> set[str]:
    lines = [line for line in LEFT_OUT.read_text().splitlines() if not line.startswith("#")]
    return set(codecs.decode(" ".join(lines), "rot13").split())


def main() -> None:
    if not SCOWL.is_dir():
        sys.exit(f"{SCOWL} is missing: install Debian's scowl package")
    words = scowl_words(LARGEST_SIZE) - left_out()
    common = words & scowl_words(COMMON_SIZE)
    for name, chosen in (("common.txt", common), ("uncommon.txt", words - common)):
        by_length = groupby(sorted(sorted(chosen), key=len), key=len)
        paragraphs = ("\n".join(group) for _, group in by_length)
        (DATA / name).write_text("\n\n".join(paragraphs) + "\n", newline="\n")
        print(f"{name}: {len(chosen)} words")
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE.txt")


if __name__ == "__main__":
    main()
