"""Raw text from files, compressed files, archives, folders and standard input, as blocks of whole lines.

Nothing is unpacked to disk, so the path of an archive's member is only ever a name.
"""

import bz2
import codecs
import gzip
import io
import logging
import lzma
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ibaraki.errors import InputError
from ibaraki.files import MIB, PathLike, codec

STDIN = "-"
BLOCK = MIB // 2
LONGEST_LINE = 16_000_000
"""Characters."""
DEEPEST = 4
"""Layers of compression and archive. A .txt.gz in a .tar.gz has three."""
EXPANSION, EXPANSION_FROM = 200, 64 * MIB
"""Text compresses 3 to 10 times. Past its first `EXPANSION_FROM` bytes, an input may expand `EXPANSION` times."""

_COMPRESSED: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile)
log = logging.getLogger("ibaraki")


class Block(NamedTuple):
    source: str
    line: int
    """The number of its first line."""
    text: str
    """Lines, separated by LF."""


@dataclass
class Meter:
    """Bytes read from disk so far, and what they came to."""

    packed: int = 0
    unpacked: int = 0


class _Metered(io.RawIOBase):
    """A stream that counts its bytes, and hands them on as soon as they arrive."""

    def __init__(self, stream: Any, name: str, meter: Meter, outermost: bool) -> None:
        self._stream, self._name, self._meter, self._outermost = stream, name, meter, outermost

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, meter = self._stream.read1(len(buffer)), self._meter
        buffer[: len(data)] = data
        if self._outermost:
            meter.packed += len(data)
        else:
            meter.unpacked += len(data)
        if meter.unpacked > EXPANSION_FROM + EXPANSION * meter.packed:
            raise InputError(
                f"{self._name}: it expands more than {EXPANSION} times, as a zip bomb does and text does not. "
                "If you trust it, unpack it first."
            )
        return len(data)


def files_in(paths: Iterable[PathLike]) -> Iterator[tuple[str, PathLike, bool]]:
    """Each file to read, the path that led to it, and whether it was named rather than found in a folder."""
    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            yield os.fspath(path), path, True
            continue
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            found = (os.path.join(folder, name) for name in sorted(names) if not _is_clutter(name))
            yield from ((file, path, False) for file in found if os.path.isfile(file))


def blocks(
    paths: Iterable[PathLike], encoding: str | None = None, encodings: Mapping[Path, str] | None = None
) -> Iterator[Block]:
    stated = {path.resolve(): label for path, label in (encodings or {}).items()}
    for file, origin, named in files_in(paths):
        label = encoding or stated.get(Path(origin).resolve(), "utf-8")
        with nullcontext(sys.stdin.buffer) if file == STDIN else open(file, "rb") as stream:
            yield from _unpacked(stream, file, label, Meter(), 0, named)


def shards(found: Iterable[Block], size: int = BLOCK // 3) -> Iterator[list[Block]]:
    """Blocks gathered into jobs, so that a small file is not a job of its own."""
    shard, characters = [], 0
    for block in found:
        shard.append(block)
        characters += len(block.text) + 100
        if characters >= size:
            yield shard
            shard, characters = [], 0
    if shard:
        yield shard


def _is_clutter(name: str) -> bool:
    return any(part == "__MACOSX" or (part[:1] == "." and part.strip(".")) for part in name.split("/"))


def _unpacked(raw: Any, name: str, encoding: str, meter: Meter, depth: int, named: bool) -> Iterator[Block]:
    if depth > DEEPEST:
        raise InputError(f"{name}: packed more than {DEEPEST} layers deep. Unpack it first.")
    stream = io.BufferedReader(_Metered(raw, name, meter, depth == 0), 1 << 16)
    try:
        start = stream.peek()
        if opener := next((opener for magic, opener in _COMPRESSED.items() if re.match(magic, start)), None):
            yield from _unpacked(opener(stream), name, encoding, meter, depth + 1, named)
        elif start[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=stream, mode="r|") as tar:
                for member in tar:
                    if member.isfile() and not _is_clutter(member.name):
                        inner = f"{name}/{member.name}"
                        yield from _unpacked(tar.extractfile(member), inner, encoding, meter, depth + 1, False)
        elif start.startswith(b"PK\3\4"):
            data = stream.read()
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for entry in archive.infolist():
                    if not entry.is_dir() and not _is_clutter(entry.filename):
                        inner = f"{name}/{entry.filename}"
                        yield from _unpacked(archive.open(entry), inner, encoding, meter, depth + 1, False)
        elif b"\0" in start and not named:
            log.warning("Skipped %s, which is not text.", name)
        else:
            yield from _decoded(stream, name, encoding)
    except _DAMAGE as error:
        raise InputError(f"{name}: damaged or cut short ({error}). Fetch or pack it again.") from None


def _decoded(stream: io.BufferedReader, name: str, encoding: str) -> Iterator[Block]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec(encoding))(), translate=True)
    line, rest = 1, ""
    while True:
        data = stream.read1(BLOCK)
        try:
            text = rest + decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f"{name}, line {line}: the file is not in the encoding {encoding}. Name the right one, "
                "such as cp932, euc-jp or utf-16, with --encoding or under [encodings] in task.toml."
            ) from None
        cut = text.rfind("\n") + 1 if data else len(text)
        if cut:
            yield Block(name, line, text[:cut])
        line, rest = line + text.count("\n"), text[cut:]
        if len(rest) > LONGEST_LINE:
            raise InputError(f"{name}, line {line}: longer than {LONGEST_LINE:,} characters. Break it into lines.")
        if not data:
            return
