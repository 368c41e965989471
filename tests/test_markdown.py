import pytest
from marked_up import blocks_of, check_damage, check_spans, shown, words_in_source

from graphwsd.errors import InputError
from graphwsd.limits import FRONT_MATTER_CHARACTERS, MARKDOWN_CHARACTERS

SAMPLE = """---
title: Herons
tags: [a, b]
---
# The weir {#top}

A *heron* stood[^1] by `ls` and [the mill](mill.md), {{ name }}.

> - [x] Reeds <b>grow</b>
>   <div>here</div>

| Oak | Ash |
|---|---|
| $x$ | ![no](a.png) |

Term
: meaning

[^1]: A note.
"""
READINGS = {
    "Weirs\n=====\nre**open** the\ngate  \nnow ~~or~~ \\*never\\*": "Weirs | reopen the gate\nnow or *never*",
    "- [ ] Oak\n- [x] Ash\n  1. Elm\n\n> Yew": "Oak | Ash | Elm | Yew",
    "| Oak | Ash |\n|--|:-:|\n| Elm | `a` |": "Oak | Ash | Elm",
    "Run `` a`b `` now.\n```sh\nno\n```\nOak and ash.\n\n    no()\n": "Run ⟦a`b⟧ now. | Oak and ash.",
    "[Oak](a 'no'), [ash][b], [elm][c] and [[d|yew]]\n\n[b]: http://b 'no'": "Oak, ash, elm and yew",
    "[![no](a.svg)](b) ![no ![no](c) no](d) Oak": "Oak",
    "At <http://a.example>, www.b.example/c_d_e.": "At ⟦http://a.example⟧, ⟦www.b.example/c_d_e⟧.",
    "See [oak.md](docs/oak.md)": "See ⟦oak.md⟧",
    "Oak[^a]and ash\n\n[^a]: Elm": "Oak and ash | Elm",
    "If $a+b$ is\n$$\nno\n$$\nthen": "If ⟦$a+b$⟧ is then",
    "US$5 for oak or US$6": "US$5 for oak or US$6",
    "# Oak {#a .b}\nAsh{: .c} [elm](f){.d} ![](e){width=5%}": "Oak | Ash elm",
    "Hit <kbd>Tab</kbd><!-- no --> re<b>open</b><br>it<sup>1</sup>": "Hit ⟦Tab⟧ reopen\nit",
    "A <script> or <file> tag\n\nOak `</script>`": "A ⟦<script>⟧ or ⟦<file>⟧ tag | Oak ⟦</script>⟧",
    "A <script>no</script> tag": "A tag",
    "<details><summary>Oak &amp; ash</summary>\n\n*Elm*\n\n</details>": "Oak & ash | Elm",
    "<div hidden>\n\nNo\n\n</div>\n\n<script>\n\nno\n</script>\n\nOak": "Oak",
    "> <p\n> title='no'>Oak\n> ash</p>": "Oak ash",
    '!!! note "Mind the gap"\n    Oak\n\n    Ash\n\n        no()\n\nElm': "Mind the gap | Oak | Ash | Elm",
    '??? tip\n\n    Oak\n\n=== "Tab"\n\n    Ash': "Oak | Ash",
    ":::tip Oak\nAsh\n:::\n\n::: {.a}\nElm\n:::": "Oak | Ash | Elm",
    "> [!NOTE]\n> Oak :tada:\n\n[TOC]": "Oak",
    "{% if a %}Ask {{ b.c }} for [oak]({{ d }}/e).{% endif %}": "Ask ⟦{{ b.c }}⟧ for oak.",
    "{{< note >}}\nOak\n{{< /note >}}\n{% highlight c %}\nno {\n\nno }\n{% endhighlight %}\nAsh": "Oak | Ash",
    "{{< highlight go >}}\nno\n{{< /highlight >}}\nOak": "Oak",
    "Both `{{` and `}}` and `{{a}}`": "Both ⟦{{⟧ and ⟦}}⟧ and ⟦{{a}}⟧",
    "\tThe heron stood by the weir.\n\n\tIt flew off.": "The heron stood by the weir. | It flew off.",
    "# Oak\r```\rno\r```\rAsh": "Oak | Ash",
    "---\n\nOak and ash.\n\n---\nElm": "Oak and ash. | Elm",
    "---\n# Oak\n---\nElm": "Oak | Elm",
    "---\nNote: oak\nand ash.\n\nYew: elm\n\n---": "Note: oak and ash. | Yew: elm",
    "---\ntitle: Oak": "title: Oak",
    "": "",
}
METADATA = {
    "---\ntitle: Oak\nyear: 1931\ndate: 2001-02-03\nlang: no\nv: 1.10\nb: &x [true, '1']\n3: *x\n...\n# Ash": {
        "title": "Oak",
        "year": 1931,
        "date": "2001-02-03",
        "lang": "no",
        "v": "1.10",
        "b": [True, "1"],
        "3": [True, "1"],
    },
    '+++\r\ndate = 2001-02-03\r\nn = nan\r\n[a]\r\nb = [1.5, "c"]\r\n+++\r\n# Ash': {
        "date": "2001-02-03",
        "n": "nan",
        "a": {"b": [1.5, "c"]},
        "title": "Ash",
    },
    "---\r\n# a remark\r\ntitle: Oak: a guide\r\nby: @ann\r\n---\r\nAsh": {"title": "Oak: a guide", "by": "@ann"},
    '---\na: !!python/name:os.system "\\ud800"\n---\nAsh': {"a": "\ufffd"},
    "<h1 align=center><b>Ash</b></h1>": {"title": "Ash"},
    "## Ash": {},
}


