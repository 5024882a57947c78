from elevenish import elevenish, is_multiple, main


def test_is_multiple():
    assert is_multiple(33)
    assert not is_multiple(33, of=2)


def test_multiples_and_one_more():
    for number in (0, 1, 11, 12, 121, 122, -10, -11):
        assert elevenish(number=number)


def test_other_numbers():
    for number in (2, 10, 13, 21, -1, -12):
        assert not elevenish(number=number)


def test_main_prints_a_table(capsys):
    main()
    assert "12 True" in capsys.readouterr().out
