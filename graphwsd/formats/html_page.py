"""One HTML file of highlighted text, which needs no script and no network."""

import html

from graphwsd.formats.terminal import printable
from graphwsd.records import TaggedSentence, Word

HEAD = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Word senses</title>
<style>
:root { color-scheme: light dark; --paper: #fdfcf9; --card: #fff; --ink: #1f2328; --soft: #59636e;
  --rule: #d9d7d0; --tint: 92%; --line: 42%; }
@media (prefers-color-scheme: dark) { :root { --paper: #16181c; --card: #22262c; --ink: #e8e6e1;
  --soft: #a3abb5; --rule: #3b4049; --tint: 20%; --line: 62%; } }
body { max-width: 46rem; margin: 0 auto; padding: 2rem 1.2rem 16rem; background: var(--paper);
  color: var(--ink); font: 1.15rem/1.9 Georgia, serif; overflow-wrap: anywhere; }
header, h2, .tip { font-family: system-ui, sans-serif; }
header { color: var(--soft); font-size: .85rem; }
h1 { margin: 0; color: var(--ink); font-size: 1.5rem; }
h2 { margin: 2rem 0 .8rem; border-bottom: 1px solid var(--rule); color: var(--soft); font-size: .9rem; }
p { position: relative; margin: .45rem 0; }
.n { --hue: 212; } .v { --hue: 20; } .a { --hue: 145; } .r { --hue: 285; }
.n, .v, .a, .r { padding: .05em .12em; border-radius: .2em .2em 0 0;
  border-bottom: 2px solid hsl(var(--hue) 60% var(--line)); background: hsl(var(--hue) 70% var(--tint)); }
.unsure { border-bottom-style: dashed; }
.none { border-bottom: 2px dotted var(--soft); }
[tabindex] { cursor: help; }
[tabindex]:focus { outline: 2px solid var(--ink); outline-offset: 1px; }
.tip { display: none; position: absolute; z-index: 1; left: 0; right: 0; margin-top: .3rem;
  padding: .7rem .9rem; border: 1px solid var(--rule); border-radius: .5rem; background: var(--card);
  box-shadow: 0 6px 24px #0003; font-size: .9rem; line-height: 1.45; cursor: auto; }
:hover > .tip, :focus > .tip { display: block; }
:hover > .tip { z-index: 2; }
:not(:focus) > .tip { pointer-events: none; }
.tip > span, .tip > small { display: block; }
.tip small { margin-top: .25rem; color: var(--soft); font-size: .8rem; }
</style>
</head>
<body>
<header><h1>Word senses</h1>
<span class="n">noun</span> <span class="v">verb</span> <span class="a">adjective</span>
<span class="r">adverb</span> <span class="n unsure">confidence under 50%</span>
<span class="none">no sense</span><br>Point at a word, tap it or tab to it for its definition.</header>
<main>
"""
TAIL = "</main>\n</body>\n</html>\n"


def render(tagged: list[TaggedSentence], first: bool) -> str:
    heading = f"<h2>{_safe(tagged[0].doc)}</h2>\n" if first and tagged else ""
    return heading + "".join(map(_sentence, tagged))


def _safe(text: str) -> str:
    return html.escape(printable(text))


def _sentence(tagged: TaggedSentence) -> str:
    text, places = tagged.text, [(start, end, word) for word in tagged.words for start, end in tagged.place(word)]
    parts, at = [], 0
    for start, end, word in sorted(places, key=lambda place: place[:2]):
        if start >= at:  # the words of a contraction share a span
            style = "none" if word.sense is None else _safe(word.pos)
            if word.sense is not None and word.confidence is not None and word.confidence < 0.5:
                style += " unsure"
            parts.append(
                f'{_safe(text[at:start])}<span class="{style}" tabindex="0">{_safe(text[start:end])}'
                f'<span class="tip" role="tooltip">{_tip(word)}</span></span>'
            )
            at = end
    return f'<p dir="auto">{"".join(parts)}{_safe(text[at:])}</p>\n'


def _tip(word: Word) -> str:
    meaning = word.reason if word.sense is None else word.definition
    confidence = None if word.confidence is None else f"{word.confidence:.0%}"
    notes = [" · ".join(filter(None, (word.sense, word.category, confidence)))]
    notes += [
        f"or {other.sense} ({other.confidence:.0%}): {other.definition}"
        for other in word.alternatives or ()
        if other.sense != word.sense
    ]
    notes += word.reasons()
    title = f"<span><b>{_safe(word.lemma.replace('_', ' '))}</b> {_safe(meaning or '')}</span>"
    return title + "".join(f"<small>{_safe(note)}</small>" for note in notes if note)
