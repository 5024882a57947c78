from collections.abc import Iterable, Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, integers

MOVE = "            self._forget(self._stamp_of[item])"
FULL = "elif len(self) == self._capacity"


def after_adding(items: Iterable[str], *looks: str, capacity: int | None = None) -> str:
    adds = [f"recent.add({item!r})" for item in items]
    return "\n".join([f"recent = RecentlyUsedList({capacity or ''})", *adds, *looks])


def generate(random: Random) -> Iterator[str]:
    for length in range(1, 10):
        for capacity in (None, None, 1, 2, 2, 3, 3, 4):
            items = random.choices(["a", "b", "c", "d", "A", "ab", " "][: length + 1], k=length)
            looks = [f"recent[{index}]" for index in range(length + 1)]
            yield after_adding(items, "len(recent)", *looks, "list(recent)", capacity=capacity)
    yield after_adding(
        ["file1"], "recent.add('file' + str(1))", "len(recent)"
    )  # Equal, not identical.
    yield after_adding(["ab", "abc"], "'a' in recent", "recent.add('b')", "list(recent)")
    fill = "for number in range(1100):\n    recent.add(str(number))"
    for capacity in (None, 12, 300):
        yield after_adding([], fill, "len(recent)", "recent[11]", capacity=capacity)


exercise = Exercise(
    names=["RecentlyUsedList"],
    allows={
        "RecentlyUsedList": lambda capacity: capacity is None or integers(capacity),
        "RecentlyUsedList.add": lambda item: isinstance(item, str),
        "RecentlyUsedList.__getitem__": lambda index: integers(index) and index >= 0,
    },
    generate=generate,
    rules=[
        Rule(
            "Index 0 is the newest item, and an index past the end raises IndexError.",
            "Add two items, then look at each index in turn.",
            [
                after_adding("ab", "recent[0]", "recent[1]", "recent[2]"),
                after_adding("", "len(recent)", "recent[0]"),
                after_adding("a", "'a' in recent", "'b' in recent"),
            ],
            [
                Mistake(
                    "indexes count from one",
                    {
                        "self._stamps[-1 - index]": "self._stamps[-index]",
                        "iter(self[:])": "map(self._item_at.get, self._stamps[::-1])",
                    },
                )
            ],
        ),
        Rule(
            "Adding an item that is already there moves it to the front.",
            "Add two items and then the first again. Look at the order, and at the length.",
            [
                after_adding("aba", "recent[0]"),
                after_adding("aba", "len(recent)"),
                after_adding("abb", "list(recent)", capacity=2),
            ],
            [
                Mistake(
                    "an item that is added again stays where it was", {MOVE: "            return"}
                ),
                Mistake(
                    "an item that is added again appears twice",
                    {
                        "if item in self:": "if False:",
                        "del self._stamp_of[self._item_at.pop(stamp)]": "self._item_at.pop(stamp)",
                    },
                ),
            ],
        ),
        Rule(
            "A full list keeps exactly its capacity, by dropping the oldest item.",
            "Add one more item than there is room for. Look at what is left, and at the length.",
            [
                after_adding("ab", "len(recent)", capacity=1),
                after_adding("abc", "list(recent)", capacity=2),
            ],
            [
                Mistake(
                    "the newest item is dropped when the list is full",
                    {"self._forget(self._stamps[0])": "return"},
                ),
                Mistake(
                    "the list holds one more than its capacity",
                    {FULL: f"{FULL[:14]} - 1{FULL[14:]}"},
                ),
            ],
        ),
        Rule(
            "Each new list starts empty, and shares nothing with any other.",
            "Add to one list, then make a second one and look at its length.",
            [
                after_adding("a", "other = RecentlyUsedList()", "len(other)", "len(recent)"),
                after_adding(
                    "",
                    "other = RecentlyUsedList(1)",
                    *["recent.add('a')", "recent.add('b')"],
                    "len(recent)",
                    "len(other)",
                ),
            ],
            [
                Mistake(
                    "all lists share their items",
                    {"        self._stamp_of: dict[str, int] = {}": "        share(self)"},
                    append="""
                        SHARED = {"_stamps": [], "_item_at": {}, "_stamp_of": {}}
                        CLOCKS = iter(range(0, 10**15, 10**6))

                        def share(recent):
                            vars(recent).update(SHARED, _clock=next(CLOCKS))
                    """,
                )
            ],
        ),
        Rule(
            "A capacity under 1 raises ValueError. So does adding the empty string.",
            "Try each of these inside `with pytest.raises(ValueError):`.",
            [
                "RecentlyUsedList(0)",
                "RecentlyUsedList(-1)",
                after_adding(["a", ""], "list(recent)", capacity=1),
            ],
        ),
    ],
)
