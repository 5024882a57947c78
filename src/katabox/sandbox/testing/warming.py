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
    stand_ins = {name: PutOff(name) for name in names if name not in sys.modules}
    sys.modules.update(stand_ins)
    for name, substitution in stand_ins.items():
        package, _, member = name.rpartition(".")
        if package:
            setattr(import_module(package), member, substitution)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]
