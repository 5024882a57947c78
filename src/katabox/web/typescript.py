"""Writing the exposed functions' annotations as TypeScript, so the two sides cannot drift."""

import inspect
import json
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from importlib import import_module
from types import NoneType
from typing import Any, BinaryIO, Literal, get_args, get_origin

from katabox.messages import Message, Span
from katabox.protocol.codec import TAG, UNIONS, fields_of, hints_of, is_record, is_tagged

from .calls import EXPOSED, CallError, Running, result_of

PACKAGE = "katabox.web"
SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "Uint8Array<ArrayBuffer>",
    BinaryIO: "Blob",
    NoneType: "null",
    None: "null",
    Any: "unknown",
    object: "unknown",
}


class Declarations:
    def __init__(self) -> None:
        self.kinds: dict[str, type] = {}
        self.texts: list[str] = []

    def type_of(self, kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if kind in SIMPLE:
            return SIMPLE[kind]
        if origin in UNIONS:
            return " | ".join(dict.fromkeys(self.choice(part, kind) for part in parts))
        if origin is Literal:
            return " | ".join(json.dumps(getattr(part, "value", part)) for part in parts)
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.type_of, parts))}]"
        if isinstance(origin, type):
            if issubclass(origin, Mapping):
                return f"Record<string, {self.type_of(parts[1])}>"
            return f"Array<{self.type_of(parts[0])}>"
        if (
            kind is Message
            or is_record(kind)
            or (isinstance(kind, type) and issubclass(kind, Enum))
        ):
            return self.declared(kind)
        raise TypeError(f"{kind} cannot cross to the page")

    def choice(self, kind: Any, union: Any) -> str:
        name = self.type_of(kind)
        return f'({{ {TAG}: "{name}" }} & {name})' if is_tagged(kind, union) else name

    def declared(self, kind: type) -> str:
        name = kind.__name__
        if name not in self.kinds:
            self.kinds[name] = kind
            self.texts.append(f"export type {name} = {self.definition(kind)};")
        elif (other := self.kinds[name]) is not kind:
            raise TypeError(f"{kind.__module__} and {other.__module__} both have a {name}")
        return name

    def definition(self, kind: Any) -> str:
        if kind is Message:
            return self.type_of(list[Span])
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        optional = getattr(kind, "__optional_keys__", ())
        return self.object_of({name: name in optional for name in fields_of(kind)}, hints_of(kind))

    def object_of(self, is_optional: Mapping[str, bool], hints: Mapping[str, Any]) -> str:
        members = (f"{n}{'?' * is_optional[n]}: {self.type_of(hints[n])}" for n in is_optional)
        return f"{{ {'; '.join(members)} }}" if is_optional else "Record<string, never>"

    def signature(self, function: Callable[..., Any]) -> str:
        hints, parameters = hints_of(function), inspect.signature(function).parameters
        is_optional = {name: it.default is not it.empty for name, it in parameters.items()}
        given = f"given{'?' * all(is_optional.values())}: {self.object_of(is_optional, hints)}"
        return f"({given}, options?: Options) => Promise<{self.type_of(result_of(function))}>"


def api_source() -> str:
    """Return the module that web/src/engine imports as `./api`."""
    declarations = Declarations()
    declarations.declared(CallError)
    declarations.declared(Running)
    modules = {module.removeprefix(f"{PACKAGE}.").replace(".", "_"): module for module in callees()}
    lines = ["export interface Api {"]
    for alias, module in modules.items():
        functions = {name: it for (home, name), it in EXPOSED.items() if home == module}
        signatures = [f"    {n}: {declarations.signature(it)};" for n, it in functions.items()]
        lines += [f"  {alias}: {{", *signatures, "  };"]
    return "\n".join(
        [
            f"// Written by {__name__} from the annotations in {PACKAGE}.",
            'import type { Options } from "./rpc";',
            *declarations.texts,
            *lines,
            "}",
            f"export const MODULES = {json.dumps(modules)};\n",
        ]
    )


def callees() -> Iterator[str]:
    for module in pkgutil.walk_packages(import_module(PACKAGE).__path__, f"{PACKAGE}."):
        import_module(module.name)
    return iter(sorted({module for module, _ in EXPOSED if module.startswith(PACKAGE)}))
