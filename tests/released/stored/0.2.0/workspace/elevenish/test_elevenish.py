from elevenish import elevenish


def test_a_multiple_of_eleven_is_elevenish():
    assert elevenish(22) is True
