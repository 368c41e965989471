"""graphwsd as a library, a spaCy component and a JSON API."""

from functools import partial
from typing import Any

import graphwsd
from benchmarks.probes.floors import bare_spacy
from benchmarks.probes.timing import Row, interface, latency

QUESTIONS: dict[str, Row] = {"senses": {}, "sketch": {}, "concordance": {"sample": 20}}


def library(**inputs: Any) -> Row:
    tagger = graphwsd.Tagger()
    return interface(tagger.tag, lambda texts: list(tagger.tag_many(texts)), **inputs)


def component(**inputs: Any) -> Row:
    nlp = bare_spacy(str(graphwsd.english_parser_path()))
    nlp.add_pipe("graphwsd")
    return interface(nlp, lambda texts: list(nlp.pipe(texts)), **inputs)


def explorer(word: str, repeats: int) -> Row:
    with graphwsd.Explorer() as asked:
        calls = {name: partial(getattr(asked, name), **options) for name, options in QUESTIONS.items()}
        return {"parts": {f"{name} {word}": latency(call, [word] * (repeats + 1)) for name, call in calls.items()}}


def web(address: str, token: str, word: str, repeats: int, **inputs: Any) -> Row:
    import httpx

    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=f"{address}api/", headers=headers, timeout=None, trust_env=False) as client:

        def answer(response: httpx.Response) -> object:
            if response.is_error:
                raise SystemExit(response.text)
            return response.json()

        def tag(text: str) -> object:
            return answer(client.post("tag", json={"text": text}))

        def ask(name: str) -> object:
            return answer(client.get(name, params={"word": word, **QUESTIONS[name]}))

        parts = interface(tag, lambda texts: tag("\n\n".join(texts)), **inputs)["parts"]
        return {"parts": parts | {f"{name} {word}": latency(ask, [name] * (repeats + 1)) for name in QUESTIONS}}
