"""Reads examples from a spreadsheet: on each row a sense, and a sentence or a pattern."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from graphwsd.analysis.packing import unpack
from graphwsd.analysis.seeds import Seed, relation_named
from graphwsd.analysis.sentence import Mark, Sentence, word_spans
from graphwsd.analysis.syntax import LONGEST_WORD
from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.formats.spreadsheet import parse_place, spell_place
from graphwsd.formats.tables import read_table
from graphwsd.lexicon.sense_names import Entry, parse_name, spellings_of
from graphwsd.loaders.loading import Problems
from graphwsd.loaders.parsing import parse_texts
from graphwsd.loaders.sense_index import SenseIndex, inflections_of
from graphwsd.workers import Workers

COLUMNS = {
    "sense": ["sense id", "sense key", "key"],
    "sentence": ["example", "text"],
    "word": [],
    "place": [],
    "lemma": ["verb"],
    "relation": [],
    "noun": [],
    "phrase": [],
    "frame": [],
    "parse": [],
    "also": [],
}
_COMPLEMENT = re.compile(r"obj|iobj|xcomp|ccomp|expl|obl(:[^|]+)?")

Cells = dict[str, str]


def sealed(text: str, parse: str) -> str:
    """A parse for a table's cell, with a checksum that fails once someone edits the sentence."""
    return f"p{zlib.crc32((text + parse).encode()):08x}{parse}"


def read_examples(
    path: str | Path, encoding: str, language: str, index: SenseIndex, problems: Problems, workers: Workers
) -> tuple[list[Sentence], list[Seed]]:
    """Each different sentence with its marks, whose orders count the rows from 1; and the seeds."""
    rows = list(_rows(path, encoding))
    index.fetch(row["sense"] for _, row in rows)
    sentences = {
        row["sentence"]: unpack(row["sentence"], 0, row["parse"][9:])
        for _, row in rows
        if row["parse"] == sealed(row["sentence"], row["parse"][9:])
    }
    texts = list(dict.fromkeys(row["sentence"] for _, row in rows if row["sentence"]))
    unparsed = [text for text in texts if text not in sentences]
    sentences |= zip(unparsed, parse_texts(unparsed, language, workers), strict=True)
    seeds, order = [], 0
    for line, row in rows:
        try:
            entry = _entry(row, sentences.get(row["sentence"]), index, language)
            found = list(_seeds(row, entry))
            seeds += found
            if sentence := sentences.get(row["sentence"]):
                tokens = _tokens(row, entry, sentence, language)
                order += not (order and row["also"].lower() == "yes")
                sentence.marks.append(Mark(tokens, entry.lemma, entry.pos, (entry.key,), order=order))
            elif not found:
                raise InputError("the row has no sentence, relation and noun, phrase or frame")
        except InputError as error:
            problems.add(str(path), line, str(error))
    return [sentences[text] for text in texts], seeds


def _rows(path: str | Path, encoding: str) -> Iterator[tuple[int, Cells]]:
    """In `tag`'s own CSV, only what people wrote under correct_sense is an example."""
    for line, row in read_table(path, columns=COLUMNS, required=["sense"], encoding=encoding, keep_others=True):
        corrected = [cell for name, cell in row.items() if re.sub(r"[\W_]", "", name.lower()) == "correctsense"]
        if not corrected:
            yield line, row
        elif corrected[0]:
            yield line, row | {"sense": corrected[0]}


