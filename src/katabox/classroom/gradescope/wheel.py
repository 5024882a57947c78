"""Packing the installed katabox back into a wheel, with no checkout, build tool or network."""

import csv
import io
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib import metadata
from pathlib import Path

import katabox
from katabox.errors import InputError
from katabox.files.archives import zipped

WHEEL = "Wheel-Version: 1.0\nGenerator: katabox\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_wheel() -> tuple[str, bytes]:
    """Return the wheel's file name and content."""
    try:
        installed = metadata.distribution("katabox")
    except metadata.PackageNotFoundError:
        raise InputError(
            "an autograder holds a copy of katabox: install it with pip first"
        ) from None
    stem = f"katabox-{installed.version}"
    about = {f"{stem}.dist-info/{name}": text.encode() for name, text in facts(installed).items()}
    members = package_files() | about
    members[f"{stem}.dist-info/RECORD"] = record(members, f"{stem}.dist-info/RECORD")
    return f"{stem}-py3-none-any.whl", zipped(members)


def package_files() -> dict[str, bytes]:
    """Walk the folder, since the record of an editable installation does not list them."""
    package = Path(katabox.__file__).parent
    names = sorted(path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {
        f"katabox/{name.as_posix()}": (package / name).read_bytes()
        for name in names
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def facts(installed: metadata.Distribution) -> dict[str, str]:
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File") or ()]
    kept = {name: installed.read_text(name) for name in ("METADATA", "entry_points.txt", *licences)}
    return {name: text for name, text in kept.items() if text} | {"WHEEL": WHEEL}


def record(members: Mapping[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in members.items():
        digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        writer.writerow([name, f"sha256={digest}", len(content)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()
