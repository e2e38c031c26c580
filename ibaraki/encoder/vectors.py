"""A pretrained encoder's vectors for the heads of instances. torch is imported only for vectors that no cache has."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ibaraki.encoder.cache import digest_of, read_vectors, write_vectors
from ibaraki.encoder.models import HUB_NAME, MOST_MODELS, find_model, load_network
from ibaraki.encoder.passages import passage_of
from ibaraki.encoder.progress import with_progress
from ibaraki.encoder.scripts import ignorance
from ibaraki.errors import CannotRun
from ibaraki.files import PathLike
from ibaraki.language.base import Language
from ibaraki.learn.training_set import State
from ibaraki.task.types import Instance

DEPTHS = (1 / 2, 2 / 3, 5 / 6, 1.0)
_OWN_DEPTHS = {"FacebookAI/roberta-large": (1 / 3, 1 / 2)}
"""In cross-validation this model's upper half adds nothing, and leaving it out halves the time."""

RECIPE = 2
"""Goes up with any change to how a text becomes vectors, so that no cache answers for the old way."""
_CHUNK, _MEMO = 256, 20_000

_memo: dict[tuple[Encoder, bytes], bytes] = {}


@dataclass(frozen=True)
class Encoder:
    model: str
    """A Hugging Face model name, or the absolute path of a folder."""
    revision: str
    """The name's commit, or a digest of the folder's files."""
    window: int
    """Sub-words read on each side of the head."""
    depths: tuple[float, ...] = DEPTHS
    """The layers read, as shares of the model's depth."""

    def __post_init__(self) -> None:
        # Checked because a saved model may hold anything.
        if not (os.path.isabs(self.model) or HUB_NAME.fullmatch(self.model)) or not self.revision.isalnum():
            raise ValueError(f"{self.model!r} at {self.revision!r} is no model name or folder")
        if self.window not in range(1, 241) or not self.depths or not all(0 < depth <= 1 for depth in self.depths):
            raise ValueError("the encoder's window or depths are out of range")

    @property
    def name(self) -> str:
        return f"{Path(self.model).name if os.path.isabs(self.model) else self.model}@{self.revision[:7]}"

    def require_script(self, text: str) -> None:
        """Refuse a model that cannot read the text. The verdict is cached, so that a second run needs no torch."""
        name, key = digest_of(("scripts", RECIPE, self.model, self.revision)).hex(), digest_of(text)
        if read_vectors(name, [key]):
            return
        if cause := ignorance(load_network(self.model, self.revision).tokenizer, text):
            raise CannotRun(
                f"the encoder {self.model} does not know the task's script: {cause}. "
                "With --encoder, name a model that was trained on this language."
            )
        write_vectors(name, {key: b"known"})

    def vectors(self, instances: Sequence[Instance]) -> NDArray[np.float16]:
        """A row for each instance; there must be one."""
        passages = [passage_of(instance, self.window) for instance in instances]
        keys = [digest_of(passage) for passage in passages]
        found = {key: _memo[self, key] for key in keys if (self, key) in _memo}
        name = digest_of((RECIPE, self.model, self.revision, self.window, self.depths)).hex()
        if unseen := set(keys) - found.keys():
            found |= read_vectors(name, unseen)
        missing = list({key: passage for key, passage in zip(keys, passages, strict=True) if key not in found}.items())
        for start in with_progress(range(0, len(missing), _CHUNK), "Encoding"):  # an interrupted run keeps its work
            chunk = dict(missing[start : start + _CHUNK])
            network = load_network(self.model, self.revision)
            vectors = network.head_vectors(list(chunk.values()), self.depths, self.window).astype("<f2")
            fresh = {key: vector.tobytes() for key, vector in zip(chunk, vectors, strict=True)}
            write_vectors(name, fresh)
            found |= fresh
        if len(_memo) > _MEMO:
            _memo.clear()
        _memo.update({(self, key): vector for key, vector in found.items()})
        return np.frombuffer(b"".join(found[key] for key in keys), "<f2").reshape(len(keys), -1)


@dataclass(frozen=True)
class Ensemble:
    """One or more encoders, whose vectors are put end to end."""

    encoders: tuple[Encoder, ...]

    @property
    def described(self) -> dict[str, str]:
        return {"encoder": ",".join(encoder.name for encoder in self.encoders)}

    def vectors(self, instances: Sequence[Instance]) -> NDArray[np.float16]:
        return np.hstack([encoder.vectors(instances) for encoder in self.encoders])

    def state(self) -> State:
        names = "model", "revision", "window", "depths"
        return {"encoders": [{name: getattr(encoder, name) for name in names} for encoder in self.encoders]}

    @classmethod
    def restored(cls, state: State) -> Self:
        return cls(tuple(Encoder(e["model"], e["revision"], e["window"], e["depths"]) for e in state["encoders"]))


def find_encoder(model: PathLike, language: Language) -> Encoder:
    name, revision = find_model(model)
    return Encoder(name, revision, 40 if language.spaced else 24, _OWN_DEPTHS.get(name, DEPTHS))


def find_ensemble(named: PathLike | None, defaults: Sequence[str], language: Language) -> Ensemble:
    """The models that the user has `named`, with commas between them; else the defaults."""
    text = os.fspath(named or "")
    models = [text] if os.path.isdir(text) else [part.strip() for part in text.split(",") if part.strip()] or defaults
    if len(models) > MOST_MODELS:
        raise CannotRun(f"{text} names {len(models)} encoders, and the limit is {MOST_MODELS}.")
    return Ensemble(tuple(find_encoder(model, language) for model in models))
