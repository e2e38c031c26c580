"""Answers that cannot belong to the key get their likely cause; poor or few answers do not."""

import unicodedata

import pytest

from senseval_scorer import mismatch, parse_answers, parse_key, parse_sensemap, score

ROWS = [(item, f"{item}.{n:03}", f"{item}-{n % 3}") for item in ("art.n", "がけ") for n in range(30)]


def written(form="{0} {1} {2}", rows=ROWS):
    return "".join(form.format(*row) + "\n" for row in rows)


def diagnosis(answers, key=None, names=("run", "gold"), sensemap=None):
    answers = parse_answers(answers if isinstance(answers, bytes) else answers.encode(), names[0])
    key = parse_key((key or written()).encode(), names[1])
    return mismatch(answers, key, score(answers, key, sensemap and parse_sensemap(sensemap.encode(), "m"), "mixed"))


MISMATCHES = [
    ("no answer lines", "!! nothing yet\n"),
    ("no tags", written("{0} {1}")),
    ("for another split", written("{0} {1}x {2}")),
    ("only 1 of the 61 lines", written("{0} {1}x {2}") + written(rows=ROWS[:1])),
    ("another task", written("x{0} x{1} {2}")),
    ('"art" where the key has "art.n"', written("art {1} {2}", ROWS[:30])),
    ("letter case", written(rows=ROWS[:30]).upper()),
    ("decomposed", unicodedata.normalize("NFD", written(rows=ROWS[30:]))),
    ("leading zeros", written(rows=ROWS[10:30]).replace(".0", ".")),
    ("the answers are not UTF-8", written(rows=ROWS[30:]).encode("cp932")),
    ("commas", "item,instance,sense\n" + written("{0},{1},{2}")),
    ("commas", written("{0}, {1}, {2}")),
    ("quoted", written('"{0}"\t"{1}"\t"{2}"')),
    ("plain spaces", written("{0}\u3000{1}\u3000{2}")),
    ("item column is missing", written("{1} {2}")),
    ("instance comes before the item", written("{1} {0} {2}")),
    ("extra first column", written("7 {0} {1} {2}")),
    ("another inventory", written("{0} {1} bn:{2}")),
    ("tags are not: they are quoted, or separated by commas", written("{0} {1} {2},{0}-9")),
    ("tags are not: they differ from the key's in letter case", written(rows=ROWS[:30]).replace("art.n-", "ART.N-")),
]


@pytest.mark.parametrize(("cause", "answers"), MISMATCHES, ids=[cause for cause, _ in MISMATCHES])
def test_the_likely_cause_is_named(cause, answers):
    assert cause in diagnosis(answers)


FAIR = {
    "perfect": written(),
    "one line": written(rows=ROWS[:1]),
    "a few lines with senses that the key never uses": written("{0} {1} {2}9", ROWS[:5]),
    "all wrong": written(rows=[(*ROWS[n][:2], ROWS[n - 1][2]) for n in range(60)]),
    "always U": written("{0} {1} U"),
    "one unused sense throughout": written("{0} {1} other"),
    "many more instances than the key": written() + "".join(f"art.n extra{n} a\n" for n in range(5000)),
}


@pytest.mark.parametrize("name", FAIR)
def test_poor_or_few_answers_are_no_mismatch(name):
    assert diagnosis(FAIR[name]) is None


def test_a_shared_marker_does_not_hide_another_inventory():
    assert "another inventory" in diagnosis(written("{0} {1} bn:{2}") + "w 1 U\n", written() + "w 1 U\n")


def test_senses_from_another_level_of_the_sensemap_are_no_mismatch():
    assert diagnosis(written("{0} {1} top-{0}"), sensemap=written("{2} 30 top-{0}")) is None


def test_swapped_files_are_told_by_their_names_and_tags_together():
    alternatives = written("{0} {1} {2} {0}-9")
    assert "swapped" in diagnosis(alternatives, names=("dev.key", "run.txt"))
    assert diagnosis(alternatives, names=("monkey.txt", "truth")) is None
    assert diagnosis(alternatives, names=("second.key", "first.key")) is None


def test_the_command_names_the_cause_when_no_line_is_in_the_key(scorer2):
    run = scorer2(written("{0},{1},{2}"), written())
    assert (run.status, run.counts) == (0, (0, 0, 60))
    assert "commas" in run.err.splitlines()[-1]
