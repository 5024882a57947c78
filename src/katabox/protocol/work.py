"""A learner's files for one kata, by their paths within its folder."""

import sys
from collections.abc import Mapping

Work = Mapping[str, bytes]

CONFTEST = "conftest.py"
SCRATCH_PREFIX = "katabox-"
LEARNERS_FOLDER = "work"  # Within a sandbox's scratch folder.
PYTEST_MODULES = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")


def base_name(file: str) -> str:
    return file.rpartition("/")[2]


def is_test_file(file: str) -> bool:
    stem = base_name(file).removesuffix(".py")
    is_named_so = stem.startswith("test_") or stem.endswith("_test")
    return file.endswith(".py") and is_named_so and stem.isidentifier()


def function_id(test: str) -> str:
    """Return a test's id without its row of parameters."""
    file, mark, rest = test.partition("::")
    return file + mark + rest.partition("[")[0]


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_taken(module: str) -> bool:
    """Return whether Python, pytest or katabox has a module of this name."""
    return module in sys.stdlib_module_names or module in PYTEST_MODULES or module == "katabox"
