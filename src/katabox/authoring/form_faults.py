"""Parts of an `exercise.py` that are not the kind of value that they must be."""

from collections.abc import Collection, Iterator, Mapping

from katabox.exercise import Mistake, Rule
from katabox.packs.lesson import Lesson
from katabox.protocol.values import shortened

IN_WORDS = {str: "text", Rule: "Rule(...)", Mistake: "Mistake(...)"}


def form_faults(lesson: Lesson) -> list[str]:
    """Every other check relies on these, so they are looked for first."""
    try:
        exercise = lesson.exercise
    except SystemExit:
        return [f"{lesson.id}/exercise.py does not load: it exits"]
    faults = [*list_faults("`rules`", exercise.rules, Rule)]
    for rule in () if faults else exercise.rules:
        faults += rule_faults(rule)
    for field in ("names", "forbidden", "opaque"):
        faults += list_faults(f"`{field}`", getattr(exercise, field), str)
    for field in ("allows", "several_answers"):
        given = getattr(exercise, field)
        if not is_table(given) or not all(map(callable, given.values())):
            faults.append(f"`{field}` must be a dictionary from names to functions")
    return faults if exercise.names else [*faults, "`names` is empty"]


def rule_faults(rule: Rule) -> Iterator[str]:
    of_it = f"of the rule {rule.says!r}"
    for field in ("says", "try_with"):
        if not isinstance(getattr(rule, field), str):
            yield f"`{field}` {of_it} must be text"
    yield from list_faults(f"`cases` {of_it}", rule.cases, str)
    faults = list(list_faults(f"`mistakes` {of_it}", rule.mistakes, Mistake))
    yield from faults or (fault for each in rule.mistakes for fault in mistake_faults(each))


def mistake_faults(mistake: Mistake) -> Iterator[str]:
    of_it = f"of the mistake {mistake.name!r}"
    for field in ("name", "append"):
        if not isinstance(getattr(mistake, field), str):
            yield f"`{field}` {of_it} must be text"
    if not is_table(mistake.replace) or not all(
        isinstance(new, str) for new in mistake.replace.values()
    ):
        yield f"`replace` {of_it} must be a dictionary from old text to new text"


def is_table(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)


def list_faults(what: str, items: object, kind: type) -> Iterator[str]:
    if isinstance(items, str) or not isinstance(items, Collection):
        yield f"{what} must be a list, in square brackets"
    elif strays := [item for item in items if not isinstance(item, kind)]:
        yield f"{what} must hold only {IN_WORDS[kind]}, but has {shortened(repr(strays[0]))}"
