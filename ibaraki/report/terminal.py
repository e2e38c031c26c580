"""A table's layout in a terminal.

rich measures the characters and styles the text. Its own `Table` is not used: it cuts digits to fit, and takes
seconds for some thousands of rows.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

GAP = "  "
MARK = "*"
NARROWEST_TEXT = 22  # text is wrapped down to this before the table is split
# A line may end at a hyphen, but not inside a number or an id such as 3-1.
_WORDS = re.compile(r"(?:[^ |-]|-(?![^\W\d]))*-?[ |]*")
Styler = Callable[[str, str], str]


@dataclass(frozen=True)
class Column:
    header: str
    cells: Sequence[str]
    numeric: bool
    best: set[int]
    """The rows in which this column is the best."""


def plain(text: str, style: str) -> str:
    return text


def styler() -> Styler:
    """Styles for standard output, if it shows them."""
    from rich.console import Console
    from rich.style import Style

    console = Console()
    if console.color_system is None or console.legacy_windows:
        return plain
    return lambda text, style: Style.parse(style).render(text)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells, broken at a blank where there is one. Nothing but blanks is dropped."""
    if width_of(text) <= width:
        return [text]
    lines = [""]
    for word in _WORDS.findall(text):
        if width_of(lines[-1] + word.rstrip(" ")) <= width:
            lines[-1] += word
        elif width_of(word.rstrip(" ")) <= width:
            lines.append(word)
        else:
            lines[-1:] = chop_cells(lines[-1] + word, max(width, 2))
    return [line.rstrip(" ") for line in lines if line.strip(" ")] or [""]


def lay_out(
    title: str, columns: Sequence[Column], body: int, note: str, width: int, style: Styler, rule: str
) -> Iterator[str]:
    """The lines of a table whose rows from `body` on are its footer. Too many columns make several panels."""
    room = width - len(MARK) * any(column.best for column in columns)  # other marks stand in the gaps
    natural, least = [], []
    for column in columns:
        cells = max(map(width_of, column.cells), default=0)
        word = max(width_of(word.rstrip(" ")) for word in _WORDS.findall(column.header))
        natural.append(max(cells, width_of(column.header), 1))
        least.append(max(cells if column.numeric else min(cells, NARROWEST_TEXT), min(word, NARROWEST_TEXT), 1))
    labels = next((n + 1 for n, column in enumerate(columns[:2]) if not column.numeric), 1)
    for number, panel in enumerate(_panels(least, labels, room)):
        if number:
            yield ""
        if title:
            yield from (style(line, "bold") for line in wrap(title + (" (continued)" if number else ""), width))
        widths = _fitted([natural[n] for n in panel], [least[n] for n in panel], room)
        yield from _panel([columns[n] for n in panel], widths, body, style, rule)
    for paragraph in note.split("\n") if note else ():
        yield from wrap(paragraph, width)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _panels(least: Sequence[int], labels: int, width: int) -> list[list[int]]:
    """The columns of each panel. Each starts with those that label the rows."""
    first = list(range(min(labels, len(least))))
    panels = [first.copy()]
    for column in range(labels, len(least)):
        if len(panels[-1]) > labels and _span([least[n] for n in (*panels[-1], column)]) > width:
            panels.append(first.copy())
        panels[-1].append(column)
    return panels


def _fitted(natural: Sequence[int], least: Sequence[int], width: int) -> list[int]:
    """Widths that fit, taken from the widest columns first."""
    for cap in range(min(max(natural, default=0), width), 0, -1):
        widths = [max(low, min(high, cap)) for low, high in zip(least, natural, strict=True)]
        if _span(widths) <= width:
            return widths
    return list(least)


def _panel(columns: Sequence[Column], widths: Sequence[int], body: int, style: Styler, rule: str) -> Iterator[str]:
    def cell(text: str, column: Column, width: int, look: str = "") -> list[str]:
        """Its lines, each with the gap that follows."""
        gap = MARK + GAP[len(MARK) :] if look == "underline" and style is plain else GAP
        lines = []
        for line in wrap(text, width):
            padding, shown = " " * (width - width_of(line)), style(line, look) if look else line
            lines.append(padding + shown + gap if column.numeric else shown + padding + gap)
        return lines

    def row(cells: Sequence[list[str]]) -> Iterator[str]:
        for parts in zip_longest(*cells):
            yield "".join([part or blank for part, blank in zip(parts, blanks, strict=True)]).rstrip(" ")

    blanks = [" " * width + GAP for width in widths]
    line = style(rule * _span(widths), "dim")
    headers = [cell(column.header, column, width, "bold") for column, width in zip(columns, widths, strict=True)]
    yield from reversed(list(row([header[::-1] for header in headers])))  # so that short headers sit on the rule
    yield line
    drawn = [
        [cell(text, column, width, "underline" if n in column.best else "") for n, text in enumerate(column.cells)]
        for column, width in zip(columns, widths, strict=True)
    ]
    for number, cells in enumerate(zip(*drawn, strict=True)):
        if number == body and body:
            yield line
        yield from row(cells)
