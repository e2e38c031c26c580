"""Senseval's almost-XML: repaired without losing a character, then parsed strictly.

The parser never sees a DOCTYPE, so a file can pull in nothing. Entities are expanded here, from the file's own
declarations and from a DTD in the same folder.
"""

import re
from collections.abc import Callable, Iterator
from html.entities import html5
from io import BytesIO
from pathlib import Path

from lxml import etree

from ibaraki.errors import InputError
from ibaraki.files import MIB, codec, decode, read_bytes

MAX_FILE = 1024 * MIB
MAX_DTD = MIB
MAX_ENTITY = 1000
WAY_OUT = 'Name its true encoding (often cp932): --encoding for a key, or [encodings] "{}" = "cp932" in task.toml.'

_LABEL = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^\[<>]*(?:\[.{0,1000000}?\]\s*)?>", re.DOTALL)
_SYSTEM = re.compile(r"""["']([^"']+\.dtd)["']""", re.IGNORECASE)
_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)'|(SYSTEM|PUBLIC))""")
_LITERAL = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))", re.DOTALL)
_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?:(#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z][\w.-]{0,40})( ?);)?")
_STRAY = re.compile(r"""<(?!/?[A-Za-z_][\w.:-]*(?:\s*/?>|\s+[\w.:-]+\s*=)|\?[A-Za-z])""")

# XML forbids these characters, so they cross the parser as the last private-use ones.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_DISGUISE = 0x10FFC0
_DISGUISED = re.compile(f"[{chr(_DISGUISE)}-{chr(_DISGUISE + 31)}]")


def restored(text: str) -> str:
    """Parsed text with its control characters put back."""
    return _DISGUISED.sub(lambda found: chr(ord(found[0]) - _DISGUISE), text)


def text_of(element: etree._Element | None) -> str:
    return "" if element is None else restored("".join(element.itertext())).strip()


def attribute(element: etree._Element, name: str, path: Path) -> str:
    """An id that the element must have. Key files separate fields with blanks, so an id may hold none."""
    value = element.get(name, "").split()
    if len(value) != 1:
        raise InputError(f'{path}, line {element.sourceline}: <{element.tag!s}> needs {name}="..." without blanks.')
    return value[0]


def elements(
    path: Path, tag: str, encoding: str | None = None, prepare: Callable[[str], str] = str
) -> Iterator[etree._Element]:
    """Each `tag` element of the file, valid until the next one is asked for."""
    source = BytesIO(_repaired(prepare(_read(path, encoding, MAX_FILE)), path).encode())
    try:
        for _, element in etree.iterparse(source, tag=tag, remove_comments=True, remove_pis=True):
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg)
        if "whole-file" in cause:
            cause = "the file ends too early, or a closing tag has no opening one"
        raise InputError(
            f"{path}, line {error.lineno}: broken XML ({cause}). Mend the tag; write a literal < as &lt;."
        ) from None


def _read(path: Path, encoding: str | None, limit: int) -> str:
    data = read_bytes(path, limit)
    way_out = WAY_OUT.format(path.name)
    if encoding is None:
        # XML 1.0, appendix F: a byte-order mark decides, then the declaration, else UTF-8.
        label = _LABEL.match(data)
        encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else label[1].decode() if label else "utf-8"
        try:
            wrong = codec(encoding) not in ("utf-8-sig", "utf-16") and not data.isascii() and _is_utf8(data)
        except InputError as error:
            raise InputError(f"{path}, line 1: {error}") from None
        if wrong:  # Latin-1 decodes anything, so this mistake would otherwise pass as garbled text
            raise InputError(f'{path}, line 1: it declares {encoding} but is UTF-8. Declare encoding="UTF-8".')
    return decode(data, path, encoding, way_out)


def _is_utf8(data: bytes) -> bool:
    return len(data.decode(errors="ignore").encode()) == len(data)


def _repaired(text: str, path: Path) -> str:
    """One well-formed document with the same text on the same lines."""
    entities: dict[str, str | None] = {}
    growth = 0

    def drop_prolog(found: re.Match[str]) -> str:
        for name, value in _declarations(found[0], path):
            entities.setdefault(name, value)
        return "\n" * found[0].count("\n")

    def expand(found: re.Match[str]) -> str:
        nonlocal growth
        value = _value(found, entities, path)
        growth += len(value) - len(found[0])
        if growth > 16 * MIB + len(text):
            raise InputError(f"{path}: its entities more than double the file's size, which is past the limit.")
        return value.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;").replace("\n", "&#10;")

    parts = _LITERAL.split(_PROLOG.sub(drop_prolog, text))
    parts[::2] = [_STRAY.sub("&lt;", _REFERENCE.sub(expand, part)).replace("]]>", "]]&gt;") for part in parts[::2]]
    body = _FORBIDDEN.sub(lambda found: chr(_DISGUISE + ord(found[0])), "".join(parts))
    return f"<whole-file>{body}</whole-file>"


def _declarations(doctype: str, path: Path) -> Iterator[tuple[str, str | None]]:
    """Entities of the internal subset, then of the DTD beside the file; None for one that names another file."""
    if system := _SYSTEM.search(doctype.partition("[")[0]):
        dtd = path.parent / re.split(r"[/\\]", system[1])[-1]
        if dtd.is_file():
            doctype += _read(dtd, None, MAX_DTD)
    for found in _ENTITY.finditer(doctype):
        yield found[1], None if found[4] else found[2] or found[3] or ""


def _value(reference: re.Match[str], entities: dict[str, str | None], path: Path, depth: int = 0) -> str:
    """What a reference stands for. A bare & or an undeclared name stands for itself."""
    name = reference[1] or ""
    if name.startswith("#"):
        code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
        return chr(code) if code < 0xD800 or 0xDFFF < code < 0xFFFE or 0xFFFF < code < 0x110000 else reference[0]
    if name not in entities:
        return html5.get(name + ";", reference[0])
    value = entities[name]
    if value is None:
        raise InputError(f"{path}: the entity &{name}; names another file, which is never read. Paste its text in.")
    if depth < 8:
        value = entities[name] = _REFERENCE.sub(lambda inner: _value(inner, entities, path, depth + 1), value)
    if depth == 8 or len(value) > MAX_ENTITY:
        raise InputError(f"{path}: the entity &{name}; is past the limit of {MAX_ENTITY:,} characters or 8 levels.")
    return re.sub("&(?:amp|lt|gt|quot|apos);", lambda found: html5[found[0][1:]], value)
