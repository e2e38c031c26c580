"""The one exception that a user's mistake raises. This module imports nothing."""


class InputError(ValueError):
    """A file or setting that cannot be used. The message names the file, the line (from 1) and the cause."""
