"""A pretrained encoder's vectors for the heads of instances. torch is imported only for vectors that no cache has."""

from __future__ import annotations

import logging
import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b, file_digest
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ibaraki.errors import CannotRun
from ibaraki.files import PathLike
from ibaraki.task.types import Instance, Task
from ibaraki.text.subwords import Passage
from ibaraki.text.vector_cache import read_vectors, write_vectors

if TYPE_CHECKING:
    from ibaraki.parallel import Workers
    from ibaraki.settings import Settings
    from ibaraki.text.network import Network

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
"""Trained to put translations together, which `encoder-tm` relies on."""
DEFAULTS = {"en": ("FacebookAI/roberta-base",), "ja": (MULTILINGUAL, "FacebookAI/xlm-roberta-base")}
DEPTHS = (1 / 2, 2 / 3, 5 / 6, 1.0)

_RECIPE = 1
"""Goes up with any change to how a passage becomes a vector, so that no cache answers for the old way."""
_LETTERS = 12
"""Characters read for each sub-word of the window: more than a sub-word has on average in any language."""
_CHUNK, _MEMO, _MOST_MODELS = 256, 20_000, 4
_HUB_NAME = re.compile(r"\w[\w.-]*(/[\w.-]+)?", re.ASCII)
_MODEL_FILES = (".json", ".safetensors", ".bin", ".txt", ".model")
_BLANKS = re.compile(r"[\s\x00-\x1f\ud800-\udfff]+")
_WRAPPED = re.compile(r"(?<=[、-ヿ一-鿿]) (?=[、-ヿ一-鿿])")
_DETACHED = re.compile(r" (?=[,.;:!?)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=\() ")

log = logging.getLogger("ibaraki")
_named: set[str] = set()
"""The models that the user has named in this process, as against those that a saved model names."""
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
        if not (os.path.isabs(self.model) or _HUB_NAME.fullmatch(self.model)) or not self.revision.isalnum():
            raise ValueError(f"{self.model!r} at {self.revision!r} is no model name or folder")
        if self.window not in range(1, 241) or not self.depths or not all(0 < depth <= 1 for depth in self.depths):
            raise ValueError("the encoder's window or depths are out of range")

    @property
    def name(self) -> str:
        return f"{Path(self.model).name if os.path.isabs(self.model) else self.model}@{self.revision[:7]}"

    def vectors(self, instances: Sequence[Instance]) -> NDArray[np.float16]:
        """A row for each instance; there must be one."""
        passages = [passage_of(instance, self.window) for instance in instances]
        keys = [_digest(passage) for passage in passages]
        found = {key: _memo[self, key] for key in keys if (self, key) in _memo}
        name = _digest((_RECIPE, self.model, self.revision, self.window, self.depths)).hex()
        if unseen := set(keys) - found.keys():
            found |= read_vectors(name, unseen)
        missing = list({key: passage for key, passage in zip(keys, passages, strict=True) if key not in found}.items())
        for start in range(0, len(missing), _CHUNK):  # an interrupted run keeps what it has done
            chunk = dict(missing[start : start + _CHUNK])
            vectors = load_network(self).head_vectors(list(chunk.values()), self.depths, self.window).astype("<f2")
            fresh = {key: vector.tobytes() for key, vector in zip(chunk, vectors, strict=True)}
            write_vectors(name, fresh)
            found |= fresh
            _progress.add(len(fresh))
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


def passage_of(instance: Instance, window: int) -> Passage:
    """The text round the head as people write it: corpora wrap lines and put blanks before punctuation."""
    text, start, end, reach = instance.text, instance.start, instance.end, window * _LETTERS
    parts = text[max(start - reach, 0) : start], text[start:end][:reach], text[end : end + reach]
    left, head, right = (_BLANKS.sub(" ", normalize("NFC", part)).replace(" - ", "-") for part in parts)
    left, right = _joined(left + head[:1]).removesuffix(head[:1]), _joined(head[-1:] + right).removeprefix(head[-1:])
    return Passage(left.lstrip(), _joined(head), right.rstrip())


def _joined(text: str) -> str:
    return _WRAPPED.sub("", _DETACHED.sub("", text))


def _digest(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=16).digest()


def prepare(task: Task, settings: Settings, workers: Workers = None) -> Ensemble:
    return _ensemble(settings.encoder, DEFAULTS.get(task.language, (MULTILINGUAL,)), task.language)


def prepare_multilingual(task: Task, settings: Settings, workers: Workers = None) -> Ensemble:
    return _ensemble(settings.encoder, (MULTILINGUAL,), task.language)


