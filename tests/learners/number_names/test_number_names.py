import pytest
from number_names import spell

NAMES = {
    0: "zero",
    42: "forty two",
    60: "sixty",
    300: "three hundred",
    310: "three hundred and ten",
    1000: "one thousand",
    1001: "one thousand and one",
    1100: "one thousand, one hundred",
    512_000: "five hundred and twelve thousand",
    1_000_000: "one million",
    1_050_000: "one million, fifty thousand",
    2_003_000_000_004: "two trillion, three billion and four",
}


@pytest.mark.parametrize(("n", "name"), NAMES.items(), ids=str)
def test_spell(n, name):
    assert spell(n=n) == name


def test_eleven_to_nineteen():
    names = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    assert [spell(n) for n in range(11, 20)] == names.split()


def test_round_tens():
    names = "ten twenty thirty forty fifty sixty seventy eighty ninety"
    assert [spell(n) for n in range(10, 100, 10)] == names.split()


def test_every_name_is_different():
    assert len({spell(n) for n in range(20_000)}) == 20_000


def test_negative():
    with pytest.raises(ValueError, match="negative"):
        spell(-1)
