"""Finding the words in a dictionary file: a word list, or Gutenberg's Webster."""

import re
import unicodedata

from katabox.errors import InputError
from katabox.files.text import Source, read_text, source_name
from katabox.katas.word_ladder.library import capitals

LONGEST_WORD = 64
GUTENBERG_START = re.compile(r"\*\*\* ?START OF.*")
GUTENBERG_END = re.compile(r"\*\*\* ?END OF")
PROSE = re.compile(r"[a-z)][,.]")
# A line with no small letter that follows a blank line; then, looking ahead, the line after it.
HEADING = re.compile(r"\n[^\S\n]*\n[^\S\n]*([^\sa-z][^\na-z]*)(?=\n(.*))")
# A CSV's first cell, where the others are empty or numbers, such as how common the word is.
FIRST_CELL = re.compile(r'"?([^",;\s]+) *"?(?:[,;\s]["0-9.,;\s]*)?')
# Hunspell's stem, its affix flags, and fields such as po:noun.
STEM = re.compile(r"([^/\s]+)(?:/(\S*))?(?:\s+\w\w:.*|\t.*)?")


def read_words(source: Source) -> tuple[list[str], list[str]]:
    """Return the file's usable words in capitals, each once, and what a word list had besides."""
    text = without_licence(read_text(source))
    headings = HEADING.findall(f"\n\n{text}\n")
    left_out: list[str] = []
    if is_webster(text, headings):
        words = list(filter(is_word, (capitals(each.strip()) for each in headwords(headings))))
    else:
        words, left_out = listed_words(text)
    if not words:
        raise InputError(
            f"{source_name(source)} has no usable word: expected one word a line, letters only, "
            "or Project Gutenberg's Webster's Unabridged Dictionary"
        )
    return list(dict.fromkeys(words)), left_out


def listed_words(text: str) -> tuple[list[str], list[str]]:
    """Sort a list's entries into words and the rest. Hunspell's first line is their count."""
    entries = list(filter(None, map(str.strip, text.split("\n"))))
    is_hunspell = bool(entries) and entries[0].isdecimal()
    words, left_out = [], []
    for entry in entries[1:] if is_hunspell else entries:
        if is_word(word := capitals(entry if entry.isalpha() else word_in(entry, is_hunspell))):
            words.append(word)
        elif entry.strip('",;\t '):
            left_out.append(entry)
    return words, left_out


def word_in(entry: str, is_hunspell: bool) -> str:
    """Take off what a spreadsheet or Hunspell puts around a word."""
    if cell := FIRST_CELL.fullmatch(entry):
        entry = cell[1]
    if not (stem := STEM.fullmatch(entry)):
        return entry
    # In a plain list, `and/or` is not `and` with flags.
    flags = stem[2] or ""
    has_flags = bool(flags) and not (flags.isalpha() and flags.islower())
    return stem[1] if is_hunspell or has_flags else entry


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
