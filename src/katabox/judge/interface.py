"""Whether a learner's module has the kata's names, taking the right number of arguments."""

import ast
import re

from katabox.feedback.report import Problem
from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Loaded
from katabox.protocol.facts import Parameters, Place, Shape

from .answer_key import AnswerKey
from .source.sources import Function, Sources


def interface_problems(key: AnswerKey, loaded: Loaded) -> list[Problem]:
    messages = []
    for name, reference in key.shapes.items():
        if name not in loaded.shapes:
            messages.append(missing_name(key.lesson, loaded, name))
        elif message := wrong_shape(name, reference, loaded.shapes[name]):
            messages.append(message)
        else:
            messages += wrong_methods(key.lesson, reference, loaded.shapes[name])
    return list(map(Problem, messages))


def wrong_methods(lesson: Lesson, reference: Shape, own: Shape) -> list[str]:
    return [
        f"The method {name} needs the parameters ({', '.join(wanted.names)}). Is self missing?"
        for name in dict.fromkeys(re.findall(r"def ([a-z]\w*)\(self", lesson.starter))
        if (wanted := reference.methods.get(name)) and not accepts(own.methods.get(name), wanted)
    ]


def accepts(own: Parameters | None, wanted: Parameters) -> bool:
    return own is None or own.fewest <= len(wanted.names) <= own.most


def missing_name(lesson: Lesson, loaded: Loaded, name: str) -> str:
    others = {
        other.lower(): other
        for other in loaded.other_callables
        if other not in lesson.exercise.names and f" {other}" not in lesson.starter
    }
    if near := nearest(name.lower(), others, cutoff=0 if len(others) == 1 else 0.5):
        found = others[near]
        return f"{lesson.code_file} has {found} but no {name}: did you mean {name}? Rename it."
    return f"{lesson.code_file} has no {name}. Define it, with exactly that name."


def wrong_shape(name: str, reference: Shape, own: Shape) -> str | None:
    if reference.built_in_bases:
        base = reference.built_in_bases[0]
        is_right = base in own.built_in_bases
        return None if is_right else f"{name} must be a kind of {base}: inherit from it."
    if reference.is_callable and not own.is_callable:
        return f"{name} is not a function or class any more: is that name used for a variable too?"
    if not (reference.parameters and own.parameters) or accepts(
        own.parameters, reference.parameters
    ):
        return None
    if not own.parameters.names:
        return f"Add the parameters to {name}: the statement's examples show what it is given."
    return (
        f"{name} has the wrong number of parameters: it is given {len(reference.parameters.names)} "
        f"by position, but its parameters are ({', '.join(own.parameters.names)})."
    )


def leftover_raises(sources: Sources) -> list[Problem]:
    """Find the starter's last line left above the learner's own code."""
    places = [
        Place(file, statement.lineno)
        for file in sources.code
        for function in sources.nodes(file)
        if isinstance(function, Function)
        for statement in function.body[:-1]
        if isinstance(statement, ast.Raise)
    ]
    return [Problem(f"Delete {p}: the code below that raise never runs.", place=p) for p in places]
