from template import evaluate


def test_a_placeholder_is_replaced():
    assert evaluate("Hello {$name}", {"name": "Cenk"}) == "Hello Cenk"
