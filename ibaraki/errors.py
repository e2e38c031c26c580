"""The errors that a user can cause. The command line prints them without a traceback."""

from collections.abc import Iterable

from senseval_scorer.errors import InputError

__all__ = ["CannotRun", "InputError", "unknown"]


class CannotRun(InputError):
    """A system lacks something that it needs: a TM, labelled examples, raw text or an extra."""


def unknown(kind: str, name: str, known: Iterable[str], where: str = "") -> InputError:
    """An error for a name that is not among the known ones, suggesting the nearest."""
    import difflib

    names = list(known)
    near = difflib.get_close_matches(name.lower(), names, n=1)
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    hint = f"Did you mean {near[0]!r}?" if near else f"Known: {listed or 'none'}."
    return InputError(f"{where + ': ' if where else ''}unknown {kind} {name!r}. {hint}")
