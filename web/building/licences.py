"""The licence of everything that is in the page."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from .archives import FOR_SANDBOXES, FOR_THE_JUDGE, PYODIDE
from .tools import MODULES, WEB

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)[\w.-]*", re.IGNORECASE)
NOT_BUNDLED = ("pyodide", "ws", "@types/emscripten")
PYODIDE_NOTICE = """\
Pyodide is included unmodified, under the Mozilla Public License 2.0, which follows.
Its source is at https://github.com/pyodide/pyodide (tag {version}). It is CPython, compiled by
Emscripten, with the libraries that are named after Python's licence below. The notices of the
smaller parts of CPython are at https://docs.python.org/3/license.html.
"""
MIT, BSD_2, BSD_3 = "MIT", "BSD-2-Clause", "BSD-3-Clause"
# What Pyodide links in, with its licence and holder. Its package has none of their texts.
LINKED = {
    "Emscripten": (MIT, "Copyright (c) 2010-2014 Emscripten authors"),
    "Node.js's path functions": (MIT, "Copyright Joyent, Inc. and other Node contributors"),
    "MiniLZ4": (MIT, "Copyright (c) 2012 Pierre Curto"),
    "musl": (MIT, "Copyright (c) 2005-2020 Rich Felker, et al."),
    "LLVM's runtime libraries": ("Apache-2.0 WITH LLVM-exception", "By the LLVM Project"),
    "hiwire": ("MPL-2.0", "By Hood Chatham. Its source is at https://github.com/hoodmane/hiwire"),
    "libffi": (MIT, "Copyright (c) Anthony Green, Red Hat, Inc and others"),
    "expat": (
        MIT,
        "Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper\n"
        "Copyright (c) Expat maintainers",
    ),
    "mpdecimal": (BSD_2, "Copyright (c) Stefan Krah. All rights reserved."),
    "HACL*": (
        MIT,
        "Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation\n"
        "Copyright (c) 2022-2023 HACL* Contributors",
    ),
    "mimalloc": (MIT, "Copyright (c) Microsoft Corporation, Daan Leijen"),
    "SipHash": (MIT, "Copyright (c) 2013 Marek Majkowski"),
    "cfuhash": (BSD_3, "Copyright (c) 2005 Don Owens. All rights reserved."),
    "Mersenne Twister": (
        BSD_3,
        "Copyright (c) 1997-2002 Makoto Matsumoto and Takuji Nishimura. All rights reserved.",
    ),
    "zstd": (BSD_3, "Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved."),
    "zlib": ("Zlib", "Copyright (c) 1995-2024 Jean-loup Gailly and Mark Adler"),
    "bzip2": ("bzip2-1.0.6", "Copyright (c) 1996-2010 Julian R Seward"),
    "liblzma, of XZ Utils": ("public domain or 0BSD", "By Lasse Collin and others"),
    "SQLite": ("public domain", "By D. Richard Hipp"),
}
# Pyodide has ports of these. They are installed only for their licence files.
PORTED = ("stackframe", "error-stack-parser")
# The licences that ask for their terms to go with a compiled copy, and a package that has each.
TERMS = {MIT: "iniconfig", BSD_2: "pygments", BSD_3: "markupsafe"}
FIRST_TERM = re.compile(r"^(Permission is hereby granted|Redistribution and use)", re.MULTILINE)


def licences() -> str:
    rule = "=" * 79
    return "\n\n".join(f"{rule}\n{name}\n{rule}\n\n{text.strip()}" for name, text in notices())


def notices() -> Iterator[tuple[str, str]]:
    yield "katabox", text_of(WEB.parent / "LICENSE")
    words = WEB.parent / "src" / "katabox" / "ladder" / "data" / "SCOWL-NOTICE.txt"
    yield "SCOWL, the source of the word ladder's words", text_of(words)
    # Pyodide's package has neither its own licence nor Python's. These two have the same texts.
    version = json.loads(text_of(PYODIDE / "package.json"))["version"]
    mozillas = text_of(MODULES / "axe-core" / "LICENSE")
    yield f"Pyodide {version}", f"{PYODIDE_NOTICE.format(version=version)}\n{mozillas}"
    yield "Python", python_licence("typing-extensions")
    yield from linked_notices()
    for package in (*FOR_SANDBOXES, *FOR_THE_JUDGE):
        yield f"{package} {distribution(package).version}", python_licence(package)
    for folder, locked in json.loads(text_of(WEB / "package-lock.json"))["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        if name and not locked.get("dev") and name not in NOT_BUNDLED:
            yield f"{name} {locked['version']}", licence_among(name, list((WEB / folder).iterdir()))


def linked_notices() -> Iterator[tuple[str, str]]:
    for name, (licence, holder) in LINKED.items():
        terms = terms_of(TERMS[licence]) if licence in TERMS else ""
        yield f"{name}, in Pyodide", f"{holder}\nLicence: {licence}\n\n{terms}"
    for name in PORTED:
        yield f"{name}, in Pyodide", f"Licence: {MIT}\n\n{text_of(MODULES / name / 'LICENSE')}"


def terms_of(package: str) -> str:
    """Return a package's licence without the lines that name its own holder."""
    _, first_words, rest = FIRST_TERM.split(python_licence(package), maxsplit=1)
    return first_words + rest


def python_licence(package: str) -> str:
    files = distribution(package).files or ()
    return licence_among(package, [Path(f.locate()) for f in files if ".dist-info" in f.parts[0]])


def licence_among(package: str, paths: list[Path]) -> str:
    if not (found := sorted(path for path in paths if LICENCE_FILE.fullmatch(path.name))):
        raise SystemExit(f"The page was not built, because {package} has no licence file.")
    return "\n\n".join(map(text_of, found))


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
