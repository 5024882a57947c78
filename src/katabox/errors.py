"""The errors that are told to a user in one line. Any other is a bug, and keeps its traceback."""


class InputError(ValueError):
    """Something that the user typed or gave is wrong."""


class KataFaultError(InputError):
    """A kata's own files are wrong, so it can give no verdict."""


class MachineError(OSError):
    """The machine failed, so there is no verdict. Neither the learner nor the kata is at fault."""
