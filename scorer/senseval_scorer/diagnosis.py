"""Tell when answers cannot belong to a key, and why."""

from .answers import Answers
from .key import Key
from .scoring import Scores


def mismatch(answers: Answers, key: Key, scores: Scores) -> str | None:
    if sum(line.reason == "Does not exist." for line in scores.skipped) == len(answers):
        return f"no instance of {answers.name} is in {key.name}: the answers may be for another split"
    return None
