"""Moved."""

from .failing_tests import self_in_a_test as self_in_a_test
from .name_errors import misspelt_init as misspelt_init
