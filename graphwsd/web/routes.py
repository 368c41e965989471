"""The JSON API. Its parameters are those of the questions in graphwsd/explore, and of `Options`."""

from inspect import Parameter
from types import ModuleType
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Query, Request, Response
from pydantic import ConfigDict, Field, create_model

from graphwsd import limits
from graphwsd.explore import analogies, concordance, density, neighbourhood, overview, senses, sketch, special
from graphwsd.explore.question import Row, parameters_of, question_in
from graphwsd.explorer import Explorer
from graphwsd.formats.jsonl import sentence_record
from graphwsd.formats.reports import format_rows
from graphwsd.graph.sources import WORDNET
from graphwsd.options import Options
from graphwsd.parameters import described, taking

router = APIRouter(prefix="/api")
_ALIASES = {"words": "word"}  # a URL repeats a parameter once for each item


def _json(found: object) -> Response:
    return Response(orjson.dumps(found), media_type="application/json")


def _add_route(module: ModuleType) -> None:
    ask = question_in(module)
    parameters = [
        one.replace(annotation=Annotated[one.annotation, Query(alias=_ALIASES.get(one.name))])
        for one, _ in parameters_of(ask)
    ]
    if module in (senses, sketch, concordance, special):
        parameters.append(
            Parameter("format", Parameter.KEYWORD_ONLY, default="json", annotation=Literal["json", "csv"])
        )

    @router.get(f"/{ask.__name__}", name=ask.__name__, description=ask.__doc__)
    @taking(parameters)
    def route(request: Request, lexicon: str | None = None, **asked: Any) -> Response:
        state, format = request.app.state, asked.pop("format", "json")
        found = ask(Explorer(lexicon or state.lexicon, graph=state.graph), **asked)
        if format == "json":
            return _json(found)
        columns, rows = module.table(found, **asked)
        return Response(format_rows(rows, "csv", columns).encode("utf-8-sig"), media_type="text/csv")


for _module in (overview, senses, sketch, concordance, special, neighbourhood, density, analogies):
    _add_route(_module)

# The options that a request may give. `categories` must never be one, since it can name a file.
_OPTIONS: dict[str, Any] = {
    one.name: (one.annotation, one.default)
    for one, _ in described(Options)
    if one.name in ("method", "domain", "explain")
}
_OPTIONS |= {"lexicon": (str | None, None), "top": (int, Field(0, le=1000))}
Tagging: Any = create_model(
    "Tagging",
    __config__=ConfigDict(extra="forbid"),
    text=(str, Field(max_length=limits.REQUEST_BYTES)),
    **_OPTIONS,
)


@router.post("/tag")
def tag(request: Request, asked: Tagging) -> Response:
    """The records of `graphwsd tag --format jsonl`, with each alternative's definition."""
    from graphwsd.tagger import Tagger

    served = request.app.state.lexicon  # WordNet counts as named only if the request names it
    options: Row = asked.model_dump(exclude={"text"}) | {
        "lexicon": asked.lexicon or (None if served == WORDNET else served)
    }
    tagger = Tagger(**options)  # a new one reads the newest manifest, and shares the engine if that is unchanged
    records = []
    for sentence in tagger.tag(asked.text).sentences:
        records.append(sentence_record(sentence))
        for word, fields in zip(sentence.words, records[-1]["words"], strict=True):
            for other, listed in zip(word.alternatives or (), fields.get("alternatives", ()), strict=True):
                listed["definition"] = other.definition
    return _json(records)
