"""Sense ids in a sheet's cells, and what spreadsheets and input methods do to them."""

import re
from collections.abc import Collection, Iterable, Mapping
from unicodedata import normalize

from ibaraki.annotate.cells import MaybeNumber, Number
from ibaraki.annotate.list_cells import listed_labels
from ibaraki.annotate.sheets import AS_TEXT, NUMBER, Row, each
from ibaraki.errors import InputError, unknown
from ibaraki.language.normalising import TO_HIRAGANA

NO_SENSE_FITS = ("U", "P", "UNASSIGNABLE")
"""Senseval's answers for an unassignable instance and a proper name, which every word may take."""

_SEPARATOR = re.compile(r"[,;|、，；｜､\n]")
_NUMBERED = re.compile(r"[^#]*[^#\d](#[a-z])?#\d+")
"""An id such as bank#1 or bank#n#1. Elsewhere # stands between two senses, as doccano writes them."""
_JOINER = re.compile(r"[・+&]")
_WIDE = re.compile("[\uff01-\uff9f]+")
_HYPHEN = re.compile(r"(?<=\d)[ー−‐–―](?=\d)")
# Punctuation tells two ids apart only between digits, or as a minus: 1-2 is not 12, but river-bank is river_bank.
_PUNCTUATION = re.compile(r"(?!^-\d)(?<!\d)[\W_]+|[\W_]+(?!\d)")
_LIST_SYNTAX = re.compile(r"""^[\[{"“”‘’]|[\]}"“”‘’]$""")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# How Excel and LibreOffice write a date in a CSV file: 1-Mar, Mar-13, 3月1日, 2001/3/1, 2001-03-01, 01.03.2001.
_DATE = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|(?:\d+年)?\d+月\d+日|\d+年\d+月|\d+/\d+/\d+|"
    r"(?:19|20)\d\d-\d\d-\d\d(?: [\d:]+)?|\d\d\.\d\d\.(?:19|20)\d\d",
    re.IGNORECASE,
)
_ONE_WAY = "Write each sense one way, with commas between senses, or list them with --dictionary."


def narrow(text: str) -> str:
    """An id typed with a Japanese input method, such as １ー２ or ﾃﾞｰﾀ, in its usual width."""
    return _HYPHEN.sub("-", _WIDE.sub(lambda run: normalize("NFKC", run[0]), text))


def has_label(row: Row) -> bool:
    return row.cell("senses").strip() not in ("", "[]")


def senses_in(row: Row, column: str, inventory: Collection[str] = (), closed: bool = True) -> tuple[str, ...]:
    """A cell's senses, spelt as in the inventory. Where that is `closed` and not empty, no other sense is allowed."""
    typed = (sense for run in _runs(row, column, inventory) for sense in run)
    return tuple(dict.fromkeys(_sense(row, column, sense, inventory, closed) for sense in typed))


def _runs(row: Row, column: str, inventory: Collection[str]) -> list[list[str]]:
    """A cell's senses as typed. Those with only blanks between them are one run, which may be one sense's name."""
    text = row[column]
    if text in inventory:
        return [[text]]
    if _DATE.fullmatch(text):
        raise row.error(f"the spreadsheet turned a sense into the date {text}. {AS_TEXT}", column)
    try:
        labels = listed_labels(text)
    except InputError as error:
        raise row.error(error, column) from None
    if labels is not None:
        return [["_".join(label.split())] for label in labels if label.strip()]
    runs: list[list[str]] = [[]]
    for token in re.findall(r"\S+|\n", text):
        first, *others = _parts(token, inventory) if token != text or token != "or" else [token]
        runs[-1].append(first)
        runs += [[other] for other in others]
    runs = [list(filter(None, run)) for run in runs]
    names = {_likeness(sense) for sense in inventory} if any(len(run) > 1 for run in runs) else ()
    return [["_".join(run)] if _likeness("_".join(run)) in names else run for run in runs if run]


def _parts(token: str, inventory: Collection[str]) -> list[str]:
    """Text with no blank in it, cut at each separator."""
    if token in inventory:
        return [token]
    if token == "or":
        return ["", ""]
    parts: list[str] = []
    for part in _SEPARATOR.split(token):
        whole = part in inventory or _NUMBERED.fullmatch(part) or not all(part.split("#"))
        parts += [part] if whole else part.split("#")
    return parts


def new_sense_in(row: Row, column: str) -> str:
    """The one sense that a row of a TM or a dictionary names."""
    text = row.required(column)
    runs = _runs(row, column, ())  # which refuses a date
    if not runs or len(text.split()) > 1 or _SEPARATOR.search(text):
        raise row.error(f"{text[:60]!r} is not one id. An id holds no blank and no comma.", column)
    return _sense(row, column, text, (), closed=False)


