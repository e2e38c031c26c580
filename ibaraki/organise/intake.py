"""Taking in submissions as participants send them: plain files, zips and folders of both."""

from collections.abc import Iterable
from pathlib import Path

from ibaraki.errors import InputError
from ibaraki.files import PathLike
from senseval_scorer.uploads import is_hidden, is_paper, read_upload


def read_submission(path: PathLike) -> bytes:
    """The answers in a plain file, a zip or an unpacked zip. Raises InputError unless one file can be them."""
    return read_upload(path)


def submission_files(paths: Iterable[PathLike]) -> list[Path]:
    """`paths`, each once, with every folder replaced by the files in it and below it, less hidden ones and READMEs."""
    files: list[Path] = []
    for path in map(Path, paths):
        found = _inside(path) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: the folder holds no submissions.")
        files += found
    return list(dict.fromkeys(files))


def _inside(folder: Path) -> list[Path]:
    files: list[Path] = []
    for path in sorted(folder.iterdir()):
        if is_hidden(path.name):
            continue
        if path.is_dir() and not path.is_symlink():
            files += _inside(path)
        elif path.is_file() and not is_paper(path.name):
            files.append(path)
    return files
