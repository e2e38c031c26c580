"""The peer of `linear`, as a user would write it: fugashi, a DictVectorizer and a LinearSVC per word.

python benchmarks/peer_svm.py TASK_FOLDER OUT     trains, answers the dev split and prints the accuracy
"""

import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import fugashi
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

tagger = fugashi.Tagger()


def analyse(text):
    """(surface, base form, part of speech) for each word."""
    return [(word.surface, word.feature.orthBase or word.surface, word.feature.pos1) for word in tagger(text)]


def features(words, at):
    """The head, its neighbours with their parts of speech and pairs, and the sentence's bag of words."""
    found = {f"head={words[at][0]}": 1} | {f"bag={base}": 0.3 for _, base, _ in words}
    near = {offset: words[at + offset] for offset in (-3, -2, -1, 1, 2, 3) if 0 <= at + offset < len(words)}
    for offset, (_, base, pos) in near.items():
        found[f"word{offset}={base}"] = found[f"pos{offset}={pos}"] = 1
        if offset + 1 in near:
            found[f"pair{offset}={base}-{near[offset + 1][1]}"] = 1
    return found


def read(path):
    """Each item's (instance id, features, senses)."""
    items = defaultdict(list)
    for lexelt in ElementTree.parse(path).iter("lexelt"):
        for instance in lexelt.iter("instance"):
            context = instance.find("context")
            words, offset, at = analyse("".join(context.itertext())), len("".join((context.text or "").split())), 0
            while at < len(words) - 1 and (offset := offset - len(words[at][0])) >= 0:
                at += 1
            senses = [sense for answer in instance.iter("answer") for sense in answer.get("senseid").split()]
            items[lexelt.get("item")].append((instance.get("id"), features(words, at), senses))
    return items


def train(folder):
    """A pipeline per item. An example's label is the commonest sense in its answer set."""
    config = tomllib.loads((Path(folder) / "task.toml").read_text("utf-8"))
    models = {}
    for item, examples in read(Path(folder) / config["train"]).items():
        counts = Counter(sense for *_, senses in examples for sense in senses)
        labels = [max(senses, key=counts.get) for *_, senses in examples]
        classifier = LinearSVC(random_state=0) if len(set(labels)) > 1 else DummyClassifier()
        models[item] = make_pipeline(_Vectorizer(), classifier).fit([found for _, found, _ in examples], labels)
    return models


class _Vectorizer(DictVectorizer):
    def fit_transform(self, rows, labels=None):
        matrix = super().fit_transform(rows)
        # LinearSVC refuses the 64-bit indices that DictVectorizer may give.
        matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        return matrix


def answer(folder):
    models, answers = train(folder), {}
    for item, instances in read(Path(folder) / "dev.xml").items():
        senses = models[item].predict([found for _, found, _ in instances])
        answers |= {(item, name): sense for (name, _, _), sense in zip(instances, senses, strict=True)}
    return answers


def main(folder, out):
    answers = answer(folder)
    Path(out).write_text("".join(f"{item} {name} {sense}\n" for (item, name), sense in answers.items()), "utf-8")
    key = [line.split() for line in (Path(folder) / "dev.key").read_text("utf-8").splitlines()]
    print(sum(answers[item, name] in senses for item, name, *senses in key) / len(key))


if __name__ == "__main__":
    main(*sys.argv[1:])
