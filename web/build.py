"""Build the page into katabox_web/. Run `npm ci` in this folder first."""

import sys
from pathlib import Path

WEB = Path(__file__).resolve().parent

if __name__ == "__main__":
    sys.path.insert(0, str(WEB.parent / "src"))  # This katabox, whichever one is installed.
    from building.page import build

    page = build()
    print(f"{page} ({page.stat().st_size / 1e6:.1f} MB)")
