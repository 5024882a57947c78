"""Finding the words in a dictionary file: a word list, or Gutenberg's Webster."""

import re
import unicodedata

from katabox.console.reading import Source, read_text, source_name
from katabox.katas.word_ladder.library import capitals

LONGEST_WORD = 64
GUTENBERG_START = re.compile(r"\*\*\* ?START OF.*")
GUTENBERG_END = re.compile(r"\*\*\* ?END OF")
PROSE = re.compile(r"[a-z)][,.]")
# A line with no small letter that follows a blank line; then, looking ahead, the line after it.
HEADING = re.compile(r"\n[^\S\n]*\n[^\S\n]*([^\sa-z][^\na-z]*)(?=\n(.*))")


def read_words(source: Source) -> list[str]:
    """Return the file's usable words in capitals, each once."""
    text = without_licence(read_text(source))
    headings = HEADING.findall(f"\n\n{text}\n")
    entries = headwords(headings) if is_webster(text, headings) else text.split("\n")
    words = (capitals(entry.strip()) for entry in entries)
    usable = list(dict.fromkeys(filter(is_word, words)))
    if not usable:
        raise ValueError(
            f"{source_name(source)} has no usable word: expected one word a line, letters only, "
            "or Project Gutenberg's Webster's Unabridged Dictionary"
        )
    return usable


def without_licence(text: str) -> str:
    if start := GUTENBERG_START.search(text):
        text = text[start.end() :]
    if end := GUTENBERG_END.search(text):
        text = text[: end.start()]
    return text


def is_webster(text: str, headings: list[tuple[str, str]]) -> bool:
    """Webster labels its definitions, and most of its lone words have a line of prose below."""
    if "\nDefn:" in text:
        return True
    explained = sum(bool(PROSE.search(below)) for _, below in headings)
    return explained > 1 and 2 * explained > sum(map(str.isalpha, text.split("\n")))


def headwords(headings: list[tuple[str, str]]) -> list[str]:
    return [spelling for line, _ in headings if line.isupper() for spelling in line.split(";")]


def is_word(entry: str) -> bool:
    """Accept letters, and the vowel signs that scripts such as Devanagari attach to them."""
    if len(entry) > LONGEST_WORD or not entry[:1].isalpha():
        return False
    return entry.isalpha() or all(unicodedata.category(sign)[0] in "LM" for sign in entry)
