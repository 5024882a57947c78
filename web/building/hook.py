"""What `pip install ./web` runs."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, str(Path(self.root).parent / "src")]
        from building.page import build
        from building.tools import run

        run("npm", "ci", "--include=dev", "--no-audit", "--no-fund")
        build()
