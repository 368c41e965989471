"""CoNLL-U, with senses in the MISC column."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphwsd import limits
from graphwsd.analysis.block import BLOCK_WORDS, Block
from graphwsd.analysis.english.dependencies import SPACY_ONLY, to_universal
from graphwsd.analysis.sentence import CONTENT_POS, UNTAGGED, Mark, Sentence
from graphwsd.analysis.typography import plain_word
from graphwsd.errors import InputError
from graphwsd.files import name_of, read_lines
from graphwsd.options import InputOptions
from graphwsd.records import TaggedSentence, Word

_CLOSED = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")
_COMMENT = re.compile(r"#\s*(?:(newdoc)(?:[ _]id)?(?!\w)\s*=?|(text)\s*=|meta::([^\s=]+)\s*=)(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_SPACE = re.compile(r"[\s\0-\x1f]+")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_MISC_FIELDS = ("Sense", "SenseWords", "SenseLemma", "SensePos", "SenseConfidence", "SenseCategory")
_OURS = re.compile(rf"\|({'|'.join(_MISC_FIELDS)})=([^|]*)")  # in a column with a bar before it
_ESCAPES = {"\\": r"\\", "|": r"\p", ",": r"\c", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_PLAIN = {escaped: character for character, escaped in _ESCAPES.items()}
_SPECIAL = re.compile(r"[\\|, \t\n\r]")
_ESCAPED = re.compile(r"\\[\\pcstnr]")


class ConlluSentence(NamedTuple):
    """A sentence's lines. They are read on the worker that tags them."""

    start: int  # in the document
    text: str
    line: int  # of the first of `lines`
    lines: str

    def sentence(self, file: str) -> Sentence:
        return _sentence(self, file)


def lines_of(text: str) -> list[str]:
    """Lines with their endings. `str.splitlines` would also break at characters that a word may hold."""
    return io.StringIO(text, newline="").readlines()


def read(path: str, options: InputOptions) -> Iterator[Block]:
    """A document is the file, or starts at each `# newdoc`."""
    file = name_of(path)
    block, start, named = Block(file, file), 0, False
    for first, lines in _groups(path, options.encoding):
        stated, rows = "", []
        for number, line in enumerate(lines, first):
            if line[0] != "#":
                if not line.isspace():
                    rows.append(_row(line, file, number))
            elif comment := _COMMENT.match(line):
                value = comment[4].strip()
                if comment[1]:
                    if named or block.parsed:
                        yield block
                    block, start, named = Block(value or f"{file}:{number}", file), 0, True
                elif comment[2]:
                    stated = value
                elif block.first:
                    block.metadata[comment[3]] = value
        if len(rows) > limits.SENTENCE_TOKENS:
            raise _too_long(file, first)
        if rows:
            if block.size >= BLOCK_WORDS:
                yield block
                block = block.following()
            text = _text(rows, stated)
            block.parsed.append(ConlluSentence(start, text, first, "".join(lines)))
            block.size += len(rows)
            start += len(text) + 1
    yield block


def closed(parsed: ConlluSentence) -> ConlluSentence:
    """The sentence with the blank line after it, without which another file's could not follow."""
    if _CLOSED.search(parsed.lines[-20:]) and parsed.lines[-1] in "\r\n":
        return parsed
    return parsed._replace(lines=parsed.lines.rstrip("\r\n") + ("\r\n" if "\r" in parsed.lines else "\n") * 2)


