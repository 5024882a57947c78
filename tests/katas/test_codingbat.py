from importlib import import_module

from tests.outside import outside_json


def test_the_classroom_ten_agree_with_codingbat():
    table = outside_json("codingbat.json")
    assert sum(map(len, table.values())) == 125
    for name, rows in table.items():
        function = getattr(import_module(f"katabox.katas.{name}"), name)
        for arguments, expected in rows:
            assert function(*arguments) == expected, (name, arguments)
