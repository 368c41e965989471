"""Topic words: what the sentence and its block share with each sense's definition and examples."""

import re

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.features import STEMS, stem, stems
from graphwsd.analysis.sentence import CONTENT_POS
from graphwsd.arrays import Arrays, Strings, find, offsets, pair, place_in_group, ragged, rows_of
from graphwsd.encoder.definitions import adjacency
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step

_SOURCES = {"definition_topics": "its definition and its neighbours'", "example_topics": "its examples"}
SIGNATURE = 32  # the heaviest stems that a sense keeps


@step("definition_topics")
def compile_definition_topics(lexicon: Lexicon) -> Arrays:
    """Signatures from each sense's definition and its graph neighbours'."""
    from scipy import sparse

    glosses = Strings(lexicon.arrays, "glosses").all()
    own = ragged("stems", [sorted(set(map(stem, re.findall(r"\w{3,}", gloss)))) for gloss in glosses], np.int32)
    words = sparse.csr_array((np.ones(len(own["stems"])), own["stems"], own["stems.at"]), (len(glosses), STEMS))
    links = lexicon.arrays["links"]
    near = adjacency(np.concatenate([links, links[:, ::-1]]), len(glosses))
    senses = np.flatnonzero(lexicon.ambiguous)
    found = (words[lexicon.synset[senses]] + (near[lexicon.synset[senses]] @ words).sqrt() * 0.7).tocoo()
    rarity = np.log((len(glosses) + 1) / (np.bincount(own["stems"], minlength=STEMS) + 1))
    return _signatures(lexicon, senses[found.row], found.col, found.data * rarity[found.col])


@step("example_topics")
def compile_example_topics(lexicon: Lexicon, examples: Examples) -> Arrays:
    """Signatures from the sentences of each sense's examples."""
    senses, (owners, words) = examples.senses, examples.values("stems", by_sentence=True)
    # The user's examples for a wordnet have no say in how rare a stem is, or each would change every word's scores.
    general = examples.by_user if examples.by_user.all() else ~examples.by_user
    rarity = np.log((general.sum() + 1) / (np.bincount(words[general[owners]], minlength=STEMS) + 1))
    useful = lexicon.ambiguous[senses[owners]]
    keys, counts = np.unique(pair(senses[owners][useful], words[useful]), return_counts=True)
    return _signatures(lexicon, keys >> 32, keys % STEMS, np.sqrt(counts) * rarity[keys % STEMS])


def _signatures(lexicon: Lexicon, senses: np.ndarray, words: np.ndarray, weights: np.ndarray) -> Arrays:
    order = np.lexsort((words, -weights, senses))
    order = order[place_in_group(senses[order]) < SIGNATURE]
    senses, words, weights = senses[order], words[order], weights[order]
    lengths = np.sqrt(np.bincount(senses, weights**2)) + 1e-9
    return {
        "at": offsets(np.bincount(senses, minlength=len(lexicon.synset))),
        "stems": words.astype(np.int32),
        "weights": (weights / lengths[senses]).astype(np.float32),
    }


class Topic(Cue):
    name, steps, needs = "topic", (compile_definition_topics, compile_example_topics), tuple(_SOURCES)
    columns = ("definition_in_sentence", "definition_in_block", "examples_in_sentence", "examples_in_block")

    def features(self, batch: Batch) -> np.ndarray:
        context = ragged("stems", [stems(syntax.sentence) for syntax in batch.sentences], np.int64)
        sentences = np.repeat(np.arange(len(batch.sentences)), np.diff(context["stems.at"]))
        in_sentences = pair(sentences, context["stems"])
        in_blocks = np.unique(pair(batch.block_of_sentence[sentences], context["stems"]))
        present = np.zeros(STEMS, bool)
        present[context["stems"]] = True
        own = np.array([stem(target.syntax.sentence.words[target.head]) for target in batch.targets])
        columns = []
        for signatures in (self.files[name] for name in _SOURCES):
            candidates, places = rows_of(signatures["at"], batch.senses)
            shared = np.flatnonzero(present[signatures["stems"][places]])
            shared = shared[signatures["stems"][places[shared]] != own[batch.owners[candidates[shared]]]]
            candidates, words, weights = (
                candidates[shared],
                *(signatures[c][places[shared]] for c in ("stems", "weights")),
            )
            for keys, unit in ((in_sentences, batch.sentence_of), (in_blocks, batch.block_of)):
                hits, _ = find(keys, pair(unit[batch.owners[candidates]], words))
                columns.append(np.bincount(candidates[hits], weights[hits], len(batch)))
        return np.column_stack(columns)

    def because(self, batch: Batch, candidate: int) -> str | None:
        target, sense = batch.targets[batch.owners[candidate]], batch.senses[candidate]
        block = np.flatnonzero(batch.block_of_sentence == batch.block_of[batch.owners[candidate]])
        for place, sentences in (("sentence", [target.sentence]), ("text", block)):
            key = (self.name, place, sentences[0])
            if key not in batch.notes:
                parses = [batch.sentences[at].sentence for at in sentences]
                tagged = (item for parse in parses for item in zip(parse.words, parse.upos, strict=True))
                batch.notes[key] = {stem(word): word.lower() for word, tag in tagged if tag in CONTENT_POS}
            own = stem(target.syntax.sentence.words[target.head])
            for name, source in _SOURCES.items():
                signatures = self.files[name]
                signature = signatures["stems"][signatures["at"][sense] : signatures["at"][sense + 1]].tolist()
                if shared := [batch.notes[key][one] for one in signature if one in batch.notes[key] and one != own]:
                    return f"the {place} shares {', '.join(shared[:4])} with {source}"
        return None
