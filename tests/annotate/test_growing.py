"""A task that starts from a list of words and raw text."""

from functools import partial

import pandas as pd
import pytest

from ibaraki import InputError, check_task, load_task, make_task, merge_labels, run, score, suggest
from ibaraki.annotate.growing import add_words, draw_split, export_labels
from task_files import write_sheet

PLACES = [
    city + part
    for city in ("東京", "大阪", "京都", "奈良", "神戸", "横浜")
    for part in ("北部", "南部", "東部", "西部", "中心")
]
RAW = [
    *(f"{p}で鳥の声がした。" for p in PLACES),
    *(f"{p}の国民の声を聞く。" for p in PLACES),
    *(f"{p}の壁は高い。" for p in PLACES),
]


@pytest.fixture
def raw(tmp_path):
    (tmp_path / "raw.txt").write_text("\n".join(RAW), "utf-8")
    return tmp_path / "raw.txt"


@pytest.fixture
def task(tmp_path, raw):
    return make_task([], tmp_path / "task", words=["声"], unlabelled=raw).folder


def filled(rows):
    return rows.assign(label=["sound" if "鳥" in text else "opinion" for text in rows.sentence])


def texts(task, split):
    return [instance.text for instance in load_task(task).splits[split].instances]


def test_a_word_list_and_raw_text_lead_to_a_score(tmp_path, raw, cli):
    (tmp_path / "words.txt").write_bytes("\ufeff声\r\n\r\n".encode())
    task = tmp_path / "task"
    assert cli("make", "--words", tmp_path / "words.txt", "--unlabelled", raw, "--out", task)[0] == 0
    assert cli("suggest", task, "--split", "dev", "--count", 10, "--out", tmp_path / "dev.csv", "--workers", 1)[0] == 0
    dev = pd.read_csv(tmp_path / "dev.csv", dtype=str)
    assert list(dev.columns) == ["word", "sentence", "label", "split", "id", "source", "choices"]
    merge_labels(task, filled(suggest(task, 6, workers=1).rows))
    merge_labels(task, filled(dev))
    grown = load_task(task)
    assert (len(grown.train), len(grown.splits["dev"].instances), check_task(task).problems.empty) == (6, 10, True)
    assert score(run(grown, "linear", workers=1), grown.splits["dev"].key).recall == 1
    again = load_task(make_task(export_labels(task).rows, tmp_path / "again").folder)
    assert again.splits["dev"].key.as_dict() == grown.splits["dev"].key.as_dict()
    assert sorted((i.text, senses) for i, senses in again.train) == sorted((i.text, s) for i, s in grown.train)


def test_a_dictionary_alone_makes_a_task(tmp_path, raw):
    glosses = write_sheet(
        tmp_path / "d.csv", [["word", "id", "gloss"], ["声", "1", "鳥の音"], ["声", "2", "国民の意見"]]
    )
    task = make_task([], tmp_path / "task", dictionary=glosses, unlabelled=raw).folder
    assert load_task(task).items["声"].senses == ("1", "2")
    assert set(suggest(task, 2, workers=1).rows.choices) == {"1: 鳥の音 | 2: 国民の意見"}


def test_words_of_another_language_need_its_name(tmp_path):
    with pytest.raises(InputError, match="--language en"):
        make_task([], tmp_path / "task", words=["bank.n"])
    made = make_task([], tmp_path / "task", words=["bank.n", "bank.v", "vitamin a"], language="en")
    assert made.per_word.values[:2, :3].tolist() == [["bank.n", "bank", "noun"], ["bank.v", "bank", "verb"]]
    assert made.per_word.headword[2] == "vitamin a"


