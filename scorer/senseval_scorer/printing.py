"""What `scorer2` prints, in the official scorer's layout."""

from collections.abc import Iterator

from .key import Key
from .scoring import REASONS, SCORED, Scores


def summary(scores: Scores, key: Key, granularity: str, minimal: bool) -> str:
    correct, attempted, total = scores.correct.sum(), scores.attempted.sum(), scores.total
    kind = f"{granularity.capitalize()}-grained{' minimal' if minimal else ''}"
    return (
        f'\n{kind} score for "{scores.answers.name}" using key "{key.name}":\n'
        f" precision: {scores.precision:.3f} ({correct:.2f} correct of {attempted:.2f} attempted)\n"
        f" recall: {scores.recall:.3f} ({correct:.2f} correct of {total:.2f} in total)\n"
        f" attempted: {100 * attempted / max(total, 1):.2f} % ({attempted:.2f} attempted of {total:.2f} in total)\n\n"
    )


def warning(number: int, name: str, reason: str) -> str:
    """The official scorer counts lines from 0."""
    joined = name.replace(" ", "_") if " " in name else f"{name}_"
    return f'Unable to score answer for "{joined}" (line {number - 1}): {reason}\n'


def trace(scores: Scores, key: Key, granularity: str) -> Iterator[str]:
    """A block for each answer line. Coarse scoring shows tags as their tops."""
    coarse = scores.sensemap if granularity == "coarse" else None
    tops = {}
    if coarse:
        tags = coarse.tags.texts()
        tops = dict(zip(tags, coarse.tags[coarse.tops(coarse.index.first)].texts(), strict=True))
    golds, correct = key.tags.texts(), scores.correct.tolist()
    for line, row, outcome in zip(scores.answers.lines(), scores.rows.tolist(), scores.outcomes.tolist(), strict=True):
        if outcome != SCORED:
            yield warning(line.number, f"{line.item} {line.instance}", REASONS[outcome]) + "\n"
            continue
        gold, weights = golds[row], line.weights or (1.0,) * len(line.tags)
        guess = list(zip(line.tags, weights, strict=True))
        if coarse:
            gold = tuple(dict.fromkeys(tops.get(tag, tag) for tag in gold))
            merged: dict[str, float] = {}
            for tag, weight in guess:
                top = tops.get(tag, tag)
                merged[top] = merged.get(top, 0) + weight
            guess = list(merged.items())
        scale = max(1, sum(weights))
        yield (
            f'score for "{line.item}_{line.instance}": {correct[row]:.3f}\n'
            f" key   = {' '.join(gold)}\n"
            f" guess = {' '.join([f'{tag}/{weight / scale:.3f}' for tag, weight in guess])}\n\n"
        )
