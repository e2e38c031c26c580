"""The encoder on real, small models. These download from Hugging Face once."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

import ibaraki
from conftest import need
from ibaraki.encoder import models
from ibaraki.encoder import vectors as vectors_module
from ibaraki.encoder.models import find_model, load_network
from ibaraki.encoder.passages import passage_of
from ibaraki.encoder.subwords import Passage, subwords_of
from ibaraki.encoder.vectors import Encoder, find_encoder
from ibaraki.errors import CannotRun
from ibaraki.language.choosing import language_for
from ibaraki.learn.settings import Settings
from ibaraki.systems.shared import encoders
from ibaraki.task.types import Example, Instance

JAPANESE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
SIZES = {"hidden_size": 24, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 32}
CONVERTED = ("bert", "roberta", "xlm-roberta", "camembert")
SENTENCES = ("the [bank] was shut", "[bank]", "a muddy [riverbankside] path", "we sat on the grassy [bank] and fished")


def instance(marked):
    start = marked.index("[")
    return Instance("word", marked, marked.replace("[", "").replace("]", ""), start, marked.index("]") - 1)


INSTANCES = [instance(sentence) for sentence in SENTENCES]


@pytest.fixture(autouse=True, scope="module")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IBARAKI_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def fetched(name):
    try:
        return load_network(*find_model(name))
    except CannotRun as reason:
        need(False, str(reason))


@pytest.fixture(scope="module")
def english():
    return fetched(ENGLISH)


@pytest.fixture(scope="module")
def japanese():
    return fetched(JAPANESE)


@pytest.fixture
def tiny(english, tmp_path):
    """Saves a model of any architecture with random weights, and gives its folder."""
    import transformers

    def save(kind="bert", tokenizer=english.tokenizer, **sizes):
        config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **sizes or SIZES)
        transformers.AutoModel.from_config(config).save_pretrained(tmp_path / kind)
        tokenizer.save_pretrained(tmp_path / kind)
        return tmp_path / kind

    return save


def forget():
    """As in a new process."""
    vectors_module._memo.clear()
    models._named.clear()
    load_network.cache_clear()


def plain_vectors(model, layers):
    """One sentence at a time in fp32, as transformers documents it."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, network = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model).eval()
    network = network.get_encoder() if network.config.is_encoder_decoder else network
    rows = []
    for each in INSTANCES:
        inputs = tokenizer(each.text, return_tensors="pt")
        head = slice(inputs.char_to_token(each.start), inputs.char_to_token(each.end - 1) + 1)
        with torch.no_grad():
            states = network(inputs["input_ids"], output_hidden_states=True).hidden_states
        rows.append(np.concatenate([states[layer][0, head].mean(0).numpy() for layer in layers]))
    return np.array(rows)


def test_8_bit_arithmetic_keeps_what_tells_sentences_apart(english):
    vectors = find_encoder(ENGLISH, language_for("en")).vectors(INSTANCES)
    expected = plain_vectors(ENGLISH, (3, 4, 5, 6))
    assert np.linalg.norm(vectors - expected) < 0.1 * np.linalg.norm(expected - expected.mean(axis=0))


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        *((kind, SIZES | {"initializer_range": 0.15}) for kind in CONVERTED),
        ("mpnet", {}),
        ("distilbert", {"dim": 24, "n_layers": 4, "n_heads": 2, "hidden_dim": 32}),
        ("gpt2", {"n_embd": 24, "n_layer": 4, "n_head": 2}),
        ("t5", {"d_model": 24, "num_layers": 4, "num_heads": 2, "d_ff": 32, "d_kv": 12}),
    ],
)
def test_any_architecture_gives_its_own_vectors(tiny, monkeypatch, kind, sizes):
    import torch

    monkeypatch.setattr("ibaraki.encoder.network.fastest_device", lambda: ("cpu", torch.float32))
    folder = tiny(kind, **sizes)
    expected, encoder = plain_vectors(folder, (2, 3, 4)), find_encoder(folder, language_for("en"))
    error = np.linalg.norm(encoder.vectors(INSTANCES) - expected) / np.linalg.norm(expected)
    assert error < (0.04 if kind in CONVERTED else 0.001)
    assert bool(load_network(encoder.model, encoder.revision).int8_layers) == (kind in CONVERTED)


@pytest.mark.parametrize("kind", ["bert", "roberta", "mpnet"])
def test_the_padding_that_a_gpu_gets_changes_no_vector(tiny, monkeypatch, kind):
    import torch

    from ibaraki.encoder import network

    class AnotherDevice(str):
        """The CPU to torch, which reads the text, and not to the code that compares it."""

        __hash__ = str.__hash__

        def __eq__(self, other):
            return False

    monkeypatch.setattr(network, "fastest_device", lambda: (AnotherDevice("cpu"), torch.float32))
    folder = tiny(kind)
    vectors = find_encoder(folder, language_for("en")).vectors(INSTANCES)
    assert vectors == pytest.approx(plain_vectors(folder, (2, 3, 4)), rel=2e-3, abs=1e-4)


