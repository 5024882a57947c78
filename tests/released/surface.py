"""Describing what programs may rely on: exported names, their parameters, commands and options."""

import inspect
from importlib import import_module

import click

from katabox.cli import kata


def parameters(function):
    """Return the parameters as [name, kind, default], or None where Python cannot read them."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, default_of(p)] for p in found]


def default_of(parameter):
    if parameter.default is parameter.empty:
        return None
    return "a function" if callable(parameter.default) else repr(parameter.default)


def exports(module_name):
    module = import_module(module_name)
    return {name: described(getattr(module, name)) for name in module.__all__}


def described(value):
    members = [n for n in dir(value) if n[0] != "_"] if isinstance(value, type) else []
    if isinstance(value, type) and issubclass(value, BaseException):
        members = [name for name in members if not hasattr(BaseException, name)]
    return {"parameters": parameters(value) if callable(value) else None, "members": members}


def commands(command=kata, path="kata"):
    """Yield each command by its path."""
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def options(command):
    return sorted(o for p in command.params if isinstance(p, click.Option) for o in p.opts)


def flags(command):
    """Return the options that take no value."""
    return sorted(o for p in command.params if getattr(p, "is_flag", False) for o in p.opts)


def arguments(command):
    """Return the fewest and the most that it takes. None is any number."""
    found = [p for p in command.params if isinstance(p, click.Argument)]
    most = None if any(p.nargs < 0 for p in found) else sum(p.nargs for p in found)
    return [sum(abs(p.nargs) for p in found if p.required), most]


def key_paths(value, path=""):
    """Return the keys of a JSON value at every depth, as `/code/problems/message`."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if not isinstance(value, dict):
        return {f"{path}: {type(value).__name__}"} if value is not None else set()
    return {found for key in value for found in key_paths(value[key], f"{path}/{key}")}
