import pytest
from marked_up import blocks_of, check_damage, check_spans, shown, words_in_source

from graphwsd.errors import InputError
from graphwsd.limits import HTML_DEPTH, HTML_MARKS, PARAGRAPH_PIECES

PAGE = """<!DOCTYPE html><HTML LANG=en-GB><head><title>Herons &amp;
 weirs</title><meta name=created content=00:00:00>
<meta name="Author" content="Ann O&#39;Dee"><meta property=article:published_time content=2001-02-03>
<meta name=description content='On a > b'><style>p { color: red }</style></head>
<body><svg><title>Logo</title></svg><nav><a href="/">Home</a></nav><h1>The weir</h1>
<p>A <b>heron</b> stood<sup>1</sup> by <code>ls</code>.<script>var a = "<p>";</script><table><tr><td>Reeds</table>"""
READINGS = {
    "<b>re</b>open the<i> </i>ga<wbr>te": "reopen the gate",
    "<H2>Weirs</h3>Mills<P>One<p>Two<ul><li>Three<li>Four</ul>": "Weirs | Mills | One | Two | Three | Four",
    "<table><tr><th>Oak<td>Ash<tr><td>Elm</table>": "Oak | Ash | Elm",
    "Oak<br>Ash<br/>\n<BR>Elm<hr>Yew": "Oak\nAsh | Elm | Yew",
    "fish &amp; caf&eacute; &#8212; AT&T &copy 1 < 2": "fish & café — AT&T © 1 < 2",
    "a<!-- <p>b -->c<?php d ?><![endif]><![e]><!-->f": "acf",
    '<img alt="a > b" src=x.png>Oak<img src=y>ash': "Oak ash",
    "<script>if (a<b) x = '</p>'</SCRIPT ><script src='a'/>Oak": "Oak",
    "<template><p>No</template><noscript>No</noscript><math><mi>x</mi></math>Oak": "Oak",
    "<p>Oak <svg><foreignObject><p>No</p></foreignObject><text>No</text></svg> ash": "Oak ash",
    "<form>Oak<label>No</label><select><option>No</select><textarea>No</textarea><button>No</button></form>": "Oak",
    "<p hidden>No<p style='DISPLAY: none'>No<p hidden=until-found>Oak": "Oak",
    "<ul><li hidden>No<ul><li>No</ul><li>Oak</ul>": "Oak",
    "<span hidden><span>No</span>No</span>Oak": "Oak",
    "<body style='display:none'><div aria-hidden=true>Oak<i aria-hidden=true>menu</i></div>": "Oak",
    "<div role=navigation>No</div><div class='a navheader'>No</div><div id=toc>No</div>Oak": "Oak",
    "<div class=section id=navigation>Oak</div>": "Oak",
    "<article><footer>Oak</footer></article><footer>No</footer>": "Oak",
    "<h2>Oak<a class=headerlink href=#a>link</a><a href=#a>¶</a></h2>": "Oak",
    "<p>Next: <a rel=next href=b>Ash</a>, Up: <a rel=up href=c>Trees</a><p>Oak": "Oak",
    "<nav>Oak<p>Ash": "Oak | Ash",
    "<div><nav>No</div>Oak</nav>": "Oak",
    "<p>Use <code>ls<p>Oak</code> <b><i>and</b> ash</i>": "Use ⟦ls⟧ | Oak and ash",
    "oak<sup>12</sup>and ash<sup><a href=#n>[a]</a></sup>, elm<a href=#n>[3]</a>.": "oak and ash, elm.",
    "the 4<sup>th</sup> km<sup>2</sup> of H<sub>2</sub>O<sup>so it says</sup>": "the 4th km² of H2O so it says",
    "<del>oak</del><ins>ash</ins> <ruby>elm<rt>no</ruby>": "oak ash elm",
    "Type <kbd>git  add</kbd> or <span class=command>rm</span>.<pre>a = b;</pre>": "Type ⟦git⟧ ⟦add⟧ or ⟦rm⟧.",
    "<dt><code>open</code><dd>Opens it": "Opens it",
    "See (http://a.example/b_(c)?d&amp;e), ann@b.example.": "See (⟦http://a.example/b_(c)?d&e⟧), ⟦ann@b.example⟧.",
    "<a href='http://oak.example/'>oak.example</a> or <a href=oak>oak</a>": "⟦oak.example⟧ or oak",
    "Give --all, -q or &lt;file&gt; to os.open()": "Give ⟦--all⟧, ⟦-q⟧ or ⟦<file>⟧ to ⟦os.open()⟧",
    "See git-add(1) for {a | b}": "See ⟦git-add(1)⟧ for ⟦{a | b}⟧",
    "Set max_size in /etc/oak.conf.": "Set ⟦max_size⟧ in ⟦/etc/oak.conf⟧.",
    "oak--ash and/or elm(s), pre- and -ish": "oak--ash and/or elm(s), pre- and -ish",
    "<xml><w:View>No</w:View></xml><p><span style='mso-list:Ignore'>o</span>Oak<o:p>&nbsp;</o:p>": "Oak\xa0",
    "<div title=header><p>No</div><p>Oak<a class=sdfootnoteanc href=#a><sup>i</sup></a><p>&nbsp;": "Oak",
    "<h1>Mail</h1><pre>Dear Ann,\r\n\r\nthe heron &amp; I stood\r\nby the weir.</pre>": (
        "Mail | Dear Ann, | the heron & I stood\nby the weir."
    ),
    "<tt>The heron stood by the weir.</tt>": "The heron stood by the weir.",
    "<h1>Source</h1><pre>for (i = 0; i &lt; n; i++) {\n  total += size[i];\n}</pre>": "Source",
    "<pre>a = b;<p>Oak": "Oak",
    "<p>Oak<script>var a": "Oak",
    "<p>Oak<a href='b": "Oak",
    "": "",
}


