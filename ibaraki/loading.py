"""Loading a task, with what only an analyser can tell about its words."""

from dataclasses import replace
from pathlib import Path

from ibaraki.files import PathLike
from ibaraki.task.reading import all_instances, read_task
from ibaraki.task.types import Task, by_item
from ibaraki.text.heads import completed


def demo_folder() -> Path:
    """The demo task: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).parent
    return package / "demo" if (package / "demo").is_dir() else package.parent / "tasks" / "demo"


def load_task(location: PathLike | None = None) -> Task:
    """The task in a folder; by default, the demo."""
    task = read_task(demo_folder() if location is None else location)
    vague = [item for item in task.items.values() if not (item.headword and item.pos)]
    if not vague:
        return task
    instances = by_item(all_instances(task))
    known = {item.id: completed(item, instances.get(item.id, ()), task.language) for item in vague}
    return replace(task, items={**task.items, **known})
