"""Moved."""

from .failing_tests import sides_of as sides_of
from .failing_tests import slip_in_test as slip_in_test