@pytest.fixture
def page(tmp_path):
    return tmp_path / "page.html"


@pytest.mark.parametrize("source", READINGS)
def test_what_is_read(page, source):
    assert shown(page, source) == READINGS[source]


def test_a_whole_page(page):
    assert shown(page, PAGE) == "The weir | A heron stood by ⟦ls⟧. | Reeds"
    assert blocks_of(page, PAGE)[0].metadata == {
        "lang": "en-GB",
        "title": "Herons & weirs",
        "author": "Ann O'Dee",
        "date": "2001-02-03",
        "description": "On a > b",
    }


def test_a_span_takes_in_the_entities_and_tags_inside_its_word(page):
    source = "<p>caf&eacute;\r\n<b>re</b>open"
    assert dict(words_in_source(blocks_of(page, source), source)) == {"café": "caf&eacute;", "reopen": "re</b>open"}


@pytest.mark.parametrize("seed", range(12))
def test_spans_index_the_file(page, seed):
    forms = ["<p>@ ", "@\n  @. ", "<B title='é>'>@</b> ", "<li>@<br>", "@ &amp; @ ", "<code>no</code> ", "<!--é\n-->"]
    check_spans(page, seed, "<title>No</title>", [*forms, "@<sup>[1]</sup> ", "<script>\nno</script>", "<td>@</td>"])


def test_damage(page):
    splinters = ["<pre>", "</pre>", "<sup>", "</sup>", "<!--", "<![", "<a href='", "&#" + "9" * 5000, "<br>", "</p>"]
    check_damage(page, PAGE, splinters)


@pytest.mark.parametrize("opening", ["<!-- note", "<script>", "<title>Oak"])
def test_what_is_never_closed_does_not_swallow_paragraphs(page, opening):
    with pytest.raises(InputError, match="page.html: .* is never closed"):
        blocks_of(page, f"{opening}<p>Ash</p>")


@pytest.mark.parametrize("filling", ["<a ", "<a b='", "</", "<font size=2>", "<!", "<img src='data:" + "A" * 99 + "'>"])
def test_long_runs_of_unfinished_or_unclosed_tags(page, filling):
    assert shown(page, "<p>Oak</p>" + filling * 50_000) == "Oak"


def test_limits(page):
    assert shown(page, "<div>" * HTML_DEPTH + "Oak") == "Oak"
    with pytest.raises(InputError, match="page.html: elements are nested more than"):
        blocks_of(page, "<div>" * (HTML_DEPTH + 1))
    with pytest.raises(InputError, match="page.html has more than .* tags and entities"):
        blocks_of(page, "<p>" * (HTML_MARKS + 1))
    with pytest.raises(InputError, match="page.html: a paragraph has more than"):
        blocks_of(page, "&lt;" * (PARAGRAPH_PIECES + 1))
