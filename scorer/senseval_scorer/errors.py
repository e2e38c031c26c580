"""The one exception that a user's mistake raises. This module imports nothing."""


class InputError(ValueError):
    """A file or setting that cannot be used. The message names the file, the line (from 1) and the cause."""


def quoted(text: str) -> str:
    """A field of a user's file, cut short and made safe for a terminal."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1].replace("\\udc", "\\x") for c in text[:60])
    return f'"{shown}{"..." if len(text) > 60 else ""}"'
