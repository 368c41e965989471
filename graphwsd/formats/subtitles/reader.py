"""SRT and WebVTT. A file is one document: its speech, with sentences joined across cues."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from graphwsd.analysis.block import Block
from graphwsd.files import name_of, read_whole
from graphwsd.formats.pieces import Piece, add_pieces, divided, joined, unescaped, with_addresses
from graphwsd.formats.prose import Prose
from graphwsd.formats.subtitles.cues import Cue, Line, cues
from graphwsd.options import InputOptions

_PAUSE = 3.0  # seconds of silence, after which a capital starts a sentence
_FLASH = 0.05  # seconds. YouTube shows each finished line again for so short a time
_ROLLING_LINES = 4  # the most that stay on the screen from one cue to the next

_TAG = re.compile(
    r"""<rt>[^<]*+ | <v(?:\.[^\s<>]*+)?\s(?P<voice>[^<>]*+)> | </?[A-Za-z][^<>]*+> | <[0-9:.]++>
      | \{(?:\\|[A-Za-z]:)[^{}]*+\} | \{/?[biu]\} | (?P<space>\\[Nh]) | [\u200e\u200f\u202a-\u202e\ufeff]""",
    re.VERBOSE,
)
# Round brackets hold a sound if they open a line or hold only capitals. Otherwise they hold an aside.
_SOUND = re.compile(
    r"""\[[^\[\]]*+\]:? | \([^()a-z]*+(?<=[A-Z])\):? | (?:^|(?<=^-)|(?<=^-[ ]))\([^()]*+\):? | ^\*[^*\n]++\*[ ]*+$""",
    re.VERBOSE | re.MULTILINE,
)
# A dialogue dash, the mark of a new speaker in broadcast captions, or a sign of singing.
_TURN = re.compile(r"""(?:^|(?<=[.!?"”][ ]))[ ]*+[-‐–—](?![-0-9]) | >>++ | [♪♫♬]++ | ^\#[ ] | [ ]\#$""", re.X | re.M)
_LABEL = re.compile(r"\s*+(?P<name>[^\W\d_a-z][\w.'’-]*+(?: [^\sa-z:][\w.'’-]*+){0,3})(?: ?\([^()]*+\)| )?:(?!\S)\s*+")
_DOTS_BEFORE = re.compile(r"\s*+(?:\.{2,}+|…)")
_DOTS_AFTER = re.compile(r"(?<!\.)(?:\.{2,}+|…)\s*+$")


@dataclass(slots=True)
class _Speech:
    """A line, or one speaker's share of it."""

    pieces: list[Piece]
    voice: str | None = None
    is_turn: bool = False  # it cannot go on with the sentence before it
    after_pause: bool = False

    def drop(self, spans: Iterable[tuple[int, int]]) -> None:
        self.pieces = [piece for piece, inside in divided(self.pieces, spans) if not inside]


def read(path: str, options: InputOptions) -> Iterator[Block]:
    source = read_whole(path, options.encoding)
    speeches = list(_speeches(list(cues(source, name_of(path), options.input_format == "vtt"))))
    _take_labels(speeches)
    voice = None
    for speech in speeches:
        speech.is_turn |= speech.voice not in (None, voice)
        voice = speech.voice or voice
    for before, speech in pairwise(speeches):
        _join(before, speech)
    prose = Prose(source)
    for speech in speeches:
        if speech.is_turn:
            prose.end_paragraph()
        prose.space()
        add_pieces(prose, with_addresses(speech.pieces))
    return prose.blocks(path)


def _speeches(shown: list[Cue]) -> Iterator[_Speech]:
    lines = [[_untagged(line) for line in cue.lines] for cue in shown]
    texts = [[joined(piece for part in line for piece in part.pieces).strip() for line in cue] for cue in lines]
    repeats = [_repeated(before, now) for before, now in pairwise([[], *texts])]
    # In other files a repeated line is spoken twice.
    is_rolling = sum(map(bool, repeats)) > max(2, len(shown) / 3)
    end, is_turn, after_pause, voice = 0.0, False, False, None
    for cue, cue_lines, repeated in zip(shown, lines, repeats, strict=True):
        is_rolling |= bool(repeated) and 0 < cue.end - cue.start < _FLASH
        after_pause |= cue.start - end > _PAUSE
        end = cue.end
        for speech in _without_sounds([part for line in cue_lines[repeated * is_rolling :] for part in line]):
            voice = speech.voice or voice
            for at, pieces in enumerate(_split(speech.pieces, _TURN)):
                is_turn |= at > 0
                if joined(pieces).strip():
                    yield _Speech(pieces, voice, is_turn, after_pause)
                    is_turn, after_pause, voice = False, False, None


def _untagged(line: Line) -> list[_Speech]:
    """A new part starts at each voice tag."""
    parts, at = [_Speech([])], 0
    for tag in _TAG.finditer(line.text):
        parts[-1].pieces += unescaped(line.text[at : tag.start()], line.start + at)
        at = tag.end()
        if tag["voice"]:
            parts.append(_Speech([], tag["voice"].strip()))
        elif tag["space"]:
            parts[-1].pieces.append(Piece(" ", line.start + at))
    parts[-1].pieces += unescaped(line.text[at:], line.start + at)
    return parts


def _repeated(before: list[str], now: list[str]) -> int:
    """How many of a cue's first lines are the last lines of the cue before it."""
    return next((size for size in range(_ROLLING_LINES, 0, -1) if len(now) >= size and before[-size:] == now[:size]), 0)


def _without_sounds(parts: list[_Speech]) -> Iterator[_Speech]:
    """A sound's description may run over the lines of its cue."""
    texts = [joined(part.pieces) for part in parts]
    marked = _SOUND.sub(lambda sound: "\0" * len(sound[0]), "\n".join(text.replace("\0", " ") for text in texts))
    at = 0
    for part, text in zip(parts, texts, strict=True):
        part.drop(sound.span() for sound in re.finditer("\0+", marked[at : at + len(text)]))
        at += len(text) + 1
        yield part


def _split(pieces: list[Piece], marks: re.Pattern[str]) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece, is_mark in divided(pieces, (mark.span() for mark in marks.finditer(joined(pieces)))):
        if is_mark:
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


def _take_labels(speeches: list[_Speech]) -> None:
    """A speaker's name is in capitals, or comes more than once, or stands among such names. "Remember:" is speech."""
    labels = [(speech, label) for speech in speeches if (label := _LABEL.match(joined(speech.pieces)))]
    counts = Counter(label["name"] for _, label in labels)
    is_labelled = sum(count for count in counts.values() if count > 1) * 4 > len(speeches)
    for speech, label in labels:
        name, rest = label["name"], label.string[label.end() :]
        stands_out = name.isupper() and not (rest.isupper() and " " in name)
        if stands_out or is_labelled or (counts[name] > 1 and not rest[:1].islower()):
            speech.voice = name
            speech.drop([label.span()])


def _join(before: _Speech, speech: _Speech) -> None:
    """Dots at the edge of a line only say that its sentence goes on, unless a capital follows them."""
    text = joined(speech.pieces)
    if dots := _DOTS_BEFORE.match(text):
        speech.drop([dots.span()])
    first = text.lstrip()[:1]
    if not dots and not first.islower():
        speech.is_turn |= speech.after_pause and first.isupper()
    elif not speech.is_turn and (dots := _DOTS_AFTER.search(joined(before.pieces))):
        before.drop([dots.span()])
