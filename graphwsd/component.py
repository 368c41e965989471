"""The spaCy component. Every spaCy pipeline imports this module, so the tagger is imported only when it is added."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "graphwsd",
    default_config={
        "model": None,
        "method": None,
        "lexicon": "wordnet",
        "domain": None,
        "categories": None,
        "top": 0,
        "min_confidence": 0.0,
        "explain": False,
    },
    requires=["token.pos", "token.lemma", "token.dep"],
    assigns=["token._.sense", "token._.synset", "token._.supersense", "token._.sense_confidence"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    method: str | None,
    lexicon: str,
    domain: str | None,
    categories: str | None,
    top: int,
    min_confidence: float,
    explain: bool,
) -> Any:
    from graphwsd.formats.spacy_doc import SensePipe
    from graphwsd.tagger import Tagger

    tagger = Tagger(
        model,
        method=method,
        lexicon=lexicon,
        domain=domain,
        categories=categories,
        top=top,
        min_confidence=min_confidence,
        explain=explain,
    )
    return SensePipe(tagger, nlp.lang)
