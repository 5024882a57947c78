"""Dictionaries: the bundled words, or a file's."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from pathlib import Path

from katabox.errors import InputError
from katabox.files.text import Source
from katabox.katas.word_ladder.library import capitals

from .graph import WordGraph
from .word_files import LONGEST_WORD, read_words

Shelves = dict[int, str]
"""The words of each length as one text, a word a line, so that unused lengths cost nothing."""

DATA = Path(__file__).with_name("data")


class Dictionary(Collection[str]):
    """Distinct words in capitals. A length is prepared for searching when it is first used."""

    def __init__(self, *shelves: Shelves, left_out: Sequence[str] = ()) -> None:
        self.left_out = left_out  # A word list's entries that are not words.
        self._shelves = shelves
        self._graphs: dict[int, WordGraph] = {}

    def __iter__(self) -> Iterator[str]:
        texts = (text for shelves in self._shelves for text in shelves.values())
        return chain.from_iterable(map(str.splitlines, texts))

    def __len__(self) -> int:
        return sum(text.count("\n") + 1 for shelves in self._shelves for text in shelves.values())

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        word = capitals(word)
        return word in self._graph(len(word)).words

    def _graph(self, length: int) -> WordGraph:
        if length not in self._graphs:
            words = [word for shelves in self._shelves for word in of_length(shelves, length)]
            self._graphs[length] = new_graph(words, length)
        return self._graphs[length]


def load_dictionary(path: Source | None = None) -> Dictionary:
    """Return the bundled words, or those of a word list or of Webster's, gzipped or not.

    >>> "cat" in load_dictionary()
    True
    """
    if path is None:
        return bundled_dictionary()
    words, left_out = read_words(path)
    return Dictionary(shelved(words), left_out=left_out)


@cache
def bundled_dictionary() -> Dictionary:
    return Dictionary(bundled_words("common"), bundled_words("uncommon"))


@cache
def bundled_words(kind: str) -> Shelves:
    """The files have a paragraph for each length."""
    text = (DATA / f"{kind}.txt").read_text(encoding="ascii").upper()
    return {len(words.partition("\n")[0]): words for words in text.strip().split("\n\n")}


def shelved(words: Iterable[str]) -> Shelves:
    by_length = groupby(sorted(words, key=len), key=len)
    return {length: "\n".join(group) for length, group in by_length if length}


def of_length(shelves: Shelves, length: int) -> list[str]:
    return shelves.get(length, "").splitlines()


def new_graph(words: Iterable[str], length: int) -> WordGraph:
    """Whatever the dictionary, a word is common when the bundled list says so."""
    return WordGraph(words, length, of_length(bundled_words("common"), length))


def as_dictionary(words: Iterable[str] | None) -> Dictionary:
    if words is None:
        return bundled_dictionary()
    if isinstance(words, Dictionary):
        return words
    if isinstance(words, str | Path):
        raise TypeError(f"{words!r} is not a dictionary: pass it to load_dictionary first")
    return Dictionary(shelved(dict.fromkeys(capitals(word.strip()) for word in words)))


def graph_of_length(words: Iterable[str] | None, length: int) -> WordGraph:
    return as_dictionary(words)._graph(length)


def graph_joining(start: str, end: str, words: Iterable[str] | None) -> WordGraph:
    """Return the graph that holds both words, which are in capitals, or say why none does."""
    dictionary = as_dictionary(words)
    for word in (start, end):
        if len(word) > LONGEST_WORD:
            raise InputError(f"{word[:20]}... is too long: the limit is {LONGEST_WORD} letters")
        if word not in dictionary:
            raise InputError(
                f"{word or 'An empty word'} is not in the dictionary.{near_words(word, dictionary)}"
            )
    if len(start) != len(end):
        raise InputError(f"{start} and {end} must have the same length")
    return dictionary._graph(len(start))


def near_words(word: str, dictionary: Dictionary) -> str:
    from difflib import get_close_matches

    near = get_close_matches(word, [w for w in dictionary if abs(len(w) - len(word)) <= 1], n=5)
    return f" Near words: {', '.join(near)}." if near else ""
