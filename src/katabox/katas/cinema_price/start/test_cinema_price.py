from program import run


def test_an_adult_pays_ten():
    assert run("30") == "Price: 10"
