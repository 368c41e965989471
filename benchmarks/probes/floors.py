"""The two parts that the default method cannot do without, each alone."""

from typing import Any

from benchmarks.probes.timing import Row, throughput


def bare_spacy(path: str) -> Any:
    import spacy

    return spacy.load(path, exclude=["ner"])


def parser(path: str, paragraphs: str, seconds: float) -> Row:
    nlp = bare_spacy(path)
    return throughput(lambda some: list(nlp.pipe(item["text"] for item in some)), paragraphs, seconds)


def encoder(sentences: str, seconds: float) -> Row:
    from graphwsd import Tagger

    words = Tagger().engine.model.encoder().words
    return throughput(
        lambda some: [words(one["tokens"], [[at] for at, _, _ in one["targets"]]) for one in some], sentences, seconds
    )
