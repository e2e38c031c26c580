"""A harness for SENSEVAL-2-style word sense disambiguation. Names are imported when first used."""

from importlib import import_module
from typing import TYPE_CHECKING

from ibaraki.version import __version__

if TYPE_CHECKING:
    from ibaraki.errors import InputError
    from ibaraki.experiment import run, train
    from ibaraki.grouping import cluster, cluster_task
    from ibaraki.loading import load_task
    from ibaraki.report.scoring import score

_HOMES = {
    "errors": ("InputError",),
    "experiment": ("run", "train"),
    "grouping": ("cluster", "cluster_task"),
    "loading": ("load_task",),
    "report.scoring": ("score",),
}
__all__ = ["InputError", "__version__", "cluster", "cluster_task", "load_task", "run", "score", "train"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"ibaraki.{module}"), name)
        raise AttributeError(f"module 'ibaraki' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