def _entry(row: Cells, sentence: Sentence | None, index: SenseIndex, language: str) -> Entry:
    """The row's sense. For a synset, that of the row's word, or else of the synset's word that the sentence has."""
    name, word = row["sense"], row["lemma"] or row["word"]
    if not (senses := index.senses(name)):
        raise InputError(index.unknown(name, word) if name else "the sense is empty")
    if not parse_name(name).needs_word(senses):
        return senses[0]
    spellings = [entry_form(cell) for cell in (row["word"], row["lemma"]) if cell]
    if sentence and (row["place"] or row["word"]):
        spellings += spellings_of(sentence, Mark(_tokens(row, senses[0], sentence, language)))
    if spellings:
        if entry := index.get(name, spellings, language):
            return entry
        raise InputError(index.unknown(name, row["lemma"] or spellings[-1]))
    if len(found := _in_sentence(senses, sentence, language) if sentence else senses) == 1:
        return found[0]
    if not found:
        raise InputError(f"the sentence has no word of the synset {name!r}: {', '.join(s.lemma for s in senses)}")
    column = "word" if sentence else "lemma"
    raise InputError(f"{name!r} may mean {' or '.join(s.lemma for s in found)} here; say which in a {column} column")


def _in_sentence(senses: list[Entry], sentence: Sentence, language: str) -> list[Entry]:
    """Those whose word the sentence has, other than inside another's, as "car" is inside "cable car"."""
    locate = inflections_of(senses, language).locate
    found = [(s, set(own)) for s in senses for own in locate(s.lemma, s.pos, sentence.words, sentence.lemmas)]
    return list({s.key: s for s, tokens in found if not any(tokens < other for _, other in found)}.values())


def _seeds(row: Cells, entry: Entry) -> Iterator[Seed]:
    if not any(row[column] for column in ("relation", "noun", "phrase", "frame")):
        return
    if entry.pos != "v":
        raise InputError(f"{entry.key} is no verb's sense; only verbs take patterns, so give a sentence")
    if row["lemma"] and entry_form(row["lemma"]) != entry.lemma:
        raise InputError(f"{entry.key} is a sense of {entry.lemma}, not of {row['lemma']}")
    if row["relation"] or row["noun"]:
        relation, noun = relation_named(row["relation"]), entry_form(row["noun"])
        if not 0 < len(noun) <= LONGEST_WORD:
            raise InputError("a pattern needs one noun beside its relation")
        yield Seed(entry.key, entry.lemma, "pattern", relation, noun)
    if row["phrase"]:
        words = re.findall(r"[^\W_]+'?", entry_form(row["phrase"]))
        if entry.lemma.split("_")[0] not in words or len(words) < 2:
            raise InputError(f"a phrase needs the verb, written as {entry.lemma}, and at least one more word")
        yield Seed(entry.key, entry.lemma, "phrase", "", " ".join(words))
    if row["frame"]:
        parts = sorted(set(re.findall(r"[^\s+,;]+", row["frame"].lower())))
        if parts != ["none"] and not (parts and all(map(_COMPLEMENT.fullmatch, parts))):
            raise InputError(
                f"the frame is {row['frame']!r}; join obj, iobj, obl:PREPOSITION, xcomp, ccomp and expl with +, "
                "or write none"
            )
        yield Seed(entry.key, entry.lemma, "frame", "", "+".join(parts))


def _tokens(row: Cells, entry: Entry, sentence: Sentence, language: str) -> tuple[int, ...]:
    """The word that the row is about: by its place, else by its form, else by the sense's lemma."""
    if row["place"]:
        spans = parse_place(row["place"])
        tokens = tuple(
            token for token, (a, b) in enumerate(sentence.spans) if any(a < end and start < b for start, end in spans)
        )
        written = " ".join(sentence.text[start:end] for start, end in spans)
        if not tokens or (row["word"] and entry_form(written) != entry_form(row["word"])):
            raise InputError(f"the place {row['place']} holds {written!r}; mend it, or empty it")
        return tokens
    sought = entry_form(row["word"]) or entry.lemma
    found = inflections_of([entry], language).locate(sought, entry.pos, sentence.words, sentence.lemmas)
    if not found:
        raise InputError(f"the sentence lacks {sought!r}; put the word as written there in a word column")
    if len(found) > 1:
        places = " or ".join(spell_place(word_spans(sentence, tokens)) for tokens in found)
        raise InputError(f"the sentence has {sought!r} more than once; put {places} in a place column")
    return found[0]
