"""Plain text, cut into blocks without a parser."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from graphwsd.analysis.block import BLOCK_WORDS, Block
from graphwsd.analysis.typography import BLANK_LINE, WRAPPED
from graphwsd.errors import InputError
from graphwsd.files import encodable, name_of, read_chunks
from graphwsd.formats.not_prose import OPENING, refuse_unless_prose
from graphwsd.options import InputOptions

# A long run of letters, marks or spaces counts as several words, which bounds a block's characters and
# tokens whatever the text. Nothing here depends on where lines are wrapped.
_WORD = rf"(?>\s{{0,255}}+(?:[0-9A-Za-zÀ-ÖØ-öø-ӿ]{{1,16}}|\S(?:{WRAPPED})?){{1,3}}|\s{{256}})"
_ENOUGH = re.compile(rf"{_WORD}{{{BLOCK_WORDS}}}")
_SLACK = re.compile(rf"{_WORD}{{{BLOCK_WORDS // 2}}}(?={_WORD})")
_TITLES = "Mr|Mrs|Ms|Messrs|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Rev|Lt|Col|Capt|Sgt|Jr|Sr|Inc|Corp|Co|No|Fig|vs"
_SENTENCE_END = re.compile(
    rf"(?:(?<![\w.])(?!(?i:{_TITLES})\.)\w{{2,40}}[\"'”’)\]]?\.|[!?])[\"'”’»)\]]{{0,3}}"
    rf"(?=\s++[\"'“‘«(\[]?[^\W\da-z])|[。！？।؟۔]|(?={BLANK_LINE})"
)
_SPACE = re.compile(r"(?<=[^\s\xad-])(?=\s)")


def read(path: str, options: InputOptions) -> Iterator[Block]:
    """A file is one document. Unless the options say that it is text, it must look like prose."""
    chunks, file = read_chunks(path, options.encoding), name_of(path)
    opening = opening_of(chunks)
    if not options.input_format:
        refuse_unless_prose(opening[:OPENING], file)
    return cut(chain([opening], chunks), Block(file, file))


def opening_of(chunks: Iterator[str]) -> str:
    """The first chunks: enough of them to tell what a file is."""
    opening = ""
    while len(opening) < OPENING and (chunk := next(chunks, "")):
        opening += chunk
    return opening


def text_blocks(text: str, doc: str) -> Iterator[Block]:
    """The blocks of one text: the same as a file with that text gives."""
    if not isinstance(text, str):
        raise InputError(f"Pass the text as one string, not as {type(text).__name__}.")
    return cut([encodable(text)], Block(encodable(doc), encodable(doc)))


def cut(chunks: Iterable[str], block: Block) -> Iterator[Block]:
    """Fill `block` and its followers with a document's text, however that is divided into chunks."""
    text, start = "", 0
    for more in _gathered(chunks):
        text, at = text + more, 0
        while end := _block_end(text, at):
            yield _filled(block, start + at, text[at:end])
            block, at = block.following(), end
        text, start = text[at:], start + at
    yield _filled(block, start, text)


def _gathered(chunks: Iterable[str]) -> Iterator[str]:
    """Short lines joined, so that a block's end is not looked for after each."""
    text = ""
    for chunk in chain(chunks, [None]):
        text += chunk or ""
        if chunk is None or len(text) > 2 * BLOCK_WORDS:
            yield text
            text = ""


def _block_end(text: str, at: int) -> int:
    """Where the block that starts at `at` ends, or 0 if the text is too short to tell."""
    enough = len(text) - at > BLOCK_WORDS and _ENOUGH.match(text, at)
    slack = enough and _SLACK.match(text, enough.end())
    if not slack:
        return 0
    return (_SENTENCE_END.search(text, *slack.span()) or _SPACE.search(text, *slack.span()) or slack).end()


def _filled(block: Block, start: int, text: str) -> Block:
    block.start, block.text, block.size = start, text, len(text) // 6
    return block
