"""Putting the reference, or a mistake, behind the kata's names in the learner's own module."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import update_wrapper
from inspect import isfunction
from types import ModuleType
from typing import Any

from katabox.packs.lesson import holds
from katabox.practice.values import is_error_class

from .leniency import as_learners_error, as_learners_record
from .opaque import Opaque
from .recording import Recorder, WrongCallError, call_text
from .signatures import signature_or_none, translate

OPERATORS = ("__init__", "__getitem__", "__contains__", "__len__", "__iter__", "__call__")


class StandIn:
    def __init__(
        self,
        recorder: Recorder,
        solution: ModuleType,
        module: ModuleType,
        own_classes: Callable[[], list[type]],
    ) -> None:
        self.recorder, self.exercise = recorder, recorder.lesson.exercise
        self.solution, self.module, self.own_classes = solution, module, own_classes

    def install(self) -> None:
        """Swap only the kata's names, so that the learner's helpers still work."""
        # Exceptions go first, because the functions' logs name errors by the module's classes.
        for name in sorted(self.exercise.names, key=lambda name: not self.is_error(name)):
            theirs, own = getattr(self.solution, name), getattr(self.module, name, None)
            if self.is_error(name):
                theirs = own if is_error_class(own) else theirs
            elif isinstance(theirs, type):
                self.adapt_methods(name, theirs, own)
            elif callable(theirs):
                function = self.adapted(name, theirs, own)
                theirs = self.recorder.logged(name, function, self.module)
            setattr(self.module, name, theirs)

    def is_error(self, name: str) -> bool:
        return is_error_class(getattr(self.solution, name))

    def adapt_methods(self, class_name: str, kind: type, own: object) -> None:
        for name in dir(kind):
            key = class_name if name == "__init__" else f"{class_name}.{name}"
            is_public = name in OPERATORS or key in self.exercise.allows or name[0] != "_"
            is_promised = is_public and hasattr(getattr(self.recorder.reference, class_name), name)
            if is_promised and isfunction(method := getattr(kind, name)):
                own_method = getattr(own, name, None)
                setattr(kind, name, self.as_method(key, method, own_method))

    def as_method(self, key: str, method: Callable[..., Any], own: object) -> Callable[..., Any]:
        adapted = self.adapted(key, method, own if isfunction(own) else None, is_method=True)

        def call(*arguments: Any, **keywords: Any) -> Any:
            if self.recorder.is_busy:
                return method(*arguments, **keywords)
            with self.recorder.busy():
                self.recorder.note(key, None, "")
                return adapted(*arguments, **keywords)

        return call

    def adapted(
        self, key: str, function: Callable[..., Any], own: Any, *, is_method: bool = False
    ) -> Callable[..., Any]:
        own_signature, their_signature = (
            signature_or_none(own),
            self.recorder.reference_signature(key),
        )
        allows, has_several = self.exercise.allows.get(key), self.exercise.several_answers.get(key)

        def call(*arguments: Any, **keywords: Any) -> Any:
            try:
                bound, has_extras = translate(own_signature, their_signature, arguments, keywords)
            except TypeError:
                count = len(their_signature.parameters) - is_method
                raise WrongCallError(
                    f"calls {key} wrongly: the statement gives it {count} argument(s)"
                ) from None
            bound.apply_defaults()
            values = bound.args[is_method:]
            is_outside = has_extras or (allows is not None and not holds(allows, values))
            if is_outside:
                self.recorder.mark_outside(call_text(key, arguments[is_method:], keywords))
            elif has_several and holds(has_several, values):
                self.recorder.trace.varies = True
            try:
                return self.as_promised(key, function(*bound.args, **bound.kwargs))
            except Exception as error:
                if is_outside and not self.recorder.is_in_a_test:
                    return None  # A stray call at the top of a file must not stop its tests.
                raise self.as_own(error) from None

        return update_wrapper(call, own) if isfunction(own) else call

    def as_promised(self, key: str, result: Any) -> Any:
        if key in self.exercise.opaque:
            return Opaque(result, self.recorder.mark_unpromised)
        if is_dataclass(result) and type(result).__name__ not in self.exercise.names:
            return as_learners_record(result, self.own_classes())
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
