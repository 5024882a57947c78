"""Putting the reference, or a mistake, behind the kata's names in the learner's own modules."""

from collections.abc import Callable
from functools import update_wrapper
from inspect import getattr_static, isfunction
from types import ModuleType
from typing import Any

from katabox.packs.lesson import holds
from katabox.protocol.values import SIMPLE, is_error_class

from .leniency import as_learners_error, as_learners_record
from .opaque import Opaque
from .recording import Recorder, WrongCallError, call_text, is_record
from .signatures import Translator

OPERATORS = ("__init__", "__getitem__", "__contains__", "__len__", "__iter__", "__call__")


class Substitution:
    def __init__(
        self,
        recorder: Recorder,
        solution: ModuleType,
        module: ModuleType,
        loaded: dict[str, ModuleType],
    ) -> None:
        """`module` is the learner's kata, and `loaded` all their modules, now and later."""
        self.recorder, self.exercise = recorder, recorder.lesson.exercise
        self.solution, self.module, self.loaded = solution, module, loaded
        self.noticed: set[type] = set()

    def install(self) -> None:
        """Swap only the kata's names, so that the learner's helpers still work."""
        owns = [getattr(self.module, name, None) for name in self.exercise.names]
        for name in self.exercise.names:
            theirs, own = getattr(self.solution, name), getattr(self.module, name, None)
            if self.is_error(name):
                theirs = own if is_error_class(own) else theirs
            elif isinstance(theirs, type):
                self.adapt_methods(name, theirs, own)
            elif callable(theirs):
                function = self.adapted(name, theirs, own)
                theirs = self.recorder.watched(
                    self.recorder.logged(name, function, self.module), function
                )
            setattr(self.module, name, theirs)
            if callable(own):
                is_shared = sum(other is own for other in owns) > 1
                self.swap_elsewhere(own, theirs, only_as=name if is_shared else None)
        for kind in [value for value in vars(self.solution).values() if isinstance(value, type)]:
            if self.recorder.is_the_katas(kind) and not is_error_class(kind):
                self.notice_showing(kind)

    def swap_elsewhere(self, own: object, theirs: object, only_as: str | None) -> None:
        """The kata may be written in a file of its own, or under a name of the learner's own."""
        for module in self.loaded.values():
            for alias in [alias for alias, value in vars(module).items() if value is own]:
                if only_as in (None, alias):
                    setattr(module, alias, theirs)

    def is_error(self, name: str) -> bool:
        return is_error_class(getattr(self.solution, name))

    def own_classes(self) -> list[type]:
        values = [value for module in self.loaded.values() for value in vars(module).values()]
        return [v for v in values if isinstance(v, type) and v.__module__ in self.loaded]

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
                self.recorder.mark_outside(call_text(key, arguments[has_self:], keywords))
            elif has_several and holds(has_several, values):
                self.recorder.trace.varies = True
            try:
                result = function(*positional, **named)
                return (
                    result if is_open and type(result) in SIMPLE else self.as_promised(key, result)
                )
            except (MemoryError, RecursionError):
                raise
            except Exception as error:
                if is_outside and not self.recorder.is_in_a_test:
                    return None  # A stray call at the top of a file must not stop its tests.
                raise self.as_own(error) from None

        return update_wrapper(call, own) if isfunction(own) else call

    def as_promised(self, key: str, result: Any) -> Any:
        if key in self.exercise.opaque:
            return Opaque(result, self.recorder.mark_unpromised)
        if is_record(result) and type(result).__name__ not in self.exercise.names:
            result = as_learners_record(result, self.own_classes())
            self.notice_showing(type(result))
        return result

    def as_own(self, error: Exception) -> Exception:
        name = type(error).__name__
        promised = getattr(self.module, name) if name in self.exercise.names else type(error)
        kinds = [kind for kind in self.own_classes() if issubclass(kind, promised)]
        if name not in self.exercise.names:  # A plain ValueError is not the kata's special one.
            special = tuple(
                getattr(self.module, n) for n in self.exercise.names if self.is_error(n)
            )
            kinds = [kind for kind in kinds if not issubclass(kind, special)]
        return as_learners_error(error, [*kinds, promised], self.recorder.mark_unpromised)
