"""Putting the reference, or a mistake, behind the kata's names in the learner's own modules.

The reference meets a test halfway on whatever the statement leaves to the learner: the names of
parameters, the classes of errors and results, and the wording of errors.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cached_property, update_wrapper
from inspect import BoundArguments, Parameter, Signature, getattr_static, isfunction, signature
from types import ModuleType
from typing import Any

from katabox.exercise import call as spelling_of
from katabox.packs.lesson import holds
from katabox.protocol.program import TooLittleInputError, TooMuchInputError
from katabox.protocol.values import SIMPLE, is_error_class

from .recorder import Opaque, Recorder, WrongCallError, call_text, is_record
from .wording import as_learners_error

OPERATORS = ("__init__", "__getitem__", "__contains__", "__len__", "__iter__", "__call__")


class Substitution:
    def __init__(
        self,
        recorder: Recorder,
        solution: ModuleType,
        namespace: dict[str, Any],
        loaded: dict[str, ModuleType],
    ) -> None:
        """`namespace` is the learner's kata's, and `loaded` all their modules, now and later."""
        self.recorder, self.exercise = recorder, recorder.lesson.exercise
        self.solution, self.namespace, self.loaded = solution, namespace, loaded
        self.noticed: set[type] = set()

    def install(self) -> None:
        """Swap only the kata's names, so that the learner's helpers still work."""
        owns = [self.namespace.get(name) for name in self.exercise.names]
        for name in self.exercise.names:
            theirs, own = getattr(self.solution, name), self.namespace.get(name)
            if self.is_error(name):
                theirs = own if is_error_class(own) else theirs
            elif isinstance(theirs, type):
                self.adapt_methods(name, theirs, own)
            elif callable(theirs):
                function = self.adapted(name, theirs, own)
                theirs = self.recorder.watched(
                    self.recorder.logged(name, function, self.namespace), function
                )
            self.namespace[name] = theirs
            if callable(own):
                is_shared = sum(other is own for other in owns) > 1
                self.swap_elsewhere(own, theirs, only_as=name if is_shared else None)
        for kind in [value for value in vars(self.solution).values() if isinstance(value, type)]:
            if self.recorder.is_the_katas(kind) and not is_error_class(kind):
                self.notice_showing(kind)

    def swap_elsewhere(self, own: object, theirs: object, only_as: str | None) -> None:
        """The kata may be written in a file of its own, or under a name of the learner's own."""
        for namespace in self.namespaces():
            for alias in [alias for alias, value in namespace.items() if value is own]:
                if only_as in (None, alias):
                    namespace[alias] = theirs

    def namespaces(self) -> list[dict[str, Any]]:
        return [self.namespace, *map(vars, self.loaded.values())]

    def is_error(self, name: str) -> bool:
        return is_error_class(getattr(self.solution, name))

    def own_classes(self) -> list[type]:
        modules = {*self.loaded, self.namespace.get("__name__")}
        values = (value for namespace in self.namespaces() for value in namespace.values())
        return [v for v in values if isinstance(v, type) and v.__module__ in modules]

    def notice_showing(self, kind: type) -> None:
        """How an object shows itself is the learner's to choose, unless the statement says."""
        if self.recorder.is_detailed and kind not in self.noticed:
            self.noticed.add(kind)
            lesson = self.recorder.lesson
            for name in ("repr", "str"):
                if (
                    f"{name}(" not in lesson.statement
                    and f"__{name}__" not in lesson.promised_words
                ):
                    self.notice_calls(kind, f"__{name}__")

    def notice_calls(self, kind: type, name: str) -> None:
        method = getattr(kind, name)

        def noticed(value: object) -> Any:
            self.recorder.mark_unpromised()
            return method(value)

        setattr(kind, name, noticed)

    def adapt_methods(self, class_name: str, kind: type, own: object) -> None:
        reference = getattr(self.recorder.reference, class_name)
        for name in dir(kind):
            key = class_name if name == "__init__" else f"{class_name}.{name}"
            is_public = name[0] != "_" or name in OPERATORS or key in self.exercise.allows
            if is_public and hasattr(reference, name):
                member, own_member = (getattr_static(k, name, None) for k in (kind, own))
                if isfunction(member):
                    setattr(kind, name, self.as_method(key, member, own_member))
                elif isinstance(member, classmethod | staticmethod):
                    # The learner may have made it the other of the two, with other parameters.
                    is_alike = type(own_member) is type(member)
                    own_function = getattr(own_member, "__func__", None) if is_alike else None
                    has_self = isinstance(member, classmethod)
                    method = self.as_method(key, member.__func__, own_function, has_self)
                    setattr(kind, name, type(member)(method))

    def as_method(
        self, key: str, method: Callable[..., Any], own: object, has_self: bool = True
    ) -> Any:
        adapted = self.adapted(key, method, own if isfunction(own) else None, has_self)
        return self.recorder.watched(self.recorder.logged_method(key, adapted), method)

    def adapted(
        self, key: str, function: Callable[..., Any], own: Any, has_self: bool = False
    ) -> Callable[..., Any]:
        translator = Translator(own, self.recorder.reference_signature(key))
        allows, has_several = self.exercise.allows.get(key), self.exercise.several_answers.get(key)
        is_open = key not in self.exercise.opaque

        def call(*arguments: Any, **keywords: Any) -> Any:
            try:
                positional, named, has_extras = translator.translate(arguments, keywords)
            except TypeError:
                count = len(translator.reference.parameters) - has_self
                raise WrongCallError(key, count) from None
            values = positional[has_self:]
            is_outside = has_extras or (allows is not None and not holds(allows, values))
            if is_outside:
                self.recorder.mark_outside(call_text(key, arguments[has_self:], keywords), has_self)
            elif has_several and holds(has_several, values):
                self.recorder.asked.varies = True
            if self.recorder.is_detailed and self.exercise.counts is not None:
                self.count(key, values, values if keywords else arguments[has_self:])
            try:
                result = function(*positional, **named)
                return (
                    result if is_open and type(result) in SIMPLE else self.as_promised(key, result)
                )
            except (MemoryError, RecursionError):
                raise
            except Exception as error:
                if isinstance(error, TooMuchInputError | TooLittleInputError):
                    self.mark_uncounted(key, values)
                if is_outside and not self.recorder.is_in_a_test:
                    return None  # A stray call at the top of a file must not stop its tests.
                raise self.as_own(error) from None

        return update_wrapper(call, own) if isfunction(own) else call

    def count(self, key: str, values: tuple[Any, ...], given: tuple[Any, ...]) -> None:
        """A test can be wrong only about input that the teacher stands behind."""
        asked, written = self.recorder.asked, self.recorder.lesson.written_scripts
        spellings = [spelling_of(key.rpartition(".")[2], *each) for each in (given, values)]
        scripts = ((*before, spelt) for before in (asked.script, ()) for spelt in spellings)
        asked.script = next(filter(written.__contains__, scripts), ())
        counts = (self.exercise.counts or {}).get(key)
        if not (asked.script or (counts and holds(counts, values))):
            self.mark_uncounted(key, values)

    def mark_uncounted(self, key: str, values: tuple[Any, ...]) -> None:
        asked = self.recorder.asked
        asked.uncounted = asked.uncounted or call_text(key, values, {})

    def as_promised(self, key: str, result: Any) -> Any:
        if key in self.exercise.opaque:
            return Opaque(result, self.recorder.mark_unpromised)
        if is_record(result) and type(result).__name__ not in self.exercise.names:
            result = as_learners_record(result, self.own_classes())
            self.notice_showing(type(result))
        return result

    def as_own(self, error: Exception) -> Exception:
        name = type(error).__name__
        promised = self.namespace[name] if name in self.exercise.names else type(error)
        kinds = [kind for kind in self.own_classes() if issubclass(kind, promised)]
        if name not in self.exercise.names:  # A plain ValueError is not the kata's special one.
            special = tuple(self.namespace[n] for n in self.exercise.names if self.is_error(n))
            kinds = [kind for kind in kinds if not issubclass(kind, special)]
        return as_learners_error(error, [*kinds, promised], self.recorder.mark_message_read)


STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
Call = tuple[tuple[Any, ...], dict[str, Any], bool]
ARRANGEMENTS: dict[tuple[object, ...], Call] = {}


class Given(int):
    """Stands for the argument at this place in a call."""


class Translator:
    """Turns a call made to a learner's signature into one that the reference accepts."""

    def __init__(self, own: Any, reference: Signature) -> None:
        self.own, self.reference = own, reference
        kinds = {parameter.kind for parameter in reference.parameters.values()}
        is_simple = kinds <= {Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD}
        self.usual_count = len(reference.parameters) if is_simple else None

    def translate(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Call:
        """Return the reference's arguments, and whether the call used a parameter that it lacks."""
        if len(arguments) == self.usual_count and not keywords:
            return arguments, keywords, False
        shape = getattr(self.own, "__code__", None), id(self.reference), len(arguments), *keywords
        if shape not in ARRANGEMENTS or hasattr(self.own, "__wrapped__"):
            ARRANGEMENTS[shape] = self.arrangement(len(arguments), keywords)
        positional, named, has_extras = ARRANGEMENTS[shape]
        given = (*arguments, *keywords.values())

        def value(slot: Any) -> Any:
            return given[slot] if type(slot) is Given else slot

        return tuple(map(value, positional)), {n: value(named[n]) for n in named}, has_extras

    def arrangement(self, count: int, names: Iterable[str]) -> Call:
        """Translate a call of placeholders. Binding is slow, and tests repeat a few shapes."""
        keywords = {name: Given(count + place) for place, name in enumerate(names)}
        arguments = tuple(map(Given, range(count)))
        bound, has_extras = translate(self.own_signature, self.reference, arguments, keywords)
        bound.apply_defaults()
        return bound.args, bound.kwargs, has_extras

    @cached_property
    def own_signature(self) -> Signature | None:
        try:
            return signature(self.own)
        except (TypeError, ValueError):
            return None


def translate(
    own: Signature | None,
    reference: Signature,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> tuple[BoundArguments, bool]:
    if own is None or any(parameter.kind in STARRED for parameter in own.parameters.values()):
        return by_order(reference, arguments, keywords)
    try:
        given = own.bind(*arguments, **keywords).arguments
    except TypeError:  # The learner has yet to write the parameters that their tests use.
        return by_order(reference, arguments, keywords)
    values = {}
    for mine, theirs in zip(own.parameters.values(), reference.parameters.values(), strict=False):
        if mine.name in given:
            values[theirs.name] = given.pop(mine.name)
        elif theirs.default is Parameter.empty:
            values[theirs.name] = mine.default
    return reference.bind(**values), bool(given)


def by_order(
    reference: Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[BoundArguments, bool]:
    """Give keywords that the reference does not know to its unfilled parameters, in order."""
    unfilled = [
        name for name in list(reference.parameters)[len(arguments) :] if name not in keywords
    ]
    named = {
        name if name in reference.parameters or not unfilled else unfilled.pop(0): value
        for name, value in keywords.items()
    }
    known = {name: value for name, value in named.items() if name in reference.parameters}
    return reference.bind(*arguments, **known), len(known) < len(named)


def as_learners_record(result: Any, own_classes: Sequence[type]) -> Any:
    """Return the same facts in the learner's own result class, so that `==` and unpacking work."""
    facts = [name for name in dir(result) if not name.startswith("_")]
    for kind in own_classes:
        if is_dataclass(kind) or issubclass(kind, tuple) or kind.__name__ == type(result).__name__:
            with suppress(Exception):
                record = kind(
                    **{name: getattr(result, name) for name in signature(kind).parameters}
                )
                if all(getattr(record, name) == getattr(result, name) for name in facts):
                    return record
    return result
