"""task.toml: its keys, their types, and errors that name the nearest known key."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ibaraki.errors import InputError, unknown
from ibaraki.files import MIB, codec, decode, read_bytes

FORMAT = 1
Types = Mapping[str, tuple[type, ...]]

_TOP: Types = {
    **dict.fromkeys(("name", "language", "train", "tm", "dictionary", "sensemap"), (str,)),
    **dict.fromkeys(("splits", "items", "encodings", "cotraining"), (dict,)),
    "unlabelled": (list, str),
    "format": (int,),
}
_SPLIT: Types = {"instances": (str,), "key": (str,)}
_ITEM: Types = {"headword": (str,), "pos": (str,), "tm_entry": (str, int), "cotraining": (dict,), "classes": (dict,)}
COTRAINING: Types = {
    **dict.fromkeys(("batch", "added", "refresh", "rounds"), (int,)),
    "threshold": (float, int),
    "keep_unused": (bool,),
    "quotas": (dict,),
}
_NAMES = {str: "text in quotes", dict: "a table", list: "a list", int: "a whole number", float: "a number"}
_PART_OF_A_FILE_NAME = re.compile(r'[^\s./\\:*?"<>|\0][^/\\:*?"<>|\0-\x1f]*')


def read_config(path: Path) -> dict[str, Any]:
    """The file's tables, checked."""
    try:
        config = tomllib.loads(decode(read_bytes(path, 16 * MIB), path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path}: not valid TOML: {error}. Put text and non-ASCII keys in double quotes, and / in paths."
        ) from None
    _check(config, _TOP, str(path), required=("name", "language"))
    if config.get("format", FORMAT) > FORMAT:
        raise InputError(f"{path}: format {config['format']} needs a newer Ibaraki; this one reads format {FORMAT}.")
    if isinstance(config.get("unlabelled"), str):
        config["unlabelled"] = [config["unlabelled"]]
    if not all(isinstance(name, str) for name in config.get("unlabelled", ())):
        raise InputError(f'{path}: unlabelled must be a list of paths, such as ["news.txt.gz"].')
    for name in (config["name"], *config.get("splits", ())):
        if not _PART_OF_A_FILE_NAME.fullmatch(name):
            raise InputError(f"{path}: the name {name!r} cannot be part of a file name. Use letters, digits and -.")
    for name, split in config.get("splits", {}).items():
        _check(split, _SPLIT, f"{path}, [splits.{name}]", required=("instances",))
    for name, label in config.get("encodings", {}).items():
        if not isinstance(label, str):
            raise InputError(f'{path}, [encodings]: put the file name in quotes, as in "{name}.xml" = "cp932".')
        codec(label)
    _check(config.get("cotraining", {}), COTRAINING, f"{path}, [cotraining]")
    for name, item in config.get("items", {}).items():
        _check_item(item, f"{path}, item {name}")
    return config


def _check_item(item: Any, where: str) -> None:
    _check(item, _ITEM, where)
    _check(item.get("cotraining", {}), COTRAINING, f"{where}, cotraining")
    for name, senses in item.get("classes", {}).items():
        if not isinstance(senses, list) or not senses or not all(isinstance(sense, str) for sense in senses):
            raise InputError(f'{where}: the class {name} must be a list of senses, such as ["1-1", "1-2"].')


def _check(table: Any, types: Types, where: str, required: tuple[str, ...] = ()) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where}: expected a table with {', '.join(types)}.")
    for key, value in table.items():
        if key not in types:
            raise unknown("key", key, types, where)
        if type(value) not in types[key]:
            raise InputError(f"{where}: {key} must be {_NAMES.get(types[key][0], 'true or false')}.")
    for key in required:
        if key not in table:
            raise InputError(f'{where}: {key} is missing. Add {key} = "...".')