def _sense(row: Row, column: str, typed: str, inventory: Collection[str], closed: bool) -> str:
    if typed in inventory and not isinstance(row.cell(column), Number):
        return typed
    # An apostrophe is how one tells a spreadsheet that a cell is text, and a CSV file keeps it.
    sense = narrow(typed).removeprefix("'")
    if isinstance(row.cell(column), Number) or sense not in inventory:
        alike = [known for known in inventory if _likeness(known) == _likeness(sense)]
        if len(alike) > 1:
            in_csv = isinstance(row.cell(column), MaybeNumber)
            way_out = f"A spreadsheet saves them alike in CSV. Use xlsx, or write '{sense}." if in_csv else AS_TEXT
            raise row.error(f"{sense} could be the sense {' or '.join(alike)}. {way_out}", column)
        if alike and (closed or not NUMBER.fullmatch(sense) or isinstance(row.cell(column), Number)):
            return alike[0]
    if sense in inventory or sense in NO_SENSE_FITS:
        return sense
    if inventory and closed:
        if sense.upper() in NO_SENSE_FITS:
            return sense.upper()
        raise row.error(unknown("sense", sense[:60], inventory), column)
    if not _can_be_id(sense):
        cause = f"{sense[:60]!r} cannot be a sense's id: it needs a letter or a digit, and holds no / or !!."
        raise row.error(f"{cause} Separate senses with blanks or commas.", column)
    return sense


def _can_be_id(sense: str) -> bool:
    return "/" not in sense and "!!" not in sense and any(map(str.isalnum, sense)) and sense.isprintable()


def typed_sense(name: str, inventory: Collection[str]) -> str:
    """The id for a new sense that someone has named on the labelling page."""
    sense = "_".join(narrow(name).split())
    if not _can_be_id(sense) or _SEPARATOR.search(sense) or sense == "or" or len(sense) > 80:
        raise InputError("a sense's name is up to 80 characters, with a letter or a digit, and no , ; | / or !!.")
    for known in (*inventory, *NO_SENSE_FITS):
        if _look(known) == _look(sense) and (known == sense or not NUMBER.fullmatch(sense)):
            raise InputError(f"the name {known} is taken. Choose that sense, or give this one another name.")
    return sense


def _likeness(sense: str) -> str | float:
    """What is left of an id after a spreadsheet has made a number of it, or it was typed in another case or kana."""
    return float(sense) if NUMBER.fullmatch(sense) else narrow(sense).casefold().translate(TO_HIRAGANA).rstrip(".。")


def _look(sense: str) -> str | float:
    """What two ids share if a reader would take them for one."""
    return _likeness(_PUNCTUATION.sub("", sense))


def require_distinct(answers: Iterable[tuple[Row, tuple[str, ...]]], column: str, known: Collection[str] = ()) -> None:
    """Of one word's senses, where no inventory lists them: refuse those that may be one, or one that may be two.

    The `known` senses are not in doubt.
    """
    distinct: dict[tuple[str, type], tuple[Row, tuple[str, ...]]] = {}
    for row, senses in answers:
        distinct.setdefault((row.cell(column), type(row.cell(column))), (row, senses))
    first: dict[str | float, tuple[str, Row | None]] = {_look(sense): (sense, None) for sense in known}
    alone = {_look(sense) for sense in (*known, *NO_SENSE_FITS)}
    for row, senses in distinct.values():
        for sense in senses:
            first.setdefault(_look(sense), (sense, row))
        alone.update(_look(run[0]) for run in _runs(row, column, known) if len(run) == 1)

    def check(row: Row) -> None:
        for run in _runs(row, column, known):
            if any(_look(word) not in alone and not any(map(str.isdigit, word)) for word in run):
                cause = f"{' '.join(run)!r} may be one sense or {len(run)}."
                raise row.error(f"{cause} Write {'_'.join(run)} for one, or {', '.join(run)}.", column)
        for sense in distinct[row.cell(column), type(row.cell(column))][1]:
            if sense not in known and (doubt := _doubt(sense, row, column, first)):
                raise row.error(doubt, column)

    each((row for row, _ in distinct.values()), check)


def _doubt(sense: str, row: Row, column: str, first: Mapping[str | float, tuple[str, Row | None]]) -> str:
    """Why a sense may be a slip, if it may. `first` is the first sense with each look, and its row."""
    other, its_row = first[_look(sense)]
    numbers = any(own and isinstance(own.cell(column), Number) for own in (row, its_row))
    # Typed as text, 1.1 and 1.10 are two senses.
    if other != sense and (numbers or not (NUMBER.fullmatch(sense) and NUMBER.fullmatch(other))):
        there = f"at {its_row.where(column)}" if its_row else "in the task"
        return f"the sense {sense} is written {other} {there}. {_ONE_WAY}"
    if len(parts := _JOINER.split(sense)) > 1 and (alike := [part for part in parts if _look(part) in first]):
        return f"{sense} may be several senses, since {alike[0]} is one. {_ONE_WAY}"
    if "?" in sense or _LIST_SYNTAX.search(sense):
        return f"{sense} would be a sense, with its punctuation. {_ONE_WAY}"
    return _lost_zero(sense, row, column, first)


def _lost_zero(sense: str, row: Row, column: str, senses: Collection[str | float]) -> str:
    """After 1.9 comes 1.10, which a workbook holds as the number 1.1."""
    lost = type(row.cell(column)) is Number and sense.endswith(".1") and _likeness(sense[:-1] + "9") in senses
    return f"the number {sense} could be the sense {sense} or {sense}0. {AS_TEXT}" if lost else ""


def require_whole_ids(rows: Mapping[str, Row], column: str) -> None:
    """Of the senses that an inventory lists for one word: refuse a number that may have lost a zero."""
    senses = {_likeness(sense) for sense in rows}
    for sense, row in rows.items():
        if doubt := _lost_zero(sense, row, column, senses):
            raise row.error(doubt, column)