def _groups(path: str, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's first line number and lines. Every line of the file is in one group."""
    lines: list[str] = []
    first, size = 1, 0
    has_words, end = False, 0  # `end` is past the blank lines that closed the words
    for number, line in read_lines(path, encoding):
        if line.isspace():
            if has_words and end in (0, len(lines)):
                end = len(lines) + 1
        elif line[0] != "#":
            if end:
                yield first, lines[:end]
                lines, first, size, end = lines[end:], first + end, 0, 0
            has_words = True
        lines.append(line)
        size += len(line)
        if size > limits.SENTENCE_CHARACTERS:
            raise _too_long(name_of(path), number)
    yield first, lines


def _too_long(file: str, line: int) -> InputError:
    return InputError(
        f"{file}, line {line}: the sentence has more than {limits.SENTENCE_TOKENS:,} tokens or "
        f"{limits.SENTENCE_CHARACTERS:,} characters. Put a blank line after each sentence."
    )


def _row(line: str, file: str, number: int) -> list[str]:
    row = line.split("\t")
    if len(row) != 10:
        raise InputError(
            f"{file}, line {number}: CoNLL-U has 10 columns with tabs between them, and this line has "
            f"{len(row)}. Write _ in a column that has no value."
        )
    if not row[1]:
        raise InputError(f"{file}, line {number}: the FORM is empty. Write the word, or _ if there is none.")
    return row


def _text(rows: list[list[str]], stated: str) -> str:
    """The `# text` comment if it holds just the sentence's tokens, else the tokens with their spacing."""
    forms, covered = [], 0
    for row in rows:
        if row[0].isdecimal():
            if covered > 0:
                covered -= 1
                continue
        elif bounds := _RANGE.fullmatch(row[0]):
            covered = int(bounds[2]) - int(bounds[1]) + 1
        else:
            continue
        forms.append(row[1] if "SpaceAfter=No" in row[9] else row[1] + " ")
    built = "".join(forms).rstrip(" ")
    if built == stated:
        return built
    at = 0
    for form in map(str.strip, forms):
        found = stated.find(form, at)
        if found < 0 or stated[at:found].strip():
            return built
        at = found + len(form)
    return stated


def _sentence(parsed: ConlluSentence, file: str) -> Sentence:
    rows: list[list[str]] = []
    numbers, marked = [], []
    ranges: dict[int, tuple[str, int]] = {}  # first word -> the token as written, and its number of words
    lines = lines_of(parsed.lines)
    for number, line in enumerate(lines, parsed.line):
        if line[0] == "#" or line.isspace():
            continue
        row, index, count = line.split("\t"), len(rows), 1
        if row[0] != str(index + 1) and _is_slip(row, index + 1, lines[number - parsed.line + 1 :][:1]):
            row[0] = str(index + 1)
            lines[number - parsed.line] = "\t".join(row)
        if row[0] == str(index + 1):
            rows.append(row)
            numbers.append(number)
        elif (bounds := _RANGE.fullmatch(row[0])) and index + 1 == int(bounds[1]) <= int(bounds[2]):
            count = int(bounds[2]) - index
            ranges[index] = row[1], count
        elif _EMPTY_NODE.fullmatch(row[0]):
            continue
        else:
            raise InputError(
                f"{file}, line {number}: expected word {index + 1}, not {row[0][:20]!r}. "
                "Number each sentence's words from 1, and put a blank line after it."
            )
        if "Sense=" in row[9]:
            marked.append((row[9], range(index, index + count), number))
    forms = [row[1] for row in rows]
    words = [form if form.isascii() else plain_word(form) for form in forms]
    lemmas = [
        (word if row[2] in ("_", "") else row[2] if row[2].isascii() else plain_word(row[2])).lower()
        for row, word in zip(rows, words, strict=True)
    ]
    upos = [row[3] or UNTAGGED for row in rows]
    relations = ["dep" if row[7] == "_" else row[7] for row in rows]
    heads = _heads([row[6] for row in rows], numbers, file)
    if not SPACY_ONLY.isdisjoint(relations):
        to_universal(lemmas, upos, heads, relations)
    marks = [mark for found in marked if (mark := _read_misc(*found, size=len(rows), file=file))]
    spans = _spans(parsed.text, forms, ranges)
    columns = spans, words, lemmas, upos, heads, relations
    return Sentence(parsed.text, parsed.start, *columns, marks, given_parse=True, conllu="".join(lines))


def _is_slip(row: list[str], due: int, below: list[str]) -> bool:
    """Whether a word with no head has a mistyped id. After a lost line or a lost blank one, the next is wrong too."""
    if row[6] != "_" or not row[0].isdecimal():
        return False
    return (
        below[0].startswith(f"{due + 1}\t") if below and not below[0].isspace() else row[0] not in ("1", f"{due + 1}")
    )


def _heads(column: list[str], numbers: list[int], file: str) -> list[int]:
    size = len(column)
    heads = [int(h) - 1 if h.isdecimal() and len(h) < 9 else -1 if h == "_" else size for h in column]
    reached_from = [-1] * size
    for word in range(size):
        at = word
        while 0 <= at < size and reached_from[at] < 0:
            reached_from[at], last, at = word, at, heads[at]
        if at >= size or (at >= 0 and reached_from[at] == word):
            cause = "is not a word of this sentence" if at >= size else "leads back to this word"
            raise InputError(f"{file}, line {numbers[last]}: the HEAD {cause}. Mend it, or write _.")
    return heads


def _spans(text: str, forms: list[str], ranges: dict[int, tuple[str, int]]) -> list[tuple[int, int]]:
    """Where each word is. The words of a contraction that is not their sum all get its whole span."""
    spans: list[tuple[int, int]] = []
    at = 0
    for index, form in enumerate(forms):
        if index < len(spans):
            continue
        count = 1
        if index in ranges and ranges[index][0] != "".join(forms[index : index + ranges[index][1]]):
            form, count = ranges[index][0], min(ranges[index][1], len(forms) - index)
        form = form.strip()
        start = text.find(form, at)
        start, at = (at, at) if start < 0 else (start, start + len(form))
        spans += [(start, at)] * count
    return spans


def render(tagged: list[TaggedSentence], first: bool) -> str:
    """Senses go in MISC. What came as CoNLL-U is otherwise left as it was."""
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
                line = f"{before}\t{_write_misc(column, ours or '')}{last[len(column) :]}"
            lines.append(line)
    return "".join(lines)


def _fields(word: Word, sentence: Sentence) -> str:
    """Our fields for a word's first token. They say only what that token's own columns don't."""
    token, fields = word.tokens[0], f"Sense={_escape(word.sense or '')}"
    if len(word.tokens) > 1:
        fields += f"|SenseWords={','.join(str(index + 1) for index in word.tokens)}"
    if word.lemma != sentence.lemmas[token]:
        fields += f"|SenseLemma={_escape(word.lemma)}"
    if word.pos != CONTENT_POS.get(sentence.upos[token]):
        fields += f"|SensePos={word.pos}"
    if word.category:
        fields += f"|SenseCategory={_escape(word.category)}"
    if word.confidence is not None:
        fields += f"|SenseConfidence={word.confidence:.3f}"
    return fields


def _lines(tagged: TaggedSentence) -> list[str]:
    sentence, text, rows = tagged.sentence, "", []
    has_tree = "root" in sentence.relations or any(head >= 0 for head in sentence.heads)
    for i, (start, end) in enumerate(sentence.spans):
        form = _one_line(sentence.text[start:end])
        clings = i + 1 < len(sentence.spans) and not _SPACE.search(sentence.text, end, sentence.spans[i + 1][0])
        text += form if clings else f"{form} "
        link = f"{sentence.heads[i] + 1}\t{sentence.relations[i]}" if has_tree else "_\t_"
        rows.append(
            f"{i + 1}\t{form}\t{_one_line(sentence.lemmas[i])}\t{sentence.upos[i] or 'X'}\t_\t_\t"
            f"{link}\t_\t{'SpaceAfter=No' if clings else '_'}\n"
        )
    name = re.sub(r"[\s/]", "_", _one_line(tagged.doc))  # a slash in a sentence id means a parallel corpus
    return [f"# sent_id = {name}-{sentence.start}\n", f"# text = {text.rstrip()}\n", *rows, "\n"]


def _one_line(text: str) -> str:
    return text if text.isalnum() else _SPACE.sub(" ", text).strip() or "_"


def _escape(value: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], value)


