"""CoNLL-U with senses in MISC. What came as CoNLL-U is otherwise left as it was."""

import re

from graphwsd.records import TaggedSentence, Word
from graphwsd.text import misc
from graphwsd.text.conllu import lines_of
from graphwsd.text.sentence import CONTENT_POS, Sentence

_SPACE = re.compile(r"[\s\0-\x1f]+")


def render(tagged: list[TaggedSentence], first: bool) -> str:
    lines: list[str] = []
    for one in tagged:
        if not one.sentence.words:
            continue
        if first and not lines and not one.sentence.conllu:
            lines.append(f"# newdoc id = {_one_line(one.doc)}\n")
        fields = {str(w.tokens[0] + 1): _fields(w, one.sentence) for w in one.words if w.sense is not None}
        for line in lines_of(one.sentence.conllu) or _lines(one):
            ours = fields.get(line.partition("\t")[0])
            if ours or ("Sense" in line and line[0] != "#"):
                before, _, last = line.rpartition("\t")
                column = last.rstrip("\r\n")
                line = f"{before}\t{misc.write(column, ours or '')}{last[len(column) :]}"
            lines.append(line)
    return "".join(lines)


def _fields(word: Word, sentence: Sentence) -> str:
    """Our fields for a word's first token. They say only what that token's own columns don't."""
    token, fields = word.tokens[0], f"Sense={misc.escape(word.sense or '')}"
    if len(word.tokens) > 1:
        fields += f"|SenseWords={','.join(str(index + 1) for index in word.tokens)}"
    if word.lemma != sentence.lemmas[token]:
        fields += f"|SenseLemma={misc.escape(word.lemma)}"
    if word.pos != CONTENT_POS.get(sentence.upos[token]):
        fields += f"|SensePos={word.pos}"
    if word.category:
        fields += f"|SenseCategory={misc.escape(word.category)}"
    if word.confidence is not None:
        fields += f"|SenseConfidence={word.confidence:.3f}"
    return fields


def _lines(tagged: TaggedSentence) -> list[str]:
    sentence, text, rows = tagged.sentence, "", []
    for i, (start, end) in enumerate(sentence.spans):
        form = _one_line(sentence.text[start:end])
        clings = i + 1 < len(sentence.spans) and not _SPACE.search(sentence.text, end, sentence.spans[i + 1][0])
        text += form if clings else f"{form} "
        rows.append(
            f"{i + 1}\t{form}\t{_one_line(sentence.lemmas[i])}\t{sentence.upos[i] or 'X'}\t_\t_\t"
            f"{sentence.heads[i] + 1}\t{sentence.relations[i]}\t_\t{'SpaceAfter=No' if clings else '_'}\n"
        )
    name = re.sub(r"[\s/]", "_", _one_line(tagged.doc))  # a slash in a sentence id means a parallel corpus
    return [f"# sent_id = {name}-{sentence.start}\n", f"# text = {text.rstrip()}\n", *rows, "\n"]


def _one_line(text: str) -> str:
    return text if text.isalnum() else _SPACE.sub(" ", text).strip() or "_"
