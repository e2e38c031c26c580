"""A harness for SENSEVAL-2-style word sense disambiguation. Names are imported when first used."""

from importlib import import_module
from typing import TYPE_CHECKING

from ibaraki.version import __version__ as __version__

if TYPE_CHECKING:
    from ibaraki.cotraining import cotrain as cotrain
    from ibaraki.errors import InputError as InputError
    from ibaraki.evaluation import cross_validate as cross_validate
    from ibaraki.evaluation import learning_curve as learning_curve
    from ibaraki.experiment import run as run
    from ibaraki.experiment import train as train
    from ibaraki.grouping import cluster as cluster
    from ibaraki.grouping import cluster_gold_free as cluster_gold_free
    from ibaraki.grouping import cluster_task as cluster_task
    from ibaraki.loading import load_task as load_task
    from ibaraki.organise.agreement import agree as agree
    from ibaraki.organise.checking import check_task as check_task
    from ibaraki.organise.making import make_task as make_task
    from ibaraki.organise.merging import merge_labels as merge_labels
    from ibaraki.organise.publishing import publish as publish
    from ibaraki.organise.suggesting import suggest as suggest
    from ibaraki.organise.validation import validate as validate
    from ibaraki.report.scoring import score as score
    from ibaraki.storage import load_model as load_model
    from ibaraki.tagging import iter_tags as iter_tags
    from ibaraki.tagging import tag as tag
    from ibaraki.task.keys import read_key as read_key
    from ibaraki.text.mining import mine as mine
else:
    _HOMES = {
        "cotrain": "cotraining",
        "InputError": "errors",
        "cross_validate": "evaluation",
        "learning_curve": "evaluation",
        "run": "experiment",
        "train": "experiment",
        "cluster": "grouping",
        "cluster_gold_free": "grouping",
        "cluster_task": "grouping",
        "load_task": "loading",
        "agree": "organise.agreement",
        "check_task": "organise.checking",
        "make_task": "organise.making",
        "merge_labels": "organise.merging",
        "publish": "organise.publishing",
        "suggest": "organise.suggesting",
        "validate": "organise.validation",
        "score": "report.scoring",
        "load_model": "storage",
        "iter_tags": "tagging",
        "tag": "tagging",
        "read_key": "task.keys",
        "mine": "text.mining",
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ibaraki' has no attribute {name!r}")
        return getattr(import_module(f"ibaraki.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
