"""Where each release's files are. The release itself made them, so they are never made again."""

from pathlib import Path

STORED = Path(__file__).with_name("stored")
FIRST, SECOND = STORED / "0.1.0", STORED / "0.2.0"
RELEASES = sorted(folder.name for folder in STORED.glob("*.*.*"))
