"""Python's error messages, each with what it means and what to do.

`{code}` is the expression that failed. A group whose name begins with `type` is put into words.
"""

CONVERTING = "`str(...)` turns a number into text, and `int(...)` turns text into a number."
OPERANDS = r"operand type\(s\) for (?P<sign>[^\s:]+).*:"
CHECK_FIRST = "Use an `if` to check for that first."

MEANINGS = {
    r'can only concatenate (?P<type1>list|tuple) \(not "(?P<type2>\w+)"\)': (
        "{code} tries to add {type2} to {type1}, but `+` joins only two of a kind.",
        "To add one item to a list, put it in square brackets, or use `.append(...)`.",
    ),
    r'can only concatenate (?P<type1>\w+) \(not "(?P<type2>\w+)"\)': (
        "{code} tries to add {type2} to {type1}, but `+` joins only two of a kind.",
        CONVERTING,
    ),
    rf"{OPERANDS} '(?P<type1>str|int|float)' and '(?P<type2>str|int|float)'": (
        "`{sign}` cannot work on {type1} and {type2}.",
        CONVERTING,
    ),
    rf"{OPERANDS} '(?:\w+\.)?(?P<type1>\w+)' and '(?:\w+\.)?(?P<type2>\w+)'": (
        "`{sign}` cannot work on {type1} and {type2}.",
        "Check that each side holds what you think it does.",
    ),
    r"'(?P<sign>[<>]=?)' not supported between .*? '(?P<type1>\w+)' and '(?P<type2>\w+)'": (
        "`{sign}` cannot compare {type1} with {type2}.",
        "Make both sides the same kind of value.",
    ),
    r"not all arguments converted during string formatting": (
        "The left side of `%` is text, so it has no remainder.",
        CONVERTING,
    ),
    r"can't multiply sequence by non-int of type '(?P<type1>\w+)'": (
        "Text or a list cannot be multiplied by {type1}.",
        CONVERTING,
    ),
    r"'(?P<type1>\w+)' object is not subscriptable": (
        "{code} uses square brackets on {type1}, which has no items.",
        "Square brackets pick from a list, text or a dictionary.",
    ),
    r"'(?P<type1>int|float)' object is not iterable": (
        "Python cannot go through {type1} item by item.",
        "To count up to a number, use `range(...)`.",
    ),
    r"(?:'|non-iterable )(?P<type1>\w+)(?:' .*is not .*iterable| object$)": (
        "Python cannot go through {type1} item by item.",
        "That needs a list, or something like one.",
    ),
    r"'in <string>' requires string as left operand, not (?P<type1>\w+)": (
        "`in` cannot look for {type1} inside text.",
        CONVERTING,
    ),
    r"object of type '(?P<type1>\w+)' has no len": (
        "`len` counts items, but {type1} has none.",
        "Give it a list, or text.",
    ),
    r"indices must be integers": (
        "The position in the square brackets is not a whole number.",
        "`/` gives a float, so divide with `//`. And `for x in items` gives items, not positions.",
    ),
    r"'(?P<type1>\w+)' object cannot be interpreted as an integer": (
        "{code} needs a whole number, but gets {type1}.",
        "`//` divides to a whole number, and `len(...)` counts a list's items.",
    ),
    r"'(?P<type1>\w+)' object does(?: not|n't) support item": (
        "You cannot change one item of {type1}.",
        "Build a new one, or use a list.",
    ),
    r"sequence item \d+: expected str instance, (?P<type1>\w+) found": (
        "`join` joins only text, but one item is {type1}.",
        "Turn each item into text with `str(...)`.",
    ),
    r"unhashable type: '(?P<type1>\w+)'": (
        "A set, or a dictionary's keys, cannot hold {type1}.",
        "Use a tuple instead.",
    ),
    r"(?P<name>assert\w*Equal)\(\) missing 1": (
        "`{name}` is given only one value.",
        "Give it two, with a comma between them instead of `==`.",
    ),
    r"module\(\) takes at most 2 arguments": (
        "This class is built on a whole module, not on a class.",
        "Name the class too, as in `unittest.TestCase`.",
    ),
    r"(?P<name>\w+\.\w+)\(\) takes 0 positional arguments but": (
        "The method `{name}` has no `self`.",
        "Put `self` first in the brackets of its `def`.",
    ),
    r"(?P<name>[\w.]+)\(\) missing \d+ required .*arguments?: (?P<missing>.*)": (
        "`{name}` is given too few values: it also needs {missing}.",
        "Give it one value for each name in the brackets of its `def`.",
    ),
    r"(?P<name>[\w.]+)\(\) takes .* but \d+ (?:were|was) given": (
        "`{name}` is given more values than its `def` has names for.",
        "Make the two match. A method needs `self` first.",
    ),
    r"exceptions must derive from BaseException": (
        "`raise` needs an error, not a plain value.",
        'Write it like `raise ValueError("why")`.',
    ),
    r"^ZeroDivisionError": ("{code} divides by zero, which has no answer.", CHECK_FIRST),
    r"^KeyError: (?P<key>.+)": (
        "{code} looks for the key {key}, which is not there.",
        "Check first with `in`, or add that key.",
    ),
    r"^IndexError: pop": ("`pop` has nothing to take at that position.", CHECK_FIRST),
    r"^IndexError: Cannot choose": ("There is nothing to choose from.", CHECK_FIRST),
    r"invalid literal for int\(\).*?: (?P<text>.*)|could not convert string to float": (
        "{code} tries to turn text into a number, but that text is not one.",
        "Deal with such text first, with an `if`.",
    ),
    r"(?:not enough|too many) values to unpack": (
        "The number of names does not match the number of values to put in them.",
        "Have exactly one name for each value.",
    ),
    r"^ValueError: .*(?:not in (?:list|tuple|deque)|substring not found)": (
        "{code} looks for something that is not there.",
        "Check first with `in`.",
    ),
    r"^ValueError: (?P<name>min|max)\(\) .*empty": (
        "`{name}` is given nothing to choose from.",
        CHECK_FIRST,
    ),
    r"changed size during iteration|mutated during iteration": (
        "The loop adds to, or takes from, the very thing that it is going through.",
        "Go through a copy: `for x in list(...)`.",
    ),
    r"^StopIteration": (
        "`next` has no more items to give.",
        "Give it a default: `next(items, None)`.",
    ),
    r"^OverflowError": (
        "A number here is too large for a float.",
        "Keep to whole numbers, with `//`.",
    ),
    r"^ModuleNotFoundError: No module named '(?P<name>[\w.]+)'": (
        "There is no file or module named `{name}`.",
        "Check its spelling, and leave off `.py`.",
    ),
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'": (
        "`{module}` has nothing named `{name}`.",
        "Check its spelling, capitals included.",
    ),
}
