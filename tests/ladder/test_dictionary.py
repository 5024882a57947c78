import codecs
import gzip
import itertools
import string

import pytest

from katabox.ladder import load_dictionary
from katabox.ladder.dictionary import graph_of_length
from scripts import build_dictionary
from tests.outside import outside_file

LICENCE = "\n\nLICENCE\nThese terms are no words.\n\nPOLICY\n\n"


def words_in(tmp_path, data):
    path = tmp_path / "words"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return sorted(load_dictionary(path))


def test_the_bundled_words_are_american_and_british():
    words = load_dictionary()
    assert 78_000 < len(words) == len(set(words)) < 80_000
    assert all(word in words for word in ("color", "COLOUR", "pot", "fat", "pawn", "kill"))
    assert "london" not in words
    assert None not in words


def test_slurs_and_obscenities_are_left_out():
    assert not any(word in load_dictionary() for word in build_dictionary.left_out())
    assert codecs.decode("puvax", "rot13") not in load_dictionary()


def test_common_words_are_marked():
    graph = graph_of_length(None, 4)
    assert "COLD" in graph.common
    assert "WOLD" in graph.words - graph.common


@pytest.mark.skipif(not build_dictionary.SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_script_rebuilds_the_bundled_words(tmp_path, monkeypatch):
    bundled = build_dictionary.DATA
    monkeypatch.setattr(build_dictionary, "DATA", tmp_path)
    build_dictionary.main()
    for name in ("common.txt", "uncommon.txt"):
        assert (tmp_path / name).read_text() == (bundled / name).read_text()


def test_a_word_list_keeps_only_words(tmp_path):
    text = "CAT\nice cream\ncat\n Dog \n\nit's\nb2b\ncafe\u0301\nStraße\nшиш\nकिताब\n" + "a" * 65
    expected = ["CAFÉ", "CAT", "DOG", "STRAßE", "ШИШ", "किताब"]
    assert words_in(tmp_path, text) == expected
    assert words_in(tmp_path, gzip.compress(text.encode("utf-16"))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "3\ncat/SM\ncot/s po:noun\ndog\tst:dog\n",
        "cat\ncot/S\ndog/12,7\n",
        'cat,\n"cot",,\n,,\n"dog"\n',
        "cat;\ncot ;\ndog\t\n",
        "cat,120\ncot\t7\ndog 0.5\n",
    ],
)
def test_hunspell_and_spreadsheet_forms_lose_nothing(tmp_path, text):
    assert words_in(tmp_path, text) == ["CAT", "COT", "DOG"]
    assert not load_dictionary(tmp_path / "words").left_out


def test_the_command_says_what_a_list_lost(tmp_path, kata):
    assert words_in(tmp_path, "cat\n\nand/or\ncot,dot\nit's\nhot dog\ndog") == ["CAT", "DOG"]
    result = kata("ladder", "solve", "cat", "dog", "--dictionary", tmp_path / "words")
    assert result.status == 1
    assert "left out 4 entries" in result.err
    assert "'and/or', 'cot,dot'" in result.err


def test_capitals_between_blank_lines_are_still_a_list(tmp_path):
    assert words_in(tmp_path, "CAT\n\nDOG\n\ncot\n") == ["CAT", "COT", "DOG"]


def test_phrases_under_capitals_are_still_a_list(tmp_path):
    assert "CAT" in words_in(tmp_path, "ANIMALS\nsea lion\ncat\n\nFOOD\nhot dog\n")


@pytest.mark.parametrize("text", ["", "1\n2\n", "cat dog cow\n"])
def test_a_file_without_words_says_what_was_expected(tmp_path, text):
    with pytest.raises(ValueError, match="one word a line"):
        words_in(tmp_path, text)


def test_the_real_webster_excerpt():
    words = sorted(load_dictionary(outside_file("webster-excerpt.txt")))
    assert words[:6] == ["A", "AAM", "AARONIC", "AARONICAL", "AB", "ABACA"]
    assert words[-1] == "ABASER"
    assert len(words) == 43


def test_webster_is_recognised_without_its_labels(tmp_path):
    assert words_in(tmp_path, "CAT\nCat, n. A\npet\n\nDOG; HOUND\nDog, n.\n") == [
        "CAT",
        "DOG",
        "HOUND",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.slow
def test_a_generated_webster_of_full_size(tmp_path, encoding):
    spellings = map("".join, itertools.product(string.ascii_uppercase, repeat=4))
    words = list(itertools.islice(spellings, 102_000))
    prose = "Defn: A preëminent thing, of which much is said at some length.\n" * 3
    entries = "".join(
        f"{word}; {word}-LIKE\n{word.title()}, n. Etym: [L.]\n\n{prose}SHOUTED\nalone\n\n"
        f"{word} ROD\nA phrase.\n\n"
        for word in words
    )
    text = f"{LICENCE}*** START OF THE BOOK ***\n{entries}*** END OF THE BOOK ***{LICENCE}"
    data = text.replace("\n", "\r\n").encode(encoding)
    assert len(data) > 28_000_000
    assert words_in(tmp_path, data) == words
