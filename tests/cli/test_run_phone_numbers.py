import pytest

CLASH = "False\n911 (Emergency) is a prefix of 91 12 54 26 (Bob)\n"


def run(kata, text):
    return kata("run", "phone_numbers", stdin=text)


@pytest.mark.parametrize("counts", ["3\n", "3,\n", "1\n3\n"])
def test_the_classic_count_is_skipped_with_a_note(kata, counts):
    result = run(kata, f"{counts}911\n97625999\n31125426\n")
    assert result.out == "True\n"
    assert result.err.count("as a count") == counts.count("\n")


def test_a_number_that_counts_nothing_is_a_phone_number(kata):
    result = run(kata, "3\n911\n31125426\n")
    assert result.out == "False\n3 is a prefix of 31125426\n"
    assert "read as a phone number: a count would be 2" in result.err
    assert run(kata, "911\n9112\n") == (0, "False\n911 is a prefix of 9112\n", "")
    assert kata("run", "phone_numbers", 1, 12).out.startswith("False")


@pytest.mark.parametrize(
    "book",
    [
        "Name,Mobile Phone\nBob,91 12 54 26\nEmergency,911",
        "Phone list\nTel. No;Who\n91 12 54 26;Bob\n911;Emergency",
        "No,Name,phone_number,Born\n1,Bob,91 12 54 26,2001-02-03\n1,Emergency,911",
        'Name,Tag,Phone 1 - Type,Phone 1 - Value\nBob,"a, ""b""",Work,91 12 54 26\nEmergency,,,911',
        "Name;Address;Phone\nBob;1, High Street;91 12 54 26\nEmergency;;911",
        "Name,Home Phone,Cell\nBob,555,91 12 54 26\nEmergency,,911",
        "Name\tPuhelin\nBob\t91 12 54 26\nEmergency\t911",
        'Name,Telefonnummer\nBob,="91 12 54 26"\nEmergency 911',
        "91 12 54 26,Bob\n911,Emergency",
        "Bob,91 12 54 26,12 High Street,7B\nEmergency,911,,",
        "Bob 91 12 54 26\nEmergency 911",
        "Name Number\nBob: 91 12 54 26\nEmergency - 911",
        "2\n91 12 54 26 Bob\n911 - Emergency",
        "Bob        91 12 54 26\nRoom 9     11\nEmergency  911",
    ],
)
def test_ways_of_keeping_a_phone_book(kata, book):
    assert run(kata, book).out == CLASH


def test_a_name_ends_where_the_number_begins(kata):
    result = kata("run", "phone_numbers", "Zoë O'Neil Jr. +1 (555) 12", "R2D2 +1555")
    assert result.out == "False\n+1555 (R2D2) is a prefix of +1 (555) 12 (Zoë O'Neil Jr.)\n"


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        ("2\n1\n911\n2\n113\n12340", "2 lists"),
        ("1,Bob,911", "line 1: '1,Bob,911' may hold two numbers"),
        ("911\n91 1O 54 26", "line 2: '91 1O 54 26' is not a phone number"),
        ("O800 123", "not a phone number"),
        ("Bob 91 1O 54", "not a phone number"),
        ("1-800 FLOWERS", "not a phone number"),
        ("555 ext 12", "not a phone number"),
        ("Bob,9.11E+10", "not a phone number"),
        ("9112\n911.0", "line 2: '911.0' looks like a spreadsheet's decimal"),
        ("Bob,911.0", "decimal"),
        ("ID,Name,Phone\n7,Bob,911.0", "decimal"),
        ("Bob,no phone\nAl,911", "line 1"),
        ("ID,Name,Phone\n7,Bob", "line 2: '7,Bob' has no phone number"),
        ("ID,Name,Phone\n7,Lee, Bob,911", "more cells than the header"),
    ],
)
def test_what_is_unclear_is_refused(kata, book, cause):
    result = run(kata, book)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err.splitlines()[-1]