def test_the_largest_products_of_integers_are_summed_without_overflow(english):
    """Without VNNI, two neighbouring products must fit in 16 bits."""
    from ibaraki.encoder.int8 import _rounded

    weights = np.random.default_rng(0).normal(size=(500, 64))
    weights[0], weights[1] = 1, -1
    whole, scales = _rounded(weights)
    assert 255 * np.abs(whole[::2].astype(int) + whole[1::2]).max() < 2**15
    assert (np.abs(whole * scales - weights.T) <= scales * 0.501).all()


def test_a_vector_depends_neither_on_its_batch_nor_on_the_threads(english):
    import torch

    passages = [Passage("we sat " * count, "bank", " and fished" * (count % 3)) for count in range(20)]
    alone, threads = [english.head_vectors([passage], [0.5, 1], 40) for passage in passages], torch.get_num_threads()
    torch.set_num_threads(threads + 2)
    try:
        together = load_network.__wrapped__(*find_model(ENGLISH)).head_vectors(passages * 3, [0.5, 1], 40)
    finally:
        torch.set_num_threads(threads)
    assert together.tobytes() == np.vstack(alone * 3).tobytes()


def test_onnx_runtime_is_told_to_report_nothing_before_it_starts(english):
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def note(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(note)
import ibaraki.encoder.network
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1\n"


def test_only_a_window_of_a_long_text_is_read(english):
    (found,) = subwords_of(english.tokenizer, [Passage("far " * 900 + "the ", "bank", " was" + " far" * 900)], 2)
    tokens = english.tokenizer.convert_ids_to_tokens(found.ids)
    assert (tokens, found.heads) == (["[CLS]", "far", "the", "bank", "was", "far", "[SEP]"], [(3, 4)])


def test_a_tokenizer_without_offsets_finds_the_same_head(english):
    class Slow:
        is_fast = False
        __call__ = staticmethod(english.tokenizer)

    passages = [passage_of(each, 40) for each in INSTANCES]
    assert subwords_of(Slow(), passages, 40) == subwords_of(english.tokenizer, passages, 40)


def test_odd_heads_get_vectors(english):
    odd = ["a [\u200b] b", "a [ ] b", "\ud800 [bank]\0", f"[{'ab ' * 900}]", "a[b]c"]
    assert np.isfinite(find_encoder(ENGLISH, language_for("en")).vectors([instance(text) for text in odd])).all()


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("It  's the [bank] ,  is n't it  ( mid - town ) ?", ("It's the ", "bank", ", isn't it (mid-town)?")),
        ("国民の\r\n[声]\nか\u3099高\nまる", ("国民の", "声", "が高まる")),
    ],
)
def test_text_is_read_as_people_write_it(saved, clean):
    assert passage_of(instance(saved), 24) == clean


