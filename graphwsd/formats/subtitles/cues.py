"""The cues of an SRT or WebVTT file: when each is shown, and its lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphwsd import limits
from graphwsd.errors import InputError

_LINE = re.compile(r"([^\r\n]*+)(?:\r{0,2}\n|\r|\Z)")  # CR CR LF is what a second conversion to CRLF leaves
_TIME = r"[0-9]{1,4}(?:[:,.][ ]?[0-9]{1,6}){1,3}"
_TIMING = re.compile(rf"[\s\ufeff]*+(?:[0-9]++[ \t]++)?-?({_TIME})\s*+(?:[-–—]++ ?>|→)\s*+-?({_TIME})?")
_DAMAGED_TIMING = re.compile(r"[0-9]:[0-9].{0,20}-->|-->.{0,20}[0-9]:[0-9]")
_NUMBER = re.compile(r"[\s\ufeff]*+([0-9]{1,9})\s*+")
_HEADER = re.compile(r"\ufeff?(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")
_OPENING = re.compile(r"\s*+WEBVTT", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    start: int


class Cue(NamedTuple):
    start: float  # in seconds
    end: float
    lines: list[Line]


def cues(source: str, file: str, is_vtt: bool) -> Iterator[Cue]:
    """Only the lines with times are relied on, since real files lack numbers and blank lines, or have too many."""
    if len(source) > limits.SUBTITLE_CHARACTERS:
        raise InputError(f"{file} has more than {limits.SUBTITLE_CHARACTERS:,} characters of subtitles. Split it.")
    if max(source.count("\n"), source.count("\r")) > limits.SUBTITLE_LINES:
        raise InputError(f"{file} has more than {limits.SUBTITLE_LINES:,} lines of subtitles. Split it.")
    has_header = bool(_OPENING.match(source))
    is_vtt |= has_header
    times: tuple[float, float] | None = None
    lines: list[Line] = []
    number = 0
    for found in _LINE.finditer(source):
        if not (timing := _TIMING.match(found[1])) and not _DAMAGED_TIMING.search(found[1]):
            lines.append(Line(found[1], found.start()))
            continue
        number = _drop_name(lines, number + 1, is_vtt)
        start, end = times or (0, 0)
        if times or not has_header:
            yield Cue(start, end, _speech(lines, is_vtt))
        times, lines = (_seconds(timing[1]), _seconds(timing[2] or timing[1])) if timing else (end, end), []
    if times:
        yield Cue(*times, _speech(lines, is_vtt))
    elif _speech([Line("", 0), *lines], is_vtt):
        raise InputError(
            f"{file} has no subtitles: no line gives times, as in 00:00:01,000 --> 00:00:03,000. "
            "If it is plain text, give --input-format text."
        )


def _seconds(time: str) -> float:
    fields = re.findall("[0-9]+", time)
    has_fraction = len(fields) == 4 or (len(fields) == 3 and time.count(":") < 2) or ":" not in time
    fraction = float(f"0.{fields.pop()}") if has_fraction else 0
    return fraction + sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))


def _drop_name(lines: list[Line], expected: int, is_vtt: bool) -> int:
    """Take the next cue's number or id off the lines before its times. Returns that cue's number."""
    last = next((at for at in reversed(range(len(lines))) if lines[at].text.strip()), None)
    if last is None:
        return expected
    number = _NUMBER.fullmatch(lines[last].text)
    is_next_to_times, follows_blank = last == len(lines) - 1, last > 0 and not lines[last - 1].text.strip()
    if number and (is_next_to_times or follows_blank or int(number[1]) == expected):
        del lines[last:]
        return int(number[1])
    if is_vtt and is_next_to_times and last > 0 and not lines[last - 1].text:
        del lines[last:]
    return expected


def _speech(lines: list[Line], is_vtt: bool) -> list[Line]:
    """Without blank lines, and without WebVTT's notes, styles and regions, each of which runs to a blank line."""
    kept, follows_blank, in_note = [], False, False
    for line in lines:
        is_blank = not line.text.strip()
        in_note = not is_blank and (in_note or bool(is_vtt and follows_blank and _HEADER.match(line.text)))
        if not is_blank and not in_note:
            kept.append(line)
        follows_blank = is_blank
    return kept
