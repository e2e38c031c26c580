"""One system's answers for one split."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ibaraki.files import PathLike, write_whole

if TYPE_CHECKING:
    import pandas as pd

ORACLE_COMMENT = "!! oracle"


class Answer(NamedTuple):
    item: str
    instance: str
    sense: str
    confidence: float
    """The chance that the sense is acceptable; NaN where the system was not calibrated."""


class WordFacts(NamedTuple):
    """What a system learned one word from, how many rules or features it kept, and what it decided about it."""

    examples: int
    rules: int
    note: str


def answer_frame(answers: Sequence[Answer]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(answers, columns=list(Answer._fields))


@dataclass(frozen=True, repr=False)
class Submission:
    task: str
    split: str
    system: str
    answers: Sequence[Answer]
    words: Mapping[str, WordFacts]
    settings: Mapping[str, str]
    """The settings that this system's answers depend on, for a signature."""
    oracle: bool = False
    """Whether its groups came from the answers that it is scored on."""
    weighted: bool = False

    def __repr__(self) -> str:
        return f"<Submission {self.file_name}: {len(self.answers)} answers>"

    @property
    def name(self) -> str:
        return self.system + ("-oracle" if self.oracle else "")

    @property
    def file_name(self) -> str:
        return f"{self.task}.{self.split}.{self.name}.txt"

    @property
    def frame(self) -> pd.DataFrame:
        frame = answer_frame(self.answers)
        frame.attrs["oracle"] = self.oracle
        return frame

    def text(self) -> str:
        """The contest's format, sorted. An oracle's mark is on every line, so that it outlives the file's name."""
        comment = f" {ORACLE_COMMENT}" if self.oracle else ""
        lines = (
            f"{item} {instance} {sense}{f'/{confidence:.3f}' if self.weighted else ''}{comment}\n"
            for item, instance, sense, confidence in self.answers
        )
        return "".join(sorted(lines))

    def write(self, path: PathLike) -> None:
        write_whole(path, self.text())
