"""Failures that a person can understand and act on."""

from datetime import datetime


class EmendoError(Exception):
    """Its message is one line for the user, naming the cause. Trying again may help."""


class PermanentError(EmendoError):
    """Trying again cannot help until someone changes something."""


class InvalidInput(PermanentError):
    """A file, request or setting that cannot be used as it is."""


class WrongState(PermanentError):
    """The thing is not in a state that allows this, as when someone else got there first."""


class Postponed(EmendoError):
    """The work is sound but must wait. It costs the job no attempt."""

    def __init__(self, reason: str, until: datetime) -> None:
        super().__init__(reason)
        self.until = until