def _ensemble(named: PathLike | None, defaults: Sequence[str], language: str) -> Ensemble:
    text = os.fspath(named or "")
    models = [text] if os.path.isdir(text) else [part.strip() for part in text.split(",") if part.strip()] or defaults
    if len(models) > _MOST_MODELS:
        raise CannotRun(f"{text} names {len(models)} encoders, and the limit is {_MOST_MODELS}.")
    return Ensemble(tuple(find_encoder(model, language) for model in models))


def find_encoder(model: PathLike, language: str) -> Encoder:
    """The model with this name or in this folder, as it is now."""
    _require_extra()
    model = os.fspath(model)
    if (folder := Path(os.path.expanduser(model))).is_dir():
        model, revision = str(folder.resolve()), _folder_digest(folder)
    else:
        revision = _hub_commit(model)
    _named.add(model)
    return Encoder(model, revision, 24 if language == "ja" else 40)


def _require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise CannotRun(
            'the encoder systems need torch and transformers. In Ibaraki\'s folder, run: pip install ".[encoder]"'
        )


def _folder_digest(folder: Path) -> str:
    """Of the files' contents, so that a copy of the folder is the same model and a retrained one is not."""
    if not (folder / "config.json").is_file():
        raise CannotRun(f"{folder} holds no encoder: it has no config.json. Name a folder from `save_pretrained`.")
    files = sorted(path for path in folder.iterdir() if path.suffix in _MODEL_FILES and path.is_file())
    return _digest([(path.name, _file_digest(path)) for path in files]).hex()


def _file_digest(path: Path) -> bytes:
    with open(path, "rb") as file:
        return file_digest(file, "sha256").digest()


def _hub_commit(model: str) -> str:
    """The commit that this machine already has, so that a run needs no network; else the newest."""
    if not _HUB_NAME.fullmatch(model):
        raise CannotRun(f"the encoder {model} is neither a folder nor a Hugging Face model name.")
    import huggingface_hub

    try:
        config = huggingface_hub.try_to_load_from_cache(model, "config.json")
        path = config if isinstance(config, str) else huggingface_hub.hf_hub_download(model, "config.json")
        return Path(path).parent.name
    except Exception as error:  # the client's errors have no common base
        raise CannotRun(
            f"the encoder {model} is no folder, and Hugging Face did not supply it ({_cause(error)}). "
            "Check the name and the network, or name a folder with --encoder."
        ) from None


@lru_cache(_MOST_MODELS)
def load_network(encoder: Encoder) -> Network:
    """A saved model may come from a stranger, so its word alone neither downloads a model nor opens a pickle."""
    _require_extra()
    model, local = encoder.model, os.path.isabs(encoder.model)
    default = any(model in models for models in DEFAULTS.values())
    trusted = default or model in _named
    if local and not (os.path.isdir(model) and _folder_digest(Path(model)) == encoder.revision):
        raise CannotRun(
            f"the encoder that this model was trained with is no longer in {model}. Restore it, or train again."
        )
    if not local and os.path.exists(model):  # transformers would open it in place of the model of that name
        raise CannotRun(f"the folder {model} hides the encoder of that name. Run this from another folder.")
    log.info("Loading the encoder %s", model)
    from ibaraki.text.network import Network

    # Anyone can add a commit to a default's repository, as a pull request, and a saved model could name that one.
    safetensors_only = default or (local and not trusted)
    load = partial(Network, model, None if local else encoder.revision, safetensors_only=safetensors_only)
    try:
        if trusted and not local:
            with suppress(Exception):  # a model that is all here needs no network
                return load(download=False)
            log.info("Downloading it from Hugging Face")
        return load(download=trusted and not local)
    except Exception as error:  # transformers raises any kind
        way_out = "Name another with --encoder."
        if not trusted:
            fetch = f"If you trust it, run: hf download {model} --revision {encoder.revision}"
            way_out = "A saved model's folder must hold safetensors weights." if local else fetch
        raise CannotRun(f"cannot load the encoder {model} ({_cause(error)}). {way_out}") from None


def _cause(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].split(". ")[0][:200].rstrip(".")


@dataclass
class _Progress:
    count: int = 0
    shown: float = 0.0

    def add(self, count: int) -> None:
        self.count, now = self.count + count, time.monotonic()
        self.shown = self.shown or now
        if now - self.shown > 15:
            log.info("Made %s vectors", f"{self.count:,}")
            self.shown = now


_progress = _Progress()
