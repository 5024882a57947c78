"""Reading what Notepad calls "Unicode", and PowerShell's `>` writes. Python itself cannot."""

import codecs
import re

from katabox.protocol.work import Work

BY_MARK = {  # UTF-32's little-endian mark begins with UTF-16's, so it comes first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
UNMARKED = {rb"(?:[^\0]\0){2}": "utf-16-le", rb"(?:\0[^\0]){2}": "utf-16-be"}


def in_utf8(work: Work) -> Work:
    """Return the work with its Python files in an encoding that Python reads."""
    return {file: as_utf8(data) if file.endswith(".py") else data for file, data in work.items()}


def as_utf8(source: bytes) -> bytes:
    if b"\0" not in source and source not in BY_MARK:
        return source
    encodings = [name for mark, name in BY_MARK.items() if source.startswith(mark)]
    encodings += [name for start, name in UNMARKED.items() if re.match(start, source)]
    try:
        lines = source.decode(encodings[0]).split("\n")
    except (IndexError, UnicodeDecodeError):
        return source
    # Whatever encoding its first lines declare, it now has another.
    lines[:2] = [re.sub(r"^(\s*#.*coding[:=]\s*)[-\w.]+", r"\1utf-8", line) for line in lines[:2]]
    return "\n".join(lines).encode()
