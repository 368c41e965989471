"""A sentence's parse as one short string, which the graph stores beside its text."""

import orjson

from graphwsd.analysis.sentence import Sentence

# Stored graphs hold positions in this list, so it may only grow at its end. Other labels are spelled out.
LABELS = (  # noqa: SIM905
    "NOUN PUNCT VERB ADP DET punct case det nsubj PRON ADJ AUX PROPN ADV CCONJ PART NUM SCONJ INTJ SYM X "
    "SPACE root obj obl nmod amod advmod compound conj cc mark aux cop advcl xcomp ccomp acl acl:relcl "
    "nmod:poss nummod appos aux:pass nsubj:pass compound:prt iobj obl:agent obl:unmarked nmod:unmarked "
    "det:predet cc:preconj csubj csubj:pass expl fixed flat parataxis discourse dep"
).split()
_CODES = {label: code for code, label in enumerate(LABELS)}


def pack(sentence: Sentence) -> str:
    """JSON columns of small numbers. A lemma is 0 where the text says it, and a last 1 marks the user's own parse."""
    text, spans, words = sentence.text, sentence.spans, sentence.words
    columns = [
        [start - before for (start, _), (_, before) in zip(spans, [(0, 0), *spans], strict=False)],
        [end - start for start, end in spans],
        {str(i): word for i, (start, end) in enumerate(spans) if (word := words[i]) != text[start:end]},
        [0 if lemma == word.lower() else lemma for word, lemma in zip(words, sentence.lemmas, strict=True)],
        [_CODES.get(tag, tag) for tag in sentence.upos],
        [0 if head < 0 else head - i for i, head in enumerate(sentence.heads)],
        [_CODES.get(relation, relation) for relation in sentence.relations],
    ]
    return orjson.dumps([*columns, 1] if sentence.given_parse else columns).decode()


def unpack(text: str, start: int, packed: str) -> Sentence:
    gaps, lengths, respelled, lemmas, upos, heads, relations, *given = orjson.loads(packed)
    end = 0
    spans = [(end + gap, end := end + gap + length) for gap, length in zip(gaps, lengths, strict=True)]
    words = [text[a:b] or "\ufffd" for a, b in spans]  # no word is empty, whatever a graph holds
    for index, word in respelled.items():
        words[int(index)] = word
    return Sentence(
        text,
        start,
        spans,
        words,
        [word.lower() if lemma == 0 else lemma for word, lemma in zip(words, lemmas, strict=True)],
        [LABELS[tag] if type(tag) is int else tag for tag in upos],
        [i + step if step else -1 for i, step in enumerate(heads)],
        [LABELS[relation] if type(relation) is int else relation for relation in relations],
        given_parse=bool(given),
    )