def _unescape(value: str) -> str:
    return _ESCAPED.sub(lambda found: _PLAIN[found[0]], value.strip()) if "\\" in value else value.strip()


def _read_misc(column: str, words: Sequence[int], line: int, *, size: int, file: str) -> Mark | None:
    """The mark that a line's MISC makes on `words`, in a sentence of `size` words."""
    fields = dict(_OURS.findall(f"|{column.strip()}"))
    senses = tuple([_unescape(s) for s in fields.get("Sense", "").split(",") if s.strip() not in ("", "_")])
    if not senses:
        return None
    if "SenseWords" in fields:
        listed = fields["SenseWords"].split(",")
        words = sorted({int(word) - 1 if word.isdecimal() and len(word) < 9 else -1 for word in listed})
    if words[0] < 0 or words[-1] >= size:
        raise InputError(f"{file}, line {line}: the sense is on words that the sentence lacks. Mend the IDs.")
    pos = fields.get("SensePos", "")
    if pos not in ("", "n", "v", "a", "r", "x"):
        raise InputError(f"{file}, line {line}: SensePos must be n, v, a, r or x.")
    return Mark(tuple(words), _unescape(fields.get("SenseLemma", "")).lower(), pos, senses, "", line)


def _write_misc(column: str, ours: str) -> str:
    """A MISC column with our fields, which may be none, in place of any of ours that it had."""
    if column == "_":
        return ours or "_"
    kept = _OURS.sub("", f"|{column}") + (ours and f"|{ours}")
    return kept[1:] if kept else "_"
