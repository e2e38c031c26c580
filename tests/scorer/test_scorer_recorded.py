"""What the official scorer printed."""

import csv
import json
from pathlib import Path

import pytest

from senseval_scorer import mismatch, read_answers, read_key, read_sensemap, score

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_command_prints_what_the_official_scorer_did(scorer2, case):
    run = scorer2(case["answers"], case["key"], case["sensemap"], " ".join(case["args"]))
    assert run == (0, case["stdout"], case["stderr"])


def test_real_submissions_get_their_official_figures_and_none_is_called_a_mismatch(shared, data):
    rows = list(csv.DictReader((shared / "scoring" / "real.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) > 40
    for row in rows:
        answers, key = read_answers(data / row["answers"]), read_key(data / row["key"])
        sensemap = read_sensemap(data / row["sensemap"]) if row["sensemap"] else None
        scores = score(answers, key, sensemap, row["granularity"], row["minimal"] == "yes")
        counts = scores.correct.sum(), scores.attempted.sum(), scores.total
        assert counts == pytest.approx([float(row[name]) for name in ("correct", "attempted", "total")], abs=0.02), row
        ratios = [float(row["precision"]), float(row["recall"])]
        assert [scores.precision, scores.recall] == pytest.approx(ratios, abs=0.00051), row
        assert mismatch(answers, key, scores) is None, row
