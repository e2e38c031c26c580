"""Groups of interchangeable records, by the Dice coefficient over gold answers (report A)."""

from collections.abc import Sequence

import numpy as np

from ibaraki.learn.material import Bools, Floats, Ints, Material, targets_of
from ibaraki.task.types import Groups


def dice(targets: Bools) -> Floats:
    """2 * (answers holding both) / (answers holding x + answers holding y), for each pair of senses."""
    both = targets.T.astype(float) @ targets.astype(float)
    alone = both.diagonal()
    return np.asarray(2 * both / np.maximum(alone[:, None] + alone, 1))


def components(linked: Bools) -> Ints:
    """Each sense's connected component, numbered in order of first appearance."""
    labels = np.arange(len(linked))
    while True:
        lowest = np.minimum(labels, np.where(linked, labels, len(labels)).min(axis=1, initial=len(labels)))
        if (lowest == labels).all():
            return np.unique(labels, return_inverse=True)[1]
        labels = lowest


def cluster_labels(targets: Bools, threshold: float) -> Ints:
    return components(dice(targets) >= threshold)


def as_groups(labels: Ints, senses: Sequence[str]) -> Groups:
    groups: dict[int, list[str]] = {}
    for sense, label in zip(senses, labels.tolist(), strict=True):
        groups.setdefault(label, []).append(sense)
    return tuple(map(tuple, groups.values()))


def word_groups(material: Material) -> tuple[Bools, Ints]:
    """`members[sense, group]`, and the sense that answers for each group.

    Groups given in the settings answer with their first sense. Otherwise the word's training answers are
    clustered, and a group answers with its sense that is in most of them.
    """
    senses, targets = material.item.senses, material.examples.targets
    given = (material.settings.groups or {}).get(material.item.id)
    if given is None:
        labels = cluster_labels(targets, material.settings.threshold)
        merit = targets.sum(axis=0)
    else:
        listed = targets_of(given, senses)
        labels = components(listed.T @ listed)
        merit = targets_of([group[:1] for group in given], senses).sum(axis=0)
    members = labels[:, None] == np.unique(labels)
    return members, np.where(members, merit[:, None], -1).argmax(axis=0)
