"""The slow part of a tests sandbox's start, which needs no bench and so can be done early."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

# pytest imports these to colour its reports and to find plugins. A check does neither, and they
# take a fifth of the import.
SELDOM_USED = (
    *("pygments", "pygments.formatters", "pygments.formatters.terminal", "pygments.lexer"),
    *("pygments.lexers", "pygments.lexers.diff", "pygments.lexers.python", "importlib.metadata"),
)


def warm_up() -> None:
    with put_off(SELDOM_USED):
        import_module("pytest")
    import_module(f"{__package__}.rounds").started_session()


def warm_up_for_many() -> None:
    """In a process that many sandboxes are copied from, load what only some of them need."""
    warm_up()
    for module in ("katabox.sandbox.code", "katabox.sandbox.reference", "decimal", "textwrap"):
        import_module(module)
    import_module(f"{__package__}.session").unittest_plugin()


class PutOff(ModuleType):
    """Stands for a module. Calling anything taken from it loads the real one."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)

        def member(*arguments: object, **keywords: object) -> object:
            return getattr(import_module(self.__name__), name)(*arguments, **keywords)

        return member


@contextmanager
def put_off(names: tuple[str, ...]) -> Iterator[None]:
    placeholders = {name: PutOff(name) for name in names if name not in sys.modules}
    sys.modules.update(placeholders)
    for name, placeholder in placeholders.items():
        package, _, member = name.rpartition(".")
        if package:
            setattr(import_module(package), member, placeholder)
    try:
        yield
    finally:
        for name in placeholders:
            del sys.modules[name]