def test_a_split_is_drawn_once_and_shares_no_sentence_with_the_rest(task):
    trained, draw = suggest(task, 9, workers=1).rows, partial(draw_split, task, remainder=True, workers=1)
    merge_labels(task, filled(trained))
    first = draw("dev", 5).rows
    assert first.equals(draw("dev", 5, seed=7).rows)
    assert set(first.id) < set(draw("dev", 8).rows.id)
    draw("test", 1000)
    left = suggest(task, 1000, workers=1).rows
    parts = [{i.text for i, _ in load_task(task).train}, texts(task, "dev"), texts(task, "test"), left]
    assert list(map(len, parts)) == [9, 8, (60 - 17) // 3, 60 - 17 - 14]
    assert len(set().union(*parts[:3], left.sentence.str.replace("[【】]", "", regex=True))) == 60


def test_no_split_is_drawn_from_what_much_labelling_has_left(task, tmp_path, cli):
    merge_labels(task, filled(suggest(task, 3, workers=1).rows))
    early = draw_split(task, "dev", 5, workers=1).rows
    merge_labels(task, filled(suggest(task, 9, workers=1).rows))
    with pytest.raises(InputError, match="has taken 20% of 声"):
        draw_split(task, "test", 5, workers=1)
    assert list(load_task(task).splits) == ["dev"]
    assert draw_split(task, "dev", 5, workers=1).rows.id.equals(early.id)
    assert cli("suggest", task, "--split", "test", "--remainder", "--count", 5, "--out", tmp_path / "test.csv")[0] == 0
    assert len(texts(task, "test")) == 5


def test_labels_from_another_text_do_not_stop_a_draw(task):
    own = pd.DataFrame({"word": "声", "sentence": [f"{place}では猫の声に驚く。" for place in PLACES], "label": "sound"})
    assert set(merge_labels(task, own).rows.outcome) == {"added"}
    assert len(draw_split(task, "test", 5, workers=1).rows) == 5


def test_another_seed_draws_other_sentences(task, tmp_path, raw):
    other = make_task([], tmp_path / "other", words=["声"], unlabelled=raw).folder
    assert set(draw_split(task, "dev", 5, workers=1).rows.id) != set(draw_split(other, "dev", 5, 1, workers=1).rows.id)


def test_a_splits_labels_reach_neither_training_nor_the_next_labeller(task):
    rows = filled(draw_split(task, "test", 4, workers=1).rows)
    assert set(merge_labels(task, rows.drop(columns="split")).rows.outcome) == {"refused"}
    assert set(merge_labels(task, rows, by="aiko").rows.outcome) == {"added"}
    assert (load_task(task).train, load_task(task).items["声"].senses) == ((), ())
    assert set(draw_split(task, "test", 4, workers=1).rows.label) == {""}
    assert merge_labels(task, rows[:1].assign(label="U"), by="ben").disputed == 1
    assert len(load_task(task).splits["test"].key.as_dict()) == 3
    stranger = rows[:1].assign(sentence="天の声だ")
    assert list(merge_labels(task, stranger).rows.reason) == ["the split test lacks the sentence"]
    assert list(merge_labels(task, stranger.assign(split="Validation")).rows.outcome) == ["refused"]


@pytest.mark.parametrize(("name", "message"), [("train", "cannot name"), ("../x", "cannot name"), ("dev", "own files")])
def test_only_a_new_split_can_be_drawn(demo, name, message):
    with pytest.raises(InputError, match=message):
        draw_split(demo, name, 5)


def test_a_task_gains_a_word_once(task, cli):
    assert cli("merge", task, "--add-word", "壁")[0] == 0
    assert list(add_words(task, ["壁", "声"]).items) == ["声", "壁"]
    merge_labels(task, suggest(task, 2, words=["壁"], workers=1).rows.assign(label="wall"))
    assert load_task(task).items["壁"].senses == ("wall",)


def test_a_pattern_searches_all_the_text_and_a_rejected_sentence_does_not_return(task):
    rows = suggest(task, pattern="奈良 []を", workers=1).rows
    assert sorted(rows.sentence) == sorted(f"{place}の国民の【声】を聞く。" for place in PLACES if "奈良" in place)
    merge_labels(task, rows.assign(label="not_this_word"))
    with pytest.raises(InputError, match=r"no new sentence .* matches"):
        suggest(task, pattern="奈良 []を", workers=1)
