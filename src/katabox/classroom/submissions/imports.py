"""Pointing a student's imports at the kata's own module.

The checker puts the reference and its mistakes in that module's place, so tests that import
`ticket_final` or `src.ticket` would catch nothing. Every line keeps its number.
"""

import re
from collections.abc import Sequence

from .scripts import Script

STATEMENT = re.compile(
    r"(?<![^\r\n])(?P<indent>(?:\xef\xbb\xbf)?[ \t]*)"
    r"(?:from +(?P<source>[\w.]+) +)?import +(?P<names>[^\r\n#;]*)",
)
IMPORTED = re.compile(r"(?P<module>[\w.]+)(?: +as +(?P<alias>\w+))?")


def with_imports_of(kata_id: str, copies: Sequence[Script], content: bytes) -> bytes:
    """`copies` are the student's files that hold the kata's code, under whatever names."""
    modules = {kata_id, *(script.module for script in copies)}
    folders = {"", *(part for script in copies for part in script.file.folder.split("/"))}
    folders.discard("katabox")
    dotted_names: list[str] = []  # After `import src.ticket`, the file says `src.ticket.ticket`.

    def is_the_code(dotted: str) -> bool:
        *packages, module = dotted.split(".")
        return dotted != kata_id and module in modules and folders.issuperset(packages)

    def plain_import(found: re.Match[str]) -> str:
        if not is_the_code(found["module"]):
            return found[0]
        if not found["alias"] and "." in found["module"]:
            dotted_names.append(found["module"])
        return f"{kata_id} as {found['alias'] or found['module'].replace('.', '_')}"

    def statement(found: re.Match[str]) -> str:
        indent, source, names = found["indent"], found["source"], found["names"]
        if not source:
            return found[0].removesuffix(names) + IMPORTED.sub(plain_import, names)
        if is_the_code(source):
            return f"{indent}from {kata_id} import {names}"
        only = IMPORTED.fullmatch(names.strip())
        if only and source != kata_id and is_the_code(f"{source}.{only['module']}"):
            return f"{indent}import {kata_id} as {only['alias'] or only['module']}"
        return found[0]

    # Latin-1 carries any bytes through unchanged.
    text = STATEMENT.sub(statement, content.decode("latin-1"))
    for dotted in dotted_names:
        text = re.sub(rf"(?<![\w.]){re.escape(dotted)}\b", dotted.replace(".", "_"), text)
    return text.encode("latin-1")