@pytest.fixture
def page(tmp_path):
    return tmp_path / "page.md"


@pytest.mark.parametrize("source", READINGS)
def test_what_is_read(page, source):
    assert shown(page, source) == READINGS[source]


@pytest.mark.parametrize("source", METADATA)
def test_metadata(page, source):
    [block] = blocks_of(page, source)
    assert (block.metadata, block.text) == (METADATA[source], "Ash")


def test_a_span_takes_in_the_entities_and_marks_inside_its_word(page):
    source = "é caf&eacute;\r\n**re**open"
    assert [found for _, found in words_in_source(blocks_of(page, source), source)] == ["é", "caf&eacute;", "re**open"]


@pytest.mark.parametrize("seed", range(12))
def test_spans_index_the_file(page, seed):
    blocks = ["# @", "@ *@*\n@[^1]", "> - @\n>   @ `né`", "| @ |\n|---|\n| \\| @ |", "```\nné\n```", "<p>@\n@</p>"]
    blocks += ["> <div>@\n> @</div>", "[@](é) ![né](a) {{ é }} <i>@</i> &amp; @", '!!! note "@"\n\n    @']
    check_spans(page, seed, "---\ntitle: né\n---\n[^1]: @\n\n", [f"{block}\n\n" for block in blocks])


def test_damage(page):
    splinters = [
        "[[",
        "]]",
        "![",
        "](",
        "\n: ",
        "\n> ",
        "\n- ",
        "\t",
        "`",
        "$",
        "<",
        "{{",
        "}}",
        "|",
        "\n\n",
        "*a",
        "&x",
    ]
    check_damage(page, SAMPLE, splinters)


@pytest.mark.parametrize("mark", [">", "- ", "**"])
def test_deep_nesting(page, mark):
    assert "Oak" in shown(page, mark * 400 + "Oak" + mark[::-1] * 400)
    with pytest.raises(InputError, match="page.md: Markdown is nested more than"):
        blocks_of(page, mark * 20_000 + "Oak" + mark[::-1] * 20_000)


ALIASES = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
PAST = {
    "characters of Markdown": lambda: "a" * (MARKDOWN_CHARACTERS + 1),
    "cells": lambda: ("|a" * 500 + "\n" + "|-" * 500 + "\n" + "a\n" * 500 + "\n") * 9,
    "front matter has more than": lambda: f"---\na: {'b' * FRONT_MATTER_CHARACTERS}\n---\n",
    "aliases": lambda: f"---\na0: &a0 b\n{ALIASES}---\n",
    "nested": lambda: f"---\na: {'[' * 5000}\n---\n",
    "nested more": lambda: f"+++\na = {'[' * 5000}\n+++\n",
    "nested more than": lambda: "---\na: &a [*a]\n---\n",
}


@pytest.mark.parametrize("cause", PAST)
def test_limits(page, cause):
    with pytest.raises(InputError, match=f"page.md.*{cause}"):
        blocks_of(page, PAST[cause]())
