"""Gathering the page's parts. bundle.mjs adds the scripts, and joins them all."""

import gzip
import tempfile
from functools import partial
from pathlib import Path

from katabox.files.writing import write_whole
from katabox.web.page import PAGE, SERVICE_WORKER, fingerprint, opening_text, own_files
from katabox.web.typescript import api_source

from .archives import PYODIDE, archives
from .licences import licences
from .tools import WEB, cached, run

OUT = WEB / "katabox_web"
LICENCES = "LICENCES.txt"
MOST_BYTES = 15_000_000


def build() -> Path:
    if not PYODIDE.is_dir():
        raise SystemExit(f"Run `npm ci` in {WEB} first.")
    write_whole(WEB / "src" / "engine" / "api.ts", api_source().encode())
    katabox, notices = own_files(), licences().encode()
    loose = archives(katabox) | {"wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes()}
    parts = {name: gzipped(content) for name, content in (loose | {"licences": notices}).items()}
    texts = {"sources": fingerprint(katabox).encode(), "opening": opening_text(None).encode()}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in (parts | texts).items():
            Path(scratch, name).write_bytes(content)
        run("node", WEB / "building" / "bundle.mjs", scratch)
        if (size := Path(scratch, PAGE).stat().st_size) > MOST_BYTES:
            raise SystemExit(f"The page has {size:,} bytes, and may have {MOST_BYTES:,}.")
        for name in (PAGE, SERVICE_WORKER):
            write_whole(OUT / name, Path(scratch, name).read_bytes())
    write_whole(OUT / LICENCES, notices)
    return OUT / PAGE


def gzipped(content: bytes) -> bytes:
    return cached(partial(gzip.compress, content, 8, mtime=0), b"gzip 8", content)
