from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ibaraki
from ibaraki.language.choosing import language_for
from ibaraki.language.contexts import analyse
from ibaraki.learn import descriptions
from ibaraki.learn.descriptions import described, describing_once
from ibaraki.learn.weights import template_weights
from ibaraki.systems.general_vectors import vectors_for


@pytest.fixture(scope="module")
def contexts(demo):
    return [analyse(example.instance, language_for("ja")) for example in demo.train[:12]]


def entries(features):
    return sorted(zip(features.rows.tolist(), features.codes.tolist(), features.values.tolist(), strict=True))


@given(st.lists(st.tuples(st.lists(st.integers(0, 11)), st.sampled_from(["noun", "verb"]), st.booleans()), max_size=3))
def test_a_context_is_described_alike_whether_or_not_it_recurs(contexts, requests):
    vectors = vectors_for(language_for("ja"))
    calls = [
        ([contexts[row] for row in rows], template_weights(pos, False), vectors if pooled else None)
        for rows, pos, pooled in requests
    ]
    with describing_once(contexts[:10]):
        taken = [described(*call) for call in calls]
    for (features, pooled), call in zip(taken, calls, strict=True):
        fresh = described(*call)
        assert (features.size, entries(features)) == (fresh.features.size, entries(fresh.features))
        np.testing.assert_allclose(pooled, fresh.pooled, atol=1e-12)


def test_a_learning_curve_describes_each_word_once(demo, monkeypatch):
    batches, window_of = [], descriptions.window_of
    monkeypatch.setattr(descriptions, "window_of", lambda contexts: batches.append(contexts) or window_of(contexts))
    usable = tuple(each for each in demo.train if each.senses[0] in demo.items[each.instance.item].senses)
    ibaraki.learning_curve(replace(demo, train=usable), "linear", workers=1)
    assert len(batches) == len(demo.items)
