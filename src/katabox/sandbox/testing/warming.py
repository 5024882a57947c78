"""The slow part of a tests sandbox's start, which needs no bench and so can be done early."""

from importlib import import_module

from .session import started_session


def warm_up() -> None:
    import_module(f"{__package__}.rounds")
    started_session()
