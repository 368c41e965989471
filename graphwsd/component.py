"""The spaCy component. Every spaCy pipeline imports this module, so the tagger is imported only when it is added."""

from dataclasses import asdict
from inspect import Parameter
from typing import Any

from spacy.language import Language

from graphwsd.options import Options
from graphwsd.parameters import described, taking

_CONFIG = [Parameter("model", Parameter.KEYWORD_ONLY, annotation=str | None), *(one for one, _ in described(Options))]


@Language.factory(
    "graphwsd",
    default_config={"model": None, **asdict(Options())},
    requires=["token.pos", "token.lemma", "token.dep"],
    assigns=["token._.sense", "token._.synset", "token._.supersense", "token._.sense_confidence"],
)
@taking(_CONFIG)
def make_component(nlp: Language, name: str, **config: Any) -> Any:
    from graphwsd.tagger import Tagger
    from graphwsd.tagging.spacy_pipe import SensePipe

    return SensePipe(Tagger(**config), nlp.lang)
