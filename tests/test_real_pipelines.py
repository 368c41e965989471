"""Raw Spanish and Italian through spaCy's own pipelines, which are downloaded."""

import json
import shutil

import pytest
from test_other_languages import Words, slots
from world import ok, tagged

from graphwsd.analysis.parser import Parser
from graphwsd.analysis.pipeline_choice import describe
from graphwsd.analysis.syntax import Syntax
from graphwsd.downloads.pipelines import PIPELINES, pipeline_path
from graphwsd.formats.plain import text_blocks
from graphwsd.graph.server.server import Server

pytestmark = pytest.mark.slow


def parse(parser, *texts):
    return [own[0] for own in parser.parse_blocks(block for text in texts for block in text_blocks(text, "doc"))]


def test_spanish():
    parser = Parser("es", pipeline_path("es"))
    texts = "Quiero dárselo al cura del pueblo.", "Se dio cuenta de que iban a comprarla.", "Hay que darse cuenta."
    give, noticed, notice = together = parse(parser, *texts)
    words = Words("es", "dar.v.2 cura.n.2 pueblo.n.2 cuenta.n.2 darse_cuenta.v.1 comprar.v.1 la.n.1")
    assert words.found(give) == ["dár:dar.v", "cura:cura.n", "pueblo:pueblo.n"]
    assert words.found(noticed) == ["dio cuenta:darse_cuenta.v", "comprar:comprar.v"]
    assert words.found(notice) == ["darse cuenta:darse_cuenta.v"]
    assert ("cura", "prep:de", "pueblo") in slots(give)
    assert together == [parse(parser, text)[0] for text in texts]


def test_italian():
    parser = Parser("it", path := pipeline_path("it"))
    assert describe(path) == (PIPELINES["it"].folder, PIPELINES["it"].licence)
    light, noticed = parse(parser, "Devi accenderla nella stanza.", "Si è accorto del problema.")
    words = Words("it", "accendere.v.3 stanza.n.2 accorgersi.v.1")
    assert words.found(light) == ["accender:accendere.v", "stanza:stanza.n"]
    assert (slots(light), Syntax(light).frame(1, (1,))) == ({("accendere", "prep:in", "stanza")}, "obj+obl:in")
    assert words.found(noticed) == ["accorto:accorgersi.v"]
    [given] = parser.parse_tokens([["Devi", "accenderla", "."]])
    assert (given.words[1], given.lemmas[1]) == ("accenderla", "accendere")


@pytest.fixture
def copied_home(full_home, tmp_path, monkeypatch):
    """A copy that may be changed. A store is whole only while its server is stopped."""
    Server(full_home).stop()
    home = shutil.copytree(full_home, tmp_path / "home", symlinks=True)
    monkeypatch.setenv("GRAPHWSD_HOME", str(home))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    yield home
    Server(home).stop()


def test_setup_adds_spanish_and_leaves_english_alone(copied_home):
    english = "tag", "--text", "The priest sat on the bank and gave up his pipe.", "--explain", "--format", "jsonl"
    before = ok(*english)
    ok("setup", "--language", "es")
    words = tagged("El cura celebró la misa.", "--lexicon", "es")
    assert [(word["text"], word["lemma"], word["pos"]) for word in words if word["sense"]] == [
        *[("cura", "cura", "n"), ("celebró", "celebrar", "v"), ("misa", "misa", "n")]
    ]
    assert json.loads(before)["words"] and ok(*english) == before
