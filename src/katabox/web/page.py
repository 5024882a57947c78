"""The built page, which comes from the companion package, and what is put into it."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import katabox
from katabox.errors import InputError

from .calls import exposed
from .serialization import packed

COMPANION, PAGE, SERVICE_WORKER = "katabox_web", "katabox.html", "sw.js"
HOW_TO_GET_IT = "install its wheel, or with Node run `pip install ./web` in the source folder"
SHIPPED = (".py", ".md", ".toml", ".txt", ".html", ".css")
# web/src/engine/document.ts writes these.
BUILT_FROM = re.compile(rb'<meta name="katabox-sources" content="(\w+)">')
OPENING = re.compile(rb'(?<=<script type="application/json" id="opening">)[^<]*')
SERVICE_MARK = b"// katabox keeps its page for offline use with this.\n"
SITE_MARK = b'<meta name="katabox-site">'


def own_files() -> dict[str, bytes]:
    """Return the files of this katabox that a page is built from, the same on every system."""
    root = Path(katabox.__file__).parent
    paths = (path for path in root.rglob("*") if path.suffix in SHIPPED and path.is_file())
    named = {path.relative_to(root).as_posix(): path for path in paths}
    kept = sorted(name for name in named if "/." not in f"/{name}")
    return {name: named[name].read_bytes().replace(b"\r\n", b"\n") for name in kept}


def fingerprint(files: dict[str, bytes]) -> str:
    digest = sha256()
    for name, content in files.items():
        digest.update(name.encode() + b"\0" + sha256(content).digest())
    return digest.hexdigest()


def companion_file(name: str) -> bytes:
    spec = find_spec(COMPANION)
    if not (spec and spec.origin and (path := Path(spec.origin).with_name(name)).is_file()):
        raise InputError(f"the browser page is a package of its own, katabox-web: {HOW_TO_GET_IT}")
    return path.read_bytes()


def built_page() -> bytes:
    """Return the one file. Another katabox's page is refused, as it could give other verdicts."""
    page = companion_file(PAGE)
    built_from = BUILT_FROM.search(page)
    if not built_from or built_from[1].decode() != fingerprint(own_files()):
        raise InputError(
            "the installed katabox-web was built from another katabox, so its verdicts could "
            "differ: install both from one source folder, with `pip install . ./web`"
        )
    return page


@exposed
def opening_text(assignment: bytes | None) -> str:
    """Return what the page needs at once, in a form that no text in it can break out of."""
    from .opening import opening_of

    text, attached = packed(opening_of(assignment))
    encoded = [b64encode(content).decode() for content in attached]
    return json.dumps({"text": text, "attached": encoded}).replace("<", "\\u003c")


def with_assignment(page: bytes, assignment: bytes) -> bytes:
    opening = opening_text(assignment).encode()
    return OPENING.sub(lambda _: opening, page, count=1)


def is_ours(path: Path) -> bool:
    """Return whether a file is a page or a service worker that some release of katabox wrote."""
    with path.open("rb") as file:
        start = file.read(500)
    return BUILT_FROM.search(start) is not None or start.startswith(SERVICE_MARK)


def marked(page: bytes, mark: bytes) -> bytes:
    return BUILT_FROM.sub(lambda found: found[0] + mark, page, count=1)


def site_files(page: bytes) -> dict[str, bytes]:
    """The service worker names the page that it keeps, so a browser notices each new release."""
    index = marked(page, SITE_MARK)
    release = f'const RELEASE = "{sha256(index).hexdigest()[:16]}";\n'.encode()
    service_worker = SERVICE_MARK + release + companion_file(SERVICE_WORKER)
    return {"index.html": index, SERVICE_WORKER: service_worker}
