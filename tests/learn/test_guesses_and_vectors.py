"""What `linear` knows before it has seen an example: the analyser's guesses, and the package's word vectors."""

from dataclasses import replace

import numpy as np
import pytest

import ibaraki
from ibaraki.annotate.picking import Picker
from ibaraki.language.choosing import language_for
from ibaraki.language.contexts import analyse
from ibaraki.learn.selection import Selection
from ibaraki.learn.settings import Settings
from ibaraki.learn.window import code, window_of
from ibaraki.learn.word_vectors import SLOTS, WordVectors
from ibaraki.systems.general_vectors import vectors_for
from ibaraki.systems.training import prepare
from ibaraki.task.types import Example, Instance, Item


def instance(marked):
    start, end = marked.index("["), marked.index("]") - 1
    return Instance("w", marked, marked.replace("[", "").replace("]", ""), start, end)


def context(marked, language="ja"):
    return analyse(instance(marked), language_for(language))


def task_of(demo, labelled, language="ja"):
    train = tuple(Example(instance(marked), (sense,)) for marked, sense in labelled.items())
    item = Item("w", train[0].instance.head, "noun", tuple(dict.fromkeys(labelled.values())))
    return replace(demo, language=language, train=train, unlabelled=(), items={"w": item})


def answers(task, system, *sentences):
    model = ibaraki.train(task, system, calibrated=False, workers=1)
    return model.answer(list(map(instance, sentences))).sense.tolist()


@pytest.mark.parametrize(
    ("marked", "reading", "other"),
    [("[山]に登る", "やま", "さん"), ("[山]脈を越える", "さん", "みゃく"), ("火[山]が噴く", "ざん", "か")],
)
def test_a_japanese_head_is_guessed_to_have_its_share_of_its_words_reading(marked, reading, other):
    guesses = context(marked).guesses
    assert reading in guesses
    assert other not in guesses


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("徒歩15[分]です", {"after number 15", "after digit 5", "after 2 digits"}),
        ("徒歩１５[分]です", {"after number 15", "after digit 5", "after 2 digits"}),
        ("[一]件の事故", {"before sound K", "before origin 漢"}),
        ("映画[会社]に勤める", {"after sound ガ", "after origin 漢"}),
    ],
)
def test_a_japanese_heads_compound_is_described(marked, expected):
    assert expected <= context(marked).guesses.keys()


@pytest.mark.parametrize("marked", ["高い[山]に登る", "[山]脈を越える", "火[山]が噴く", "[山]"])
def test_a_head_that_stands_alone_or_inside_a_word_has_no_compound(marked):
    assert not [guess for guess in context(marked).guesses if guess.startswith(("after", "before"))]


@pytest.mark.parametrize(
    ("marked", "part"),
    [
        ("They want to [record] a song.", "verb"),
        ("She broke the [record] again.", "noun"),
        ("[Record] the time.", "verb"),
        ("We must [zorble] it.", "verb"),
    ],
)
def test_an_english_heads_strongest_guess_is_its_part_of_speech(marked, part):
    guesses = context(marked, "en").guesses
    assert max(guesses, key=guesses.get).removesuffix(" by context") == part


def test_the_tagger_carries_a_label_to_other_words_round_the_head(demo):
    task = task_of(demo, {"We will [record] it.": "v", "A new [record] stood.": "n"}, "en")
    assert answers(task, "linear", "Bands often [record] them", "his first [record] was lost") == ["v", "n"]


READINGS = {"[山]に登る。": "やま", "遠くの[山]を見た。": "やま", "高い[山]だ。": "やま", "[山]脈がある。": "さん"}


def test_a_sense_that_is_named_by_its_reading_has_the_analysers_vote(demo):
    unnamed = {marked: {"やま": "1", "さん": "2"}[sense] for marked, sense in READINGS.items()}
    scores = []
    for labelled in READINGS, unnamed:
        trainer, (word,) = prepare(task_of(demo, labelled), "linear", Settings())
        learner = trainer.fit(trainer.training_set(word)).learner
        scores.append(learner.scores([context("遠くの[山]頂を見た。")], trainer.shared)[0, 1])
    assert scores[0] > scores[1] + 0.1


def test_sentences_are_chosen_for_labelling_by_the_scores_that_linear_gives(demo):
    trainer, (word,) = prepare(task_of(demo, READINGS), "linear", Settings())
    data, asked = trainer.training_set(word), [instance("[山]頂に立つ。"), instance("あの[山]へ行く。")]
    pool = Picker(word.item, word.examples, asked, trainer.language).pool
    selection = Selection(pool, np.arange(2, 6), data.examples.targets, np.arange(2))
    expected = trainer.fit(data).learner.scores(trainer.analysed(asked), trainer.shared)
    np.testing.assert_allclose(selection.scores, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("language", "labelled", "asked"),
    [
        ("ja", {"犬の[音]": "animal", "電車の[音]": "machine"}, ["猫の[音]", "バスの[音]"]),
        ("en", {"the river [bank]": "shore", "the money [bank]": "money"}, ["the lake [bank]", "the cash [bank]"]),
    ],
)
def test_word_vectors_carry_a_label_to_a_neighbour_of_like_meaning(demo, language, labelled, asked):
    task = task_of(demo, labelled, language)
    assert answers(task, "linear", *asked) == list(labelled.values())
    assert len(set(answers(task, "linear without=vectors,pieces", *asked))) == 1


def test_each_slot_sums_the_vectors_that_it_should():
    codes = np.array([code(word) for word in ("犬", "の", "猫", "馬", "鳥")])
    vectors = WordVectors(np.sort(codes), np.eye(5)[codes.argsort()], np.ones(5), by_pieces=True)
    # 猫舌 has no vector, and takes that of 猫. The bird is in another sentence.
    pooled = vectors.pooled(window_of([context("馬と犬の[声]に猫舌。鳥だ。")]), dict.fromkeys(SLOTS, 4))[0]
    sentence, text = np.array([1, 0, 1, 0.92, 0]), np.array([3**-0.5, 0, 3**-0.5, 0.5, 0.5])
    expected = {
        "left vector": [1, 0, 0, 0.5, 0],
        "right vector": [0, 0, 1, 0, 0],
        "sentence vector": sentence / np.linalg.norm(sentence),
        "vector-1": [0, 1, 0, 0, 0],
        "vector+1": [0, 0, 0, 0, 0],
        "text vector": text / np.linalg.norm(text),
    }
    np.testing.assert_allclose(pooled, 2 * np.concatenate([expected[name] for name in SLOTS]), atol=1e-6)


def test_a_contexts_vectors_do_not_depend_on_its_batch(demo):
    language, slots = language_for("ja"), dict.fromkeys(SLOTS, 1)
    contexts = [context("[声]"), *(analyse(example.instance, language) for example in demo.train[:70])]
    vectors = vectors_for(language)
    alone = np.vstack([vectors.pooled(window_of([own]), slots) for own in contexts])
    np.testing.assert_allclose(vectors.pooled(window_of(contexts), slots), alone, atol=1e-12)
    assert not alone[0].any()
    assert alone[1:].any(axis=1).all()
