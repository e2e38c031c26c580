"""Sheets as people save them: the table is found by its header, wherever it stands and however that is spelt."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from ibaraki.errors import InputError
from ibaraki.files import PathLike
from ibaraki.task.sheets_cells import (
    NAME_ENCODING,
    SEPARATORS,
    Date,
    Fault,
    Grid,
    is_workbook,
    opening,
    read_text,
    text_grid,
    worksheets,
)
from ibaraki.task.writing import NO_CHARACTER

HEADER_WITHIN = 50
MOST_LISTED = 10
AS_TEXT = "Format the column as Text and type it again."
Outcome = TypeVar("Outcome")
Paths = PathLike | Sequence[PathLike]
log = logging.getLogger("ibaraki")

_WIDEST = 16_384  # Excel's last column
_DECORATION = re.compile(r"[\W\d_]+")
_WORD = {
    "word": "word words item lexelt target targetword 単語 語 対象語 対象単語 対象",
    "headword": "headword lemma 見出し語 見出し 見出語",
    "pos": "pos partofspeech 品詞",
}
_SENSE = "sense senseid record recordid 語義 語義id 語義番号 レコード レコードid"


class Layout(NamedTuple):
    """A kind of sheet: each column with the headers that name it, and the columns that it cannot do without."""

    headers: Mapping[str, str]
    required: tuple[str, ...]


EXAMPLES = Layout(
    _WORD
    | {
        "sentence": "sentence sentences text context example 文 例文 用例 文章 本文 文脈 テキスト",
        "senses": f"senses senseids label labels answer answers records {_SENSE} ラベル 正解 意味",
        "id": "id instance instanceid 事例id 用例id 例文id",
        "split": "split 分割",
        "source": "source docsrc 出典",
    },
    ("word", "sentence", "senses"),
)
PHRASES = Layout(
    _WORD
    | {
        "id": f"id {_SENSE}",
        "japanese": "japanese phrase jexpression expression 日本語 日本語表現 表現 句 フレーズ",
        "english": "english translation eexpression 英語 英語表現 英訳 訳 訳語",
        "example": "example jexample 例文 用例",
        "notes": "notes note jnotes 備考 注 メモ",
    },
    ("word", "id", "japanese"),
)
GLOSSES = Layout(
    _WORD | {"id": f"id {_SENSE}", "gloss": "gloss definition meaning 語釈 語釈文 定義 説明 意味"},
    ("word", "id", "gloss"),
)


@dataclass(frozen=True)
class Row:
    sheet: str
    """The file, and the worksheet where there are several."""
    number: int
    columns: Mapping[str, int]
    cells: list[str]
    in_workbook: bool

    def __getitem__(self, column: str) -> str:
        """A cell's composed text; nothing where the sheet has no such column."""
        cell = self.cell(column)
        if isinstance(cell, Fault):
            raise self.error(f"the spreadsheet took this for a formula ({cell}). {AS_TEXT}", column)
        if isinstance(cell, Date):
            raise self.error(f"the spreadsheet turned this into a date ({cell}). {AS_TEXT}", column)
        if NO_CHARACTER.search(cell):
            raise self.error("it holds a code that is no character. Type it again.", column)
        return normalize("NFC", cell).strip()

    def cell(self, column: str) -> str:
        index = self.columns.get(column, len(self.cells))
        return self.cells[index] if index < len(self.cells) else ""

    def required(self, column: str) -> str:
        if not (text := self[column]):
            raise self.error(f"the {column} is empty. Fill it in on every row (no merged cells), or delete the row.")
        return text

    def where(self, column: str = "") -> str:
        if column not in self.columns:
            return f"{self.sheet}, {'row' if self.in_workbook else 'line'} {self.number}"
        letters = _letters(self.columns[column])
        place = f"cell {letters}{self.number}" if self.in_workbook else f"line {self.number}, column {letters}"
        return f"{self.sheet}, {place}"

    def error(self, cause: str, column: str = "") -> InputError:
        return InputError(f"{self.where(column)}: {cause}")


def listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(dict.fromkeys(map(Path, paths)))


def read_sheets(paths: Paths, layout: Layout, encoding: str | None = None) -> list[Row]:
    rows = []
    for path in listed(paths):
        if not (own := read_sheet(path, layout, encoding)):
            raise InputError(f"{path}: there is no row under the header.")
        rows += own
    return rows


def read_sheet(path: PathLike, layout: Layout, encoding: str | None = None) -> list[Row]:
    """The rows under the header; of a workbook, from every visible worksheet that has that header."""
    path = Path(path)
    if is_workbook(path):
        return _read_workbook(path, layout)
    text = read_text(path, encoding)
    headers = {separator: _header(opening(text, separator, HEADER_WITHIN), layout) for separator in SEPARATORS}
    for separator, header in headers.items():
        if not header.missing:
            return list(_table(str(path), text_grid(text, separator, path), layout, in_workbook=False))
    raise _no_header(path, headers.values(), layout)


