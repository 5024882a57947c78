"""What a kata's `exercise.py` is written with. docs/authoring.md explains how."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random

__all__ = ["Exercise", "Mistake", "Rule", "call", "every_call", "integers", "list_of"]


@dataclass(frozen=True)
class Mistake:
    """A misunderstanding, written as an edit of the reference solution's source."""

    name: str
    replace: Mapping[str, str] = field(default_factory=dict)
    """Old text to new text. Each old text must occur exactly once."""
    append: str = ""
    """Code to add at the end, which may redefine anything."""
    needs_test: bool = True
    """False to recognise it in wrong solutions without asking learners' tests to catch it."""
    when: Mapping[str, str] = field(default_factory=dict)
    """By function: a condition on its parameters, under which it gives a wrong answer."""


@dataclass(frozen=True)
class Rule:
    """One rule of the statement: its two hints, the cases that show it, the ways to misread it."""

    says: str
    try_with: str
    cases: Sequence[str]
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        if isinstance(self.cases, str | Iterator):
            raise TypeError(f"the cases of the rule {self.says!r} must be a list")


@dataclass(frozen=True)
class Exercise:
    """How a kata is checked. A case is a line or a few lines of Python that use its names."""

    names: Sequence[str]
    """The functions and classes that the learner must define."""
    rules: Sequence[Rule]
    generate: Callable[[Random], Iterable[str]] = lambda random: ()
    """Yields further cases, drawing only on the generator that it is given."""
    allows: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """By name, or `Class.method`: whether the statement covers these arguments."""
    forbidden: Sequence[str] = ()
    """Built-ins (`max`), modules (`statistics`), their members, or methods (`str.format`)."""
    opaque: Sequence[str] = ()
    """Functions whose results promise only how they compare with each other."""
    several_answers: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """By name: whether more than one result is right for these arguments."""
    tests: Sequence[str] = ()
    """Files in `tests/`. Each of their tests is a case, written as its pytest id."""
    prints: Sequence[str] = ()
    """Functions whose job is to print. What they print is their answer."""
    strict: bool = True
    """False to demand only what the cases say: not types, unchanged arguments or silence."""
    inputs: Sequence[str] = ()
    """Which inputs count, in sentences."""
    counts: Mapping[str, Callable[..., object]] | None = None
    """Like `allows`, for inputs beyond the cases. A learner's test of another is never blamed."""
    dropped: Sequence[str] = ()
    """Cases that do not count after all, wherever they come from."""


def call(name: str, *arguments: object) -> str:
    """Return the case that calls a function.

    >>> call("rotate_left", [1, 2, 3])
    'rotate_left([1, 2, 3])'
    """
    return f"{name}({', '.join(map(repr, arguments))})"


def every_call(name: str, *choices: Iterable[object]) -> Iterator[str]:
    """Yield a call for each way of taking one value from each argument's choices."""
    return (call(name, *arguments) for arguments in product(*choices))


def integers(*values: object) -> bool:
    """Return whether all are integers. True and False are not."""
    return all(isinstance(value, int) and not isinstance(value, bool) for value in values)


def list_of(kind: type, value: object) -> bool:
    """Return whether this is a list whose items all have exactly that type."""
    return isinstance(value, list) and all(type(item) is kind for item in value)
