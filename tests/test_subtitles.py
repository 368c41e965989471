import pytest
from marked_up import blocks_of, check_damage, check_spans, shown

from graphwsd.errors import InputError
from graphwsd.limits import SUBTITLE_CHARACTERS, SUBTITLE_LINES

VTT = """WEBVTT - Herons
Kind: captions

STYLE
::cue { color: red }

REGION
id:left

first cue
00:01.000 --> 00:02.000 align:start position:10%
<v.loud Ann Dee>The <c.red>heron</c> &amp; I

NOTE this is
no speech

00:02.000 --> 00:03.000
<v Ann Dee>stood here</v> <v Bo>by the <ruby>weir<rt>no</rt></ruby>

third
00:03.000 --> 00:04.000
NOTE the reeds
"""
ROLLING = """WEBVTT

00:00:00.000 --> 00:00:02.000
\x20
the<00:00:00.500><c> heron</c>

00:00:02.000 --> 00:00:02.010
the heron
\x20

00:00:02.010 --> 00:00:04.000
the heron
stood<00:00:03.000><c> still</c>

00:00:04.000 --> 00:00:04.010
stood still
\x20

00:00:04.010 --> 00:00:06.000
stood still
stood<00:00:05.000><c> still</c>
"""
SPEECH = {
    ("The heron\nstood", "by the weir."): "The heron stood by the weir.",
    ("{\\an8}<i>re</i>open<font color='red'>\\Nit</font>",): "reopen it",
    ("We went to...", "...Leeds and…", "came back...", "Why?"): "We went to Leeds and came back... Why?",
    ("- Oak\n-Ash or", "elm. - Yew", "-5 degrees"): "Oak | Ash or elm. | Yew -5 degrees",
    ("[door\nslams] Oak (SIGHS) and", "(softly) ash (or elm)", "*sighs*"): "Oak and ash (or elm)",
    ("ANN: Oak", "and ash\nMAN 2 (on radio): Elm", "&gt;&gt; Yew"): "Oak and ash | Elm | Yew",
    ("Ann Dee: Oak", "Ann Dee: and ash", "Bo: Elm"): "Oak and ash | Elm",
    ("Remember: oak", "at 5:30"): "Remember: oak at 5:30",
    ("♪ Oak and ash ♪", "Elm"): "Oak and ash | Elm",
    ("No!", "No!"): "No! No!",
    ("a\nb", "b\nc", "c\nd", "d\ne"): "a b c d e",
    ("It was\n1984", "7", "at www.a.example"): "It was 1984 7 at ⟦www.a.example⟧",
    ("1 < 2 and 3 > 2",): "1 < 2 and 3 > 2",
}
SLOPPY = [
    "1\n0:01,5 --> 0:02,0\nOak 12\n\n2\n00:00:02.000-->00:00:03.000 X1:5 Y1:6\nash",
    "00:00:01 --> 00:00:02\nOak\n12\n\n00:00:02,000 -> 00:00:03,000\nash\n\n\n",
    "\n\n7 \n00:00:01,000 --> 00:00:02,000\nOak\n\n12\n8\n00:00:02,000 --> 00:00:03,000\nash",
    "1\r\r\n00:00:01,000 --> 00:00:02,000\r\r\nOak 12\r\r\n\r\r\n2\r\r\n00:00:02,000 --> 00:00:03,000\r\r\nash",
    "1\n\n00:00:01,000 --> 00:00:02,000\n\nOak 12\n\n\n\n2\n\n00:00:02,000 --> 00:00:03,000\n\nash",
    "1 00:00:01,000 --> 00:00:02,000\nOak 12\n\n\ufeff1\n0O:00:02,000 --> 00:00:03,000\nash",
]


def srt(*cues):
    return "".join(f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(cues, 1))


@pytest.fixture
def film(tmp_path):
    return tmp_path / "film.srt"


@pytest.mark.parametrize("cues", SPEECH)
def test_what_is_read(film, cues):
    assert shown(film, srt(*cues)) == SPEECH[cues]


@pytest.mark.parametrize("source", SLOPPY)
def test_sloppy_files(film, source):
    assert shown(film, source) == "Oak 12 ash"


@pytest.mark.parametrize("name", ["film.vtt", "film.srt"])
def test_webvtt(tmp_path, name):
    assert shown(tmp_path / name, VTT) == "The heron & I stood here | by the weir NOTE the reeds"


def test_rolling_captions_give_each_spoken_line_once(film):
    assert shown(film, ROLLING) == "the heron stood still stood still"


def test_a_capital_after_a_pause_starts_a_sentence(film):
    source = "0:01,0 --> 0:02,0\nOak\n\n0:09,0 --> 0:10,0\nAsh\n\n0:19,0 --> 0:20,0\nand\n\n0:20,0 --> 0:21,0\nElm"
    assert shown(film, source) == "Oak | Ash and Elm"


def test_a_file_without_cues(film):
    assert shown(film, "") == shown(film, "WEBVTT\n\nNOTE none yet\n") == ""
    with pytest.raises(InputError, match="film.srt has no subtitles.*--input-format text"):
        blocks_of(film, "The heron stood by the weir.")


@pytest.mark.parametrize("seed", range(12))
def test_spans_index_the_file(film, seed):
    cues = ["@ @\n@", "<i>@</i> &amp; @...", "- @\n- [né] @", "{\\an8}ANN: @", "<v Zoé>...@ <00:01.000>@"]
    forms = [f"3\n00:01,000 --> 00:02,000\n{cue} {number}\n\n" for number, cue in enumerate(cues)]
    check_spans(film, seed, "", forms)


@pytest.mark.parametrize("sample", [VTT, ROLLING, srt(*(cue for cues in SPEECH for cue in cues))], ids=range(3))
def test_damage(film, sample):
    check_damage(film, sample, ["-->", "\n\n", "[", "]", "(", "...", "<v ", "&#10;", "9" * 5000, ":", "\n- "], 150)


def test_limits(film):
    with pytest.raises(InputError, match="film.srt has more than .* characters"):
        blocks_of(film, "a" * (SUBTITLE_CHARACTERS + 1))
    with pytest.raises(InputError, match="film.srt has more than .* lines"):
        blocks_of(film, "\n" * (SUBTITLE_LINES + 1))
