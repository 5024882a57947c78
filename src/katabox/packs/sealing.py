"""The envelope of an assignment file: a versioned heading, then content that cannot be read by eye.

The seal has no secret, since every student's katabox must open it offline. It stops a look.
The envelope is plain ASCII, so mail and git may change its line ends without harm.
"""

import base64
import re
import zlib
from hashlib import sha256, shake_256

from katabox.errors import InputError
from katabox.files.text import text_of

ASSIGNMENT_FORMAT = 1
MOST_BYTES = 20_000_000  # Of the file, and of what it unpacks to.
LIMIT = f"the limit for an assignment is {MOST_BYTES // 1_000_000} MB"
HEADING = re.compile(r"\s*katabox assignment, format ([0-9]{1,9})\s")
INSTRUCTIONS = "Save this file, then run: kata init my-katas --pack THIS-FILE"
DIGEST_BYTES = sha256().digest_size


def seal(content: bytes) -> bytes:
    packed = zlib.compress(content, level=9)
    digest = sha256(packed).digest()
    heading = f"katabox assignment, format {ASSIGNMENT_FORMAT}\n# {INSTRUCTIONS}\n"
    sealed = heading.encode() + base64.encodebytes(digest + masked(packed, digest))
    if max(len(content), len(sealed)) > MOST_BYTES:
        raise InputError(f"these katas and their starting files are too large: {LIMIT}")
    return sealed


def unseal(sealed: bytes, name: str) -> bytes:
    if len(sealed) > MOST_BYTES:
        raise InputError(f"{name} is too large: {LIMIT}")
    body = body_of(sealed, name)
    try:
        raw = base64.b64decode(body)
    except ValueError:
        raise damaged(name) from None
    digest = raw[:DIGEST_BYTES]
    packed = masked(raw[DIGEST_BYTES:], digest)
    if sha256(packed).digest() != digest:
        raise damaged(name)
    try:
        content = zlib.decompressobj().decompress(packed, MOST_BYTES + 1)
    except zlib.error:
        raise damaged(name) from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is too large once unpacked: {LIMIT}")
    return content


def body_of(sealed: bytes, name: str) -> str:
    """Check the heading, and return what follows it without the comments."""
    try:
        text = text_of(sealed, name)
    except InputError:
        text = sealed[:100].decode("ascii", "ignore")  # Enough to tell damage from another kind.
    if not (heading := HEADING.match(text)):
        what = "is empty" if not sealed.strip() else "is not an assignment"
        raise InputError(f"{name} {what}: it should be a .katabox file, as the teacher made it")
    if int(heading[1]) > ASSIGNMENT_FORMAT:
        raise InputError(f"{name} has format {heading[1]}, which needs a newer katabox")
    return re.sub(r"#.*", "", text[heading.end() :])


def masked(content: bytes, key: bytes) -> bytes:
    """Scramble the content, or unscramble it: doing this twice changes nothing."""
    mask = shake_256(key).digest(len(content))
    mixed = int.from_bytes(content, "big") ^ int.from_bytes(mask, "big")
    return mixed.to_bytes(len(content), "big")


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or cut short: get a new copy of the assignment")
