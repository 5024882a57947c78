"""What the name of a file tells: whether to ignore it, and whether every system can store it."""

import re
import unicodedata

# What systems and editors leave beside a file.
LITTER = re.compile(
    r"(?:^|/)(?:\.DS_Store|\._[^/]*|Icon[\r\uf00d_]?|desktop\.ini|Thumbs\.db|#[^/]*#|~\$[^/]*)$"
    r"|(?:~|\.pyc|\.tmp|\.swp|\.bak|\.orig)$"
)
HIDDEN_OR_GENERATED = re.compile(
    r"(?:^|/)\.(?!\./)"
    r"|(?:^|/)(?:__pycache__|__MACOSX|node_modules|htmlcov|site-packages|conda-meta)(?:/|$)"
)
LEADS_OUT = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)|\0")
FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|[. ]$')
WINDOWS_DEVICE = r"(?i)(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)"


def is_litter(path: str) -> bool:
    return bool(LITTER.search(path))


def is_clutter(path: str) -> bool:
    """Whether a name, or a path with `/` in it, is litter, hidden or made by a tool."""
    return is_litter(path) or bool(HIDDEN_OR_GENERATED.search(path))


def leads_out(path: str) -> bool:
    return bool(LEADS_OUT.search(path))


def is_plain_name(name: str) -> bool:
    """Whether it names one file in a folder, in characters that every system allows."""
    return bool(name) and not FORBIDDEN.search(name)


def portable(name: str) -> str:
    """Return a file's name as every system can store it."""
    name = FORBIDDEN.sub("_", name)
    return f"_{name}" if re.match(WINDOWS_DEVICE, name) else name


def tidy_path(path: str) -> str:
    """One spelling for a path, whichever system wrote it: macOS keeps accents apart."""
    path = unicodedata.normalize("NFC", path).replace("\\", "/")
    *folders, name = path.split("/")
    kept = [part for place, part in enumerate(folders) if part != "." and (part or not place)]
    return "/".join([*kept, "" if name == "." else name])