def test_a_damaged_cache_is_only_a_slower_run(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("IBARAKI_CACHE", str(tmp_path / "cache"))
    encoder = find_encoder(tiny(), language_for("en"))
    fresh = encoder.vectors(INSTANCES).tobytes()
    forget()
    assert (encoder.vectors(INSTANCES).tobytes(), load_network.cache_info().misses) == (fresh, 0)
    forget()
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(b"damaged" * 1000)
    assert (encoder.vectors(INSTANCES).tobytes(), load_network.cache_info().misses) == (fresh, 1)


def test_several_models_are_read_end_to_end_and_named_in_the_signature(tiny, demo):
    folders = tiny("bert"), tiny("roberta")
    task = replace(demo, language="en", items={}, train=tuple(Example(each, ("a",)) for each in INSTANCES))
    both = encoders(task, Settings(encoder=f"{folders[0]}, {folders[1]}"))
    assert both.vectors(INSTANCES) == pytest.approx(np.hstack([plain_vectors(f, (2, 3, 4)) for f in folders]), abs=0.1)
    assert re.fullmatch(r"bert@\w{7},roberta@\w{7}", both.described["encoder"])


def test_a_retrained_folder_is_another_encoder(tiny):
    before = find_encoder(tiny(), language_for("en"))
    vectors = before.vectors(INSTANCES)
    assert not np.array_equal(find_encoder(tiny(), language_for("en")).vectors(INSTANCES), vectors)
    forget()
    with pytest.raises(CannotRun, match="no longer in"):
        before.vectors([instance("a new [bank]")])


@pytest.mark.parametrize("lost", ["config.json", "tokenizer.json", "model.safetensors"])
def test_an_incomplete_folder_is_refused(tiny, lost):
    folder = tiny()
    (folder / lost).unlink()
    with pytest.raises(CannotRun, match=folder.name):
        find_encoder(folder, language_for("en")).vectors(INSTANCES)


def test_code_in_a_models_folder_never_runs(tiny, tmp_path):
    folder = tiny()
    (folder / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    custom = {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config", "AutoModel": "custom.Model"}}
    (folder / "config.json").write_text(json.dumps(custom))
    with pytest.raises(CannotRun, match="custom code"):
        find_encoder(folder, language_for("en")).vectors(INSTANCES)
    assert not (tmp_path / "ran").exists()


def test_pickled_weights_are_opened_only_for_a_folder_that_the_user_named(tiny):
    import torch
    from safetensors.torch import load_file

    folder = tiny()
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    encoder = find_encoder(folder, language_for("en"))
    assert len(encoder.vectors(INSTANCES)) == len(INSTANCES)
    forget()
    with pytest.raises(CannotRun, match="safetensors"):
        encoder.vectors([instance("a new [bank]")])


def test_a_saved_model_cannot_start_a_download(english, monkeypatch):
    asked = []

    def network(*_, download, **__):
        asked.append(download)
        raise OSError("not on this machine")

    monkeypatch.setattr("ibaraki.encoder.network.Network", network)
    with pytest.raises(CannotRun, match="hf download stranger/model --revision abc123"):
        Encoder("stranger/model", "abc123", 24).vectors(INSTANCES)
    assert asked == [False]
    for default in "FacebookAI/roberta-large", "FacebookAI/roberta-base":  # the second is in models of format 1
        asked.clear()
        with pytest.raises(CannotRun, match="not on this machine"):
            Encoder(default, "abc123", 40).vectors(INSTANCES)
        assert asked == [False, True]


def test_only_the_lower_half_of_the_english_default_is_read(monkeypatch):
    monkeypatch.setattr(models, "_hub_commit", lambda name: "abc123")
    monkeypatch.setattr(models, "_named", set())
    english = language_for("en")
    assert max(find_encoder(english.encoders[0], english).depths) == 0.5
    assert max(find_encoder("another/model", english).depths) == 1


@pytest.mark.parametrize("forged", [{"model": "../up"}, {"revision": "a; b"}, {"window": 10**9}, {"depths": (2,)}])
def test_a_forged_encoder_is_refused(forged):
    with pytest.raises(ValueError, match=r"no model name|out of range"):
        replace(Encoder("a/b", "abc123", 24), **forged)


@pytest.mark.parametrize("system", ["encoder", "encoder-tm"])
def test_without_the_extra_the_system_says_what_to_install(cli, monkeypatch, tmp_path, system):
    monkeypatch.setattr(models, "find_spec", lambda name: name != "torch" and find_spec(name))
    status, _, error = cli("run", "--system", system, "--out", tmp_path)
    assert (status, 'pip install ".[encoder]"' in error) == (1, True)


@pytest.fixture(scope="module")
def small(demo):
    """One word of the demo, to keep the tests short."""
    dev = demo.splits["dev"]
    dev = replace(dev, instances=tuple(each for each in dev.instances if each.item == "chikaku"))
    train = tuple(example for example in demo.train if example.instance.item == "chikaku")
    return replace(demo, items={"chikaku": demo.items["chikaku"]}, train=train, splits={"dev": dev})


def right(task, system):
    key = task.splits["dev"].key.as_dict()
    answers = ibaraki.run(task, system, encoder=JAPANESE, workers=1).answers
    return sum(answer.sense in key[answer.item, answer.instance] for answer in answers)


@pytest.mark.parametrize(("system", "baseline"), [("encoder", "mfs"), ("encoder-tm", "first")])
def test_the_systems_beat_their_baselines(japanese, small, system, baseline):
    assert right(small, system) > right(small, baseline) + 3


def test_encoder_tm_is_the_same_without_the_labelled_examples(japanese, small):
    first, second = (
        ibaraki.train(task, "encoder-tm", encoder=JAPANESE, workers=1) for task in (small, replace(small, train=()))
    )
    instances = small.splits["dev"].instances
    assert list(first.answer(instances).sense) == list(second.answer(instances).sense)


@pytest.mark.parametrize("system", ["encoder", "encoder-tm"])
def test_a_reloaded_model_answers_and_explains_as_before(japanese, small, tmp_path, system):
    model, instances = ibaraki.train(small, system, encoder=JAPANESE, workers=1), small.splits["dev"].instances
    model.save(tmp_path / "model")
    loaded = ibaraki.load_model(tmp_path / "model")
    assert loaded.answer(instances).equals(model.answer(instances))
    assert loaded.explain("駅の近くに住む").rows == model.explain("駅の近くに住む").rows


def test_a_second_run_gives_the_same_bytes_without_importing_torch(tiny, japanese, cli, tmp_path):
    command = ["run", "--system", "encoder", "--encoder", str(tiny("bert", japanese.tokenizer)), "--weights", "--out"]
    assert cli(*command, tmp_path / "first")[0] == 0
    script = "import sys; from ibaraki.cli import main; sys.exit(main(sys.argv[1:]) or 'torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, *command, tmp_path / "second"], check=True, capture_output=True)
    first, second = (tmp_path / run / "demo.dev.encoder.txt" for run in ("first", "second"))
    assert first.read_bytes() == second.read_bytes()
