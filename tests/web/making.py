"""A made-up course's exercises, as a teacher has them."""

SEARCH = '''\
def search(x, seq):
    """Return the place at which x belongs in the sorted list seq.

    >>> search(5, [1, 5, 10])
    1
    >>> search(42, [-5, 1, 3])
    3
    >>> search(3, [])
    0
    """
    for place, item in enumerate(seq):
        if x <= item:
            return place
    return len(seq)
'''
FARE = "def fare(age):\n    if age < 5:\n        return 0\n    return 3\n"
FARE_TESTS = "def test_prices():\n    assert fare(4) == 0\n    assert fare(5) == 3\n"
GRADE = 'mark = int(input("Mark? "))\nif mark >= 40:\n    print("Pass")\nelse:\n    print("Fail")\n'
HANGS = 'def down(n):\n    """\n    >>> down(3)\n    0\n    """\n    while n:\n        n -= 2\n'
BEST = '''\
def best(team):
    """Return a team's highest score in scores.csv."""
    with open("scores.csv") as file:
        return max(int(line.split(",")[1]) for line in file if line.startswith(team))
'''
SCORES = "red,3\nblue,9\nred,12\n"
COURSE = {
    "week 1/fare/fare.py": FARE,
    "week 1/fare/test_fare.py": f"from fare import fare\n\n{FARE_TESTS}",
    "week 1/fare/README.md": "# Bus fare\n\nUnder fives ride free, and others pay 3.\n",
    "week 1/grade/grade.py": GRADE,
    "week 2/best/best.py": BEST,
    "week 2/best/scores.csv": SCORES,
}
