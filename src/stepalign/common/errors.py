"""The one error that users see."""

VERSION = 1


class InputError(Exception):
    """Something the user can put right. The message names the file and the cause."""
