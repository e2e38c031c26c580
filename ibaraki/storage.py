"""A saved model: a zip of `model.json` and `arrays.bin`.

Opening one runs nothing from it. It holds no pickle, can name only the classes in `_CLASSES`, and is stored
uncompressed, so that it cannot unpack to more than its size.
"""

import json
import math
import zipfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ibaraki.errors import InputError
from ibaraki.files import PathLike, writing
from ibaraki.model import Model
from ibaraki.systems import find_system, function
from ibaraki.task.types import Instance
from ibaraki.text.analysis import analyse
from ibaraki.version import __version__

FORMAT = 1
_CLASSES = {
    "Model": "model",
    "Item": "task.types",
    "Record": "task.types",
    "Fit": "learn.material",
    "Calibration": "learn.calibration",
    "Constant": "learn.baselines",
    "Random": "learn.baselines",
    "DecisionList": "learn.decision_list",
    "Linear": "learn.linear",
    "Semi": "learn.semi",
    "Bayes": "learn.bayes",
    "WordVectors": "learn.vectors",
    "Encoder": "text.encoder",
    "Ensemble": "text.encoder",
    "Contextual": "learn.encoder",
    "Voting": "learn.encoder_tm",
    "Space": "learn.encoder_space",
}
_DTYPES = ("|b1", "|i1", "|u1", "<i2", "<i4", "<i8", "<f2", "<f4", "<f8")


def save_model(model: Model, path: PathLike) -> None:
    arrays = bytearray()
    document = {"format": FORMAT, "ibaraki": __version__, "model": _encoded(model, arrays)}
    with writing(path) as file, zipfile.ZipFile(file, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model gives the same bytes.
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(document, separators=(",", ":")))
        archive.writestr(zipfile.ZipInfo("arrays.bin"), arrays)


def load_model(path: PathLike) -> Model:
    """The model that `Model.save` or `ibaraki train` wrote."""
    with open(path, "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                    raise ValueError("it is compressed")
                document = json.loads(archive.read("model.json"))
                if document["format"] > FORMAT:
                    raise InputError(f"it has format {document['format']} and needs a newer Ibaraki")
                model = _decoded(document["model"], archive.read("arrays.bin"))
            _try_out(model)
        except InputError as error:
            raise InputError(f"{path}: {error}.") from None
        except Exception as error:  # whatever a damaged or forged file trips over
            raise InputError(
                f"{path}: not an Ibaraki model, or a damaged one ({str(error)[:100]}). Make one with `ibaraki train`."
            ) from None
    assert isinstance(model, Model)
    return model


def _encoded(value: Any, arrays: bytearray) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        array = value.astype(value.dtype.newbyteorder("<"), copy=False)
        arrays += bytes(-len(arrays) % 8)
        described = {"array": array.dtype.str, "shape": array.shape, "offset": len(arrays)}
        arrays += array.tobytes()
        return described
    if isinstance(value, Mapping):
        return {"mapping": {key: _encoded(inner, arrays) for key, inner in value.items()}}
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
        assert type(value).__name__ in _CLASSES, f"{type(value).__name__} must be listed in _CLASSES"
        return {"class": type(value).__name__, "fields": {n: _encoded(getattr(value, n), arrays) for n in names}}
    return [inner if type(inner) is str else _encoded(inner, arrays) for inner in value]


def _decoded(value: Any, arrays: bytes) -> Any:
    if isinstance(value, list):
        return tuple([inner if type(inner) is str else _decoded(inner, arrays) for inner in value])
    if not isinstance(value, dict):
        return value
    if "array" in value:
        if value["array"] not in _DTYPES:
            raise ValueError(f"an array of {value['array']}")
        return np.frombuffer(arrays, value["array"], math.prod(value["shape"]), value["offset"]).reshape(value["shape"])
    if "mapping" in value:
        return {key: _decoded(inner, arrays) for key, inner in value["mapping"].items()}
    made = function(f"{_CLASSES[value['class']]}:{value['class']}")
    return made(**{name: _decoded(inner, arrays) for name, inner in value["fields"].items()})


def _try_out(model: Model) -> None:
    """Answer one instance of each word, so that parts that do not fit fail here and not midway through a text."""
    heavy = find_system(model.system).in_process
    for name, item in model.items.items():
        texts = (name, item.headword, *item.senses, *map(item.meaning, item.senses), *model.spellings[name])
        if item.id != name or not all(isinstance(text, str) for text in texts):
            raise ValueError(f"the item {name} is malformed")
        if not heavy:
            context = analyse(Instance(name, "", "x", 0, 1), model.language)
            if model.fits[name].learner.scores([context], model.shared).shape != (1, len(item.senses)):
                raise ValueError(f"the learner of {name} does not fit its senses")
            model.decide(name, [context])
