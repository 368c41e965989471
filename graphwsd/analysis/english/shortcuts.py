"""spaCy's small English pipeline with less repeated work."""

from typing import Any

import numpy as np
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc

COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
REMEMBERED = 60_000


def suits(nlp: Any) -> bool:
    """Whether this is the pipeline that the shortcuts were written for."""
    return (nlp.lang, nlp.meta["name"], nlp.pipe_names) == ("en", "core_web_sm", COMPONENTS)


class Shortcuts:
    def __init__(self, nlp: Any) -> None:
        self.vocab = nlp.vocab
        tok2vec, self.tagger, self.parser, ruler, self.lemmatizer = (pipe for _, pipe in nlp.pipeline)
        self.embed, self.encode = tok2vec.model.get_ref("embed"), tok2vec.model.get_ref("encode")
        self.word_rules, self.phrase_rules = AttributeRuler(nlp.vocab), AttributeRuler(nlp.vocab)
        for rule in ruler.patterns:
            (self.phrase_rules if len(rule["patterns"][0]) > 1 else self.word_rules).add_patterns([rule])
        self.remembered: dict[tuple[int, ...], tuple[str, str]] = {}

    def parse(self, docs: list[Doc]) -> None:
        """Set tags and dependencies, embedding each distinct word once. No Doc may be empty."""
        features = np.concatenate(self.embed.layers[0].predict(docs))
        rows = np.ascontiguousarray(features).view(f"V{features.itemsize * features.shape[1]}").ravel()
        _, firsts, copies = np.unique(rows, return_index=True, return_inverse=True)
        vectors = [features[firsts]]
        for layer in self.embed.layers[1:]:
            vectors = layer.predict(vectors)
        embedded = np.split(vectors[0][copies], np.cumsum([len(doc) for doc in docs[:-1]], dtype=int))
        for doc, tensor in zip(docs, self.encode.predict(embedded), strict=True):
            doc.tensor = tensor
        for pipe in (self.tagger, self.parser):
            pipe.set_annotations(docs, pipe.predict(docs))

    def lemmas_and_upos(self, docs: list[Doc]) -> list[list[tuple[str, str]]]:
        """Most rules see only a word with its tag and relation, so each such triple is worked out once."""
        keys = [list(map(tuple, doc.to_array(["ORTH", "TAG", "DEP"]).tolist())) for doc in docs]
        if len(self.remembered) > REMEMBERED:
            self.remembered.clear()
        if new := list(set().union(*keys).difference(self.remembered)):
            words, tags, relations = ([self.vocab.strings[key[i]] for key in new] for i in range(3))
            doc = Doc(self.vocab, words, tags=tags, deps=relations, heads=list(range(len(new))))
            doc = self.lemmatizer(self.word_rules(doc))
            self.remembered.update(zip(new, ((t.lemma_.lower(), t.pos_) for t in doc), strict=True))
        found = [[self.remembered[key] for key in row] for row in keys]
        for doc, row in zip(docs, found, strict=True):
            for i in np.flatnonzero(self.phrase_rules(doc).to_array(["LEMMA", "POS"]).any(axis=1)).tolist():
                row[i] = doc[i].lemma_.lower() or row[i][0], doc[i].pos_ or row[i][1]
        return found
