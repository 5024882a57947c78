"""The ways in which one person's name is written, as keys that can be compared."""

import re
import unicodedata

UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae"})
# As in `LovelaceA` and `ada12`. A comma too, so that `Lovelace, Ada B.` keeps a user name's order.
JOINS = re.compile(r"(?<=[a-z])(?=[A-Z])|[\d,]")
APOSTROPHES = str.maketrans("", "", "'`\u2019\u02bc")


def natural(name: str) -> str:
    """Turn `Lovelace, Ada` into `Ada Lovelace`."""
    last, comma, first = name.partition(",")
    return " ".join((f"{first} {last}" if comma and "," not in first else name).split())


def words(name: str) -> tuple[str, ...]:
    """Return the name's words, given name first, without case or punctuation."""
    text = unicodedata.normalize("NFKC", natural(name)).casefold().translate(APOSTROPHES)
    # Not \w, which leaves out the vowel signs of Indian scripts.
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return tuple("".join(kept).split())


def plain_words(name: str) -> list[str]:
    """Return the words without their accents."""
    apart = unicodedata.normalize("NFD", " ".join(words(name))).translate(UNACCENTED)
    return "".join(each for each in apart if not "\u0300" <= each <= "\u036f").split()


def loose_spellings(name: str) -> set[str]:
    """Return the name run together without accents, with the family name last or first."""
    parts = plain_words(name)
    return {"".join(parts[cut:] + parts[:cut]) for cut in range(len(parts))}


def run_together(name: str) -> str:
    return "".join(plain_words(name))


def is_spelling_of(one: str, other: str) -> bool:
    """Whether two names differ only in case, accents, spaces and which part comes first."""
    return run_together(one) in loose_spellings(other)


def looks_like_a_name(text: str) -> bool:
    parts = words(text)
    return 2 <= len(parts) <= 6 and "@" not in text and not any(map(str.isdigit, text))


def without_accents(name: str) -> str:
    apart = unicodedata.normalize("NFKD", name)
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def is_same_name(one: str, other: str) -> bool:
    """Whether `ada`, `lovelaceada` or `Lovelace, Ada B.` could be how a platform has the other."""
    ours, theirs = (plain_words(JOINS.sub(" ", without_accents(name))) for name in (one, other))
    return any(
        all(word in "".join(whole) for word in part)
        for part, whole in ((ours, theirs), (theirs, ours))
        if part
    )
