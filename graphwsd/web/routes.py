"""The JSON API. Each route is a shell over Explorer or Tagger."""

from typing import Annotated, Literal

import orjson
from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from graphwsd import limits
from graphwsd.explore import observations
from graphwsd.explore.overview import overview as overview_of
from graphwsd.explore.rows import Row, Table
from graphwsd.explorer import Explorer
from graphwsd.formats.jsonl import sentence_record
from graphwsd.formats.reports import format_rows

router = APIRouter(prefix="/api")


def _explorer(request: Request, lexicon: str | None = None) -> Explorer:
    return Explorer(lexicon or request.app.state.lexicon, graph=request.app.state.graph)


Many = Annotated[list[str], Query(default_factory=list)]


def _text(corpus: Many, where: Many) -> Row:
    return {"corpus": corpus, "where": where}


Looking = Annotated[Explorer, Depends(_explorer)]
Text = Annotated[Row, Depends(_text)]
Format = Literal["json", "csv"]


def _answer(found: object, format: Format = "json", table: Table = ([], [])) -> Response:
    if format == "json":
        return Response(orjson.dumps(found), media_type="application/json")
    return Response(format_rows(table[1], "csv", table[0]).encode("utf-8-sig"), media_type="text/csv")


@router.get("/overview")
def overview(explorer: Looking) -> Response:
    """The lexicons, and this one's corpora and their documents' fields."""
    return _answer(overview_of(explorer.graph, explorer.lexicon))


@router.get("/senses")
def senses(explorer: Looking, text: Text, word: str, by: str | None = None, format: Format = "json") -> Response:
    """A word's senses, and how its uses divide among them."""
    found = explorer.senses(word, **text, by=by)
    return _answer(found, format, observations.sense_table(found, by))


@router.get("/sketch")
def sketch(
    explorer: Looking,
    text: Text,
    word: str,
    against: str | None = None,
    top: int = 0,
    min_count: int = 1,
    format: Format = "json",
) -> Response:
    """Each sense's collocates by relation, or a contrast."""
    found = explorer.sketch(word, **text, against=against, top=top, min_count=min_count)
    return _answer(found, format, observations.sketch_table(found, against))


@router.get("/concordance")
def concordance(
    explorer: Looking,
    text: Text,
    word: str,
    relation: str | None = None,
    collocate: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    skip: int = 0,
    limit: int | None = None,
    format: Format = "json",
) -> Response:
    """The lines in which a word or a sense occurs."""
    found = explorer.concordance(
        word, **text, relation=relation, collocate=collocate, sample=sample, seed=seed, skip=skip, limit=limit
    )
    return _answer(found, format, observations.line_table(found))


@router.get("/special")
def special(
    explorer: Looking,
    corpus: str,
    against: Many,
    where: Many,
    top: int = 25,
    min_count: int = 5,
    format: Format = "json",
) -> Response:
    """The words whose senses divide most differently in a corpus and in another."""
    found = explorer.special(corpus, against=against, where=where, top=top, min_count=min_count)
    return _answer(found, format, (observations.SPECIAL, found))


@router.get("/neighbourhood")
def neighbourhood(explorer: Looking, word: str, most: int = 8) -> Response:
    """The nodes and edges around a word or a synset."""
    return _answer(explorer.neighbourhood(word, most=most))


@router.get("/density")
def density(explorer: Looking, word: Annotated[list[str], Query()]) -> Response:
    """The densest synsets that cover some nouns."""
    return _answer(explorer.density(word))


@router.get("/analogies")
def analogies(
    explorer: Looking,
    verb: str,
    noun: str,
    relation: str = "object",
    domain: str | None = None,
    top: Annotated[int, Query(ge=1, le=1000)] = 3,
) -> Response:
    """A verb's senses beside a noun, by analogy."""
    return _answer(explorer.analogies(verb, noun, relation=relation, domain=domain, top=top))


class Tagging(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=limits.REQUEST_BYTES)
    method: str | None = None
    lexicon: str | None = None
    domain: str | None = None
    top: int = Field(0, le=1000)
    explain: bool = False


@router.post("/tag")
def tag(request: Request, asked: Tagging) -> Response:
    """The records of `graphwsd tag --format jsonl`, with each alternative's definition."""
    from graphwsd.tagger import Tagger

    options: Row = asked.model_dump(exclude={"text"}) | {"lexicon": asked.lexicon or request.app.state.lexicon}
    tagger = Tagger(**options)  # a new one reads the newest manifest, and shares the engine if that is unchanged
    records = []
    for sentence in tagger.tag(asked.text).sentences:
        records.append(sentence_record(sentence))
        for word, fields in zip(sentence.words, records[-1]["words"], strict=True):
            for other, listed in zip(word.alternatives or (), fields.get("alternatives", ()), strict=True):
                listed["definition"] = other.definition
    return _answer(records)
