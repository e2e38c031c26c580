"""Split a file into lines of fields."""

import os
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError

FilePath = str | os.PathLike[str]


def load(path: FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def records(data: bytes) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").replace(b"\0", b" ").split(b"\n"), 1):
        if fields := line.partition(b"!!")[0].split():
            yield number, [field.decode("utf-8", "surrogateescape") for field in fields]
