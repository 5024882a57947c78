from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, integers

REMOVE = "self._items.remove(item)"
PRESENT = "if item in self._items:"
OVERFULL = "len(self._items) > self._capacity"
LOOK_UP = "self._items[index]"
TOO_SMALL = "capacity < 1"
INIT, KEEP_CAPACITY = "def __init__", "self._capacity = capacity"
REFUSE_EMPTY = """if item == "":
            raise ValueError("'' cannot be added: an item must not be empty")
        """
FILL = "for number in range({}):\n    recent.add(str(number))"


def after_adding(items: Iterable[str], *looks: str, capacity: int | None = None) -> str:
    adds = [f"recent.add({item!r})" for item in items]
    return "\n".join([f"recent = RecentlyUsedList({capacity or ''})", *adds, *looks])


def histories(length: int) -> list[str]:
    """Return every pattern of new and repeated items, naming the items as they first appear."""
    found = ["a"]
    for _ in range(length - 1):
        found = [old + item for old in found for item in "abcdef"[: len(set(old)) + 1]]
    return found


def generate(random: Random) -> Iterator[str]:
    for length, capacity in product(range(1, 5), (None, 1, 2, 3)):
        for items in histories(length):
            yield after_adding(items, "len(recent)", "list(recent)", capacity=capacity)
    for items, capacity in product(histories(5), (None, 2, 3, 4)):
        adding = f"for item in {list(items)}:\n    recent.add(item)"
        yield after_adding([], adding, "list(recent)", capacity=capacity)
    for capacity in (None, 2, 4, 5, 6):
        names = random.choices(["a", "b", "c", "d", "A", "ab", " ", "a ", "0"], k=12)
        looks = [f"recent[{index}]" for index in range((capacity or 9) + 1)]
        yield after_adding(names, "len(recent)", *looks, capacity=capacity)
    for pair in [("a", "a "), ("a", " a"), ("ab", "a"), ("a", "ab"), ("1", "01"), (" ", "\n")]:
        yield after_adding(pair, "list(recent)")
    equal_but_not_identical = "recent.add('file' + str(1))"
    yield after_adding(["file1"], equal_but_not_identical, "len(recent)")
    yield after_adding(["ab", "abc"], "'a' in recent", "recent.add('b')", "list(recent)")
    yield after_adding("abc", "recent[2]", "recent[1]", "list(recent)")  # Looking is not using.
    for capacity in (None, 12, 300):
        filling = FILL.format(1100 if capacity is None else capacity + 5)
        yield after_adding([], filling, "len(recent)", "recent[11]", capacity=capacity)
    for again in range(12):
        yield after_adding([], FILL.format(12), f"recent.add('{again}')", "list(recent)")
    yield after_adding([], FILL.format(300), "recent.add('0')", "len(recent)", "recent[299]")
    yield from (f"len(RecentlyUsedList({capacity}))" for capacity in (None, -300, -2, 1, 2))
    yield after_adding(["", "a", "b", ""], "list(recent)")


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
            "Each new list starts empty, counts its items, and shares nothing with any other.",
            "Add to one list, then make a second one and look at both lengths.",
            [
                "len(RecentlyUsedList())",
                after_adding("a", "len(recent)"),
                after_adding("a", "other = RecentlyUsedList()", "len(other)", "len(recent)"),
            ],
            [
                Mistake(
                    "all lists share their items",
                    {
                        "self._items: list[str] = []": "",
                        INIT: f"_items: list[str] = []\n\n    {INIT}",
                    },
                )
            ],
        ),
        Rule(
            "Index 0 is the newest item.",
            "Add two items, then look at each index in turn.",
            [after_adding("a", "recent[0]"), after_adding("ab", "recent[0]", "recent[1]")],
            [
                Mistake(
                    "indexes count from one, so index 1 gives the newest item",
                    {LOOK_UP: "self._items[index - 1]"},
                ),
                Mistake("index 0 is the oldest item", {LOOK_UP: "self._items[::-1][index]"}),
            ],
        ),
        Rule(
            "Adding exactly the same item again, capitals and all, moves it to the front.",
            "Add three items and then the first again, and look at the order and the length. Add "
            "one in capitals too.",
            [
                after_adding("aa", "len(recent)"),
                after_adding("aba", "recent[0]", "recent[1]", "len(recent)"),
                after_adding("abca", "recent[0]", "recent[1]", "recent[2]"),
                after_adding("abcb", "recent[0]", "recent[1]", "recent[2]"),
                after_adding("aA", "len(recent)"),
            ],
            [
                Mistake(
                    "an item that is added again appears twice",
                    {f"{PRESENT}\n            {REMOVE}": ""},
                ),
                Mistake(
                    "the length counts a repeated item twice",
                    {
                        KEEP_CAPACITY: f"{KEEP_CAPACITY}; self._length = 0",
                        ".insert(0, item)": ".insert(0, item); self._length += 1",
                        ".pop()": ".pop(); self._length -= 1",
                        "return len(self._items)": "return self._length",
                    },
                ),
                Mistake("an item that is added again stays where it was", {REMOVE: "return"}),
                Mistake(
                    "an item that is added again from index 2 or beyond swaps with the newest",
                    {REMOVE: "self._items[self._items.index(item)] = self[0]; del self._items[0]"},
                ),
                Mistake(
                    "items that differ only in case are the same",
                    {
                        PRESENT: "for same in [i for i in self if i.lower() == item.lower()]:",
                        REMOVE: "self._items.remove(same)",
                    },
                ),
            ],
        ),
        Rule(
            "A full list keeps exactly its capacity, by dropping the oldest item to make room for "
            "a new one. With no capacity, there is no limit.",
            "Add one more item than there is room for, and then one that is there already. Add "
            "many, in a loop, to a list with no capacity.",
            [
                after_adding("ab", "len(recent)", "recent[0]", capacity=1),
                after_adding("abc", "len(recent)", "recent[0]", "recent[1]", capacity=2),
                after_adding("abb", "len(recent)", "recent[1]", capacity=2),
                after_adding("abac", "recent[1]", capacity=2),
                after_adding("abc", "len(recent)"),
                after_adding("", FILL.format(11), "len(recent)"),
                after_adding(
                    "", "other = RecentlyUsedList(1)", FILL.format(2), "len(recent)", "len(other)"
                ),
            ],
            [
                Mistake("the list holds one more than its capacity", {OVERFULL: f"{OVERFULL} + 1"}),
                Mistake(
                    "a list that is given no capacity has room for only ten items",
                    {KEEP_CAPACITY: f"{KEEP_CAPACITY} or 10"},
                ),
                Mistake("the newest item is dropped when the list is full", {".pop()": ".pop(0)"}),
                Mistake(
                    "a full list drops its oldest item when one of its others is added again",
                    {
                        PRESENT: f"if len(self) == self._capacity: self._items.pop()\n"
                        f"        {PRESENT}"
                    },
                ),
            ],
        ),
        Rule(
            "An index past the end raises IndexError, which is how `list` and `in` know to stop.",
            "Look at the first index that has no item, inside `with pytest.raises(IndexError):`.",
            [
                after_adding("", "recent[0]"),
                after_adding("ab", "recent[2]"),
                after_adding("ab", "list(recent)", "'a' in recent", "'c' in recent"),
            ],
            [
                Mistake(
                    "an index past the end gives None",
                    {LOOK_UP: f"{LOOK_UP} if index < len(self) else None"},
                    append="RecentlyUsedList.__iter__ = lambda self: iter(self._items)",
                )
            ],
        ),
        Rule(
            "A capacity under 1 raises ValueError. So does adding the empty string.",
            "Try a capacity of 0, a negative one, and adding the empty string, each inside "
            "`with pytest.raises(ValueError):`. Try a capacity of 1 too.",
            [
                "RecentlyUsedList(0)",
                "RecentlyUsedList(-1)",
                "len(RecentlyUsedList(1))",
                after_adding([""], "len(recent)"),
                after_adding(["a", ""], "list(recent)", capacity=1),
            ],
            [
                Mistake("a capacity of 0 is accepted", {TOO_SMALL: "capacity < 0"}),
                Mistake(
                    "a negative capacity is accepted",
                    {TOO_SMALL: "capacity == 0", "self._items.pop()": "del self._items[-1:]"},
                ),
                Mistake("a capacity of 1 is refused", {TOO_SMALL: "capacity <= 1"}),
                Mistake("the empty string can be added", {REFUSE_EMPTY: ""}),
            ],
        ),
    ],
)