def _read_workbook(path: Path, layout: Layout) -> list[Row]:
    sheets = [(sheet, _header(sheet.grid, layout)) for sheet in worksheets(path)]
    if all(header.missing or sheet.hidden for sheet, header in sheets):
        raise _no_header(path, [header for sheet, header in sheets if not sheet.hidden], layout)
    rows: list[Row] = []
    for sheet, header in sheets:
        name = f"{path}, sheet {sheet.title}" if len(sheets) > 1 else str(path)
        if not (header.missing or sheet.hidden):
            rows += _table(name, sheet.grid, layout, in_workbook=True)
        elif len(header.missing) <= 1 and "sentence" in layout.required and "sentence" in header.columns:
            cause = f"it has no column for the {header.missing[0]}" if header.missing else "it is hidden"
            log.warning("%s: not read, since %s.", name, cause)
    return rows


def each(rows: Iterable[Row], read: Callable[[Row], Outcome]) -> list[Outcome]:
    """`read` of every row. Mistakes are gathered into one error, so that a sheet is mended in one go."""
    outcomes, mistakes = [], []
    for row in rows:
        try:
            outcomes.append(read(row))
        except InputError as error:
            mistakes.append(str(error))
    if len(mistakes) > 1:
        rest = [f"and {len(mistakes) - MOST_LISTED:,} more"] * (len(mistakes) > MOST_LISTED)
        raise InputError("\n  ".join([f"{len(mistakes):,} rows need mending:", *mistakes[:MOST_LISTED], *rest]))
    if mistakes:
        raise InputError(mistakes[0])
    return outcomes


def places(rows: list[Row]) -> str:
    """Some rows, in brief, for a warning."""
    numbers = [str(row.number) for row in rows if row.sheet == rows[0].sheet][1:MOST_LISTED]
    return ", ".join([rows[0].where(), *numbers, *["..."] * (len(rows) > len(numbers) + 1)])


class _Header(NamedTuple):
    position: int
    columns: dict[str, list[int]]
    missing: list[str]


def _header(grid: Grid, layout: Layout) -> _Header:
    """The first of the rows that name most of the required columns."""
    names = {header: column for column, headers in layout.headers.items() for header in headers.split()}
    best = _Header(0, {}, list(layout.required))
    for position, (_, cells) in enumerate(grid[:HEADER_WITHIN]):
        columns: dict[str, list[int]] = {}
        for index, cell in enumerate(cells[:_WIDEST]):
            # `sense 2` beside `sense` must be noticed, or its labels would be dropped.
            if column := names.get(_DECORATION.sub("", normalize("NFKC", cell[:40]).casefold())):
                columns.setdefault(column, []).append(index)
        if "word" not in columns and "headword" in columns:
            columns["word"] = columns.pop("headword")
        missing = [column for column in layout.required if column not in columns]
        if len(missing) < len(best.missing):
            best = _Header(position, columns, missing)
    return best


def _table(name: str, grid: Grid, layout: Layout, in_workbook: bool) -> Iterator[Row]:
    header = _header(grid, layout)
    if header.missing:
        raise InputError(f'{name}: the header cannot be read. Remove the stray " in it or above it.')
    number, titles = grid[header.position]
    columns = {column: indices[0] for column, indices in header.columns.items()}
    for column, indices in header.columns.items():
        if len(indices) > 1:
            both = " and ".join(repr(titles[index].strip()) for index in indices[:2])
            cause = f"the columns {both} could both hold the {column}. Join them in one, or rename the other."
            raise Row(name, number, columns, titles, in_workbook).error(cause)
    named = max(index for index, title in enumerate(titles) if title.strip()) + 1
    for number, cells in grid[header.position + 1 :]:
        row = Row(name, number, columns, cells, in_workbook)
        if not in_workbook and len(cells) > len(titles) and any(map(str.strip, cells[named:])):
            raise row.error('more cells than the header has. Put a cell that holds the separator in "...".')
        if cells != titles and any(row.cell(column).strip() for column in columns):
            yield row


def _no_header(path: Path, headers: Iterable[_Header], layout: Layout) -> InputError:
    missing = min((header.missing for header in headers), key=len, default=layout.required)
    if len(missing) == len(layout.required):
        hint = "" if is_workbook(path) else f" If it has one, the encoding is wrong. {NAME_ENCODING}"
        return InputError(f"{path}: no header row found. Start the table with: {', '.join(layout.required)}.{hint}")
    names = ", ".join(layout.headers[missing[0]].split())
    return InputError(f"{path}: the header has no column for the {missing[0]}. Name it one of: {names}.")


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
