"""The same results from spaCy's own pipelines in less time."""

from typing import Any

from spacy.pipeline import Lemmatizer, TrainablePipe

from graphwsd.analysis.thinc_ops import InferenceOps


def is_standard(nlp: Any) -> bool:
    """Whether it is one of spaCy's convolutional pipelines, in which every matrix product is with fixed weights."""
    return nlp.meta["name"] in {f"core_{genre}_{size}" for genre in ("news", "web") for size in ("sm", "md", "lg")}


def speed_up(nlp: Any) -> None:
    ops = InferenceOps()
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, TrainablePipe):
            for layer in pipe.model.walk():
                layer.ops = ops
        elif isinstance(pipe, Lemmatizer) and pipe.lookups.has_table("lemma_index"):
            known = pipe.lookups.get_table("lemma_index")
            for pos, lemmas in list(known.items()):
                known[pos] = set(lemmas)  # spaCy keeps a list of 50,000 lemmas here, and searches it for each word
