"""`kata try`: one call on the learner's code, step by step, beside what was expected."""

from .tracer import trace_call, trace_failure

__all__ = ["trace_call", "trace_failure"]
