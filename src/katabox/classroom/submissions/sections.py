"""A class that lies in folders by section, or by exercise."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from katabox.classroom.people import looks_like_a_name

from .names import squashed, words
from .submission import Submission

SECTION_WORDS = frozenset(["block", "class", "form", "group", "hour", "period", "section", "set"])
EXERCISE_WORDS = frozenset(["ex", "exercise", "kata", "part", "problem", "question", "task"])


def names_an_exercise(folder: str, kata_ids: Collection[str]) -> bool:
    is_a_katas = any(squashed(kata) in squashed(folder) for kata in kata_ids)
    is_named_so = is_a_katas or not EXERCISE_WORDS.isdisjoint(words(folder))
    return is_named_so and SECTION_WORDS.isdisjoint(words(folder))


def names_a_part(folder: str, kata_ids: Collection[str]) -> bool:
    """Whether it is named like `Period 1`, `7B` or `ticket`, and so not like a person."""
    is_numbered = re.search(r"(?<![^\W_])\d{1,2}(?!\d)", folder)
    is_a_section = is_numbered or not SECTION_WORDS.isdisjoint(words(folder))
    return bool(is_a_section) or names_an_exercise(folder, kata_ids)


def is_a_section_of(folder: str, students: Sequence[Submission]) -> bool:
    """`Period 1/Ada King` is one, however small. `Student 1/lottery` is not."""
    are_people = all(looks_like_a_name(student.name) for student in students)
    return are_people and not SECTION_WORDS.isdisjoint(words(folder))


def as_one_class(
    parts: Mapping[str, Sequence[Submission]], kata_ids: Collection[str]
) -> list[Submission]:
    """One name under two exercises is one student. In two sections, it is two."""
    by_exercise = all(names_an_exercise(folder, kata_ids) for folder in parts)
    namesakes = {
        name
        for students in parts.values()
        for name, count in Counter(student.name.casefold() for student in students).items()
        if count > 1
    }
    everyone: list[tuple[str, Submission]] = []
    by_name: dict[tuple[str, str], Submission] = {}
    for folder, students in parts.items():
        for student in students:
            name = student.name.casefold()
            if by_exercise:
                student.parts = [p._replace(path=f"{folder}/{p.path}") for p in student.parts]
            key = name, student.id if name in namesakes else ""
            is_joined = by_exercise and (name not in namesakes or student.id)
            if is_joined and (same := by_name.setdefault(key, student)) is not student:
                same.parts += student.parts
                same.notes += student.notes
                same.is_late |= student.is_late
            else:
                everyone.append((folder, student))
    counts = Counter(student.name for _, student in everyone)
    for folder, student in everyone:
        if counts[student.name] > 1 and not student.id:
            student.section = folder
    return [student for _, student in everyone]
