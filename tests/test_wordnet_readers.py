"""Reading WN-LMF, tab files and other releases' database files, however they are packed."""

import gzip
import lzma
import random
import re
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from tiny_lmf import GALICIAN, entry, lexicon, resource, synset, tab
from tiny_wordnet import write_wordnet

from graphwsd import limits
from graphwsd.arrays import strings
from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.omw import languages, usual_code
from graphwsd.errors import InputError, SetupError
from graphwsd.lexicon.ili import wordnet_ilis
from graphwsd.loaders.alignment import ilis_by_offset
from graphwsd.loaders.frames import NUMBERED, frame_of
from graphwsd.loaders.hierarchy import ancestors, nearest, without_cycles
from graphwsd.loaders.senses import Link
from graphwsd.loaders.wordnet_files import read_index
from graphwsd.loaders.wordnet_packages import read_wordnets

SMALL = resource(lexicon("mini", "gl", entry("río", "n", "river"), synset("river")))


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        [rows] = read_wordnets(tmp_path / "file")
        return rows

    return read


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(SMALL.encode()),
        lzma.compress(SMALL.encode()),
        SMALL.encode("utf-8-sig"),
        SMALL.encode("utf-16"),
        SMALL.replace("\n", "\r\n").replace("UTF-8", "utf-8"),
        SMALL.replace("?>\n", "?>\n<!-- a <LexicalResource> -->\n"),
        SMALL.split("\n", 2)[2],
        *(SMALL.replace("1.4.dtd", f"1.{minor}.dtd") for minor in range(4)),
    ],
    ids=range(11),
)
def test_any_packing_or_prolog_reads_the_same(read, content):
    assert read(content) == read(SMALL) and read(SMALL).senses[0].key == "río-river"


@pytest.mark.parametrize("kind", ["xztar", "zip"])
def test_packages_and_their_archives(read, tmp_path, kind):
    (package := tmp_path / "collection" / "mini").mkdir(parents=True)
    (package / "mini.xml").write_text(SMALL, "utf-8")
    (package / "LICENSE").write_text("CC0")
    archive = shutil.make_archive(tmp_path / "packed", kind, tmp_path, "collection")
    assert read_wordnets(package) == read_wordnets(package.parent) == read_wordnets(archive) == [read(SMALL)]
    files = write_wordnet(tmp_path / "release" / "dict")
    assert read_wordnets(shutil.make_archive(tmp_path / "files", kind, tmp_path, "release")) == read_wordnets(files)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SMALL[:-30], "not valid WN-LMF: unclosed token: line 6"),
        (gzip.compress(SMALL.encode())[:-20], "Cannot read .* cut short"),
        (SMALL.replace('.dtd">', '.dtd" [<!ENTITY a "aa">]>'), "declares XML entities"),
        (SMALL.replace("1.4.dtd", "2.0.dtd"), "reads 1.0 to 1.4"),
        (SMALL.replace("UTF-8", "ISO-8859-1"), "must be in UTF-8"),
        (SMALL.replace(' synset="river"', ""), "lacks an attribute"),
        (SMALL.replace('"gl"', '"Galician"'), "no language code"),
        (resource(lexicon("a", "gl", synset("river"), synset("river"))), "'river' is used twice"),
        ("<html></html>", "not WN-LMF"),
        ("lemma,pos,sense\n", "line 1: this is neither"),
        (GALICIAN + "banco\n", "line 14: this is neither"),
        (GALICIAN.encode("latin-1"), "line 5: this is not UTF-8"),
        ("00001740-n\tlemma\tcosa\n", "a first line"),
        ("", "needs words"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_unpacking_stops_at_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "WORDNET_BYTES", 1000)
    with pytest.raises(InputError, match="more than 1,000 bytes"):
        read(gzip.compress(SMALL.encode() + b" " * 1000))


@pytest.mark.parametrize(
    ("word", "attributes", "key"),
    [
        ("'hood", 'id="oewn--ap-hood__1.14.01.."', "'hood%1:14:01::"),
        ("'hood", 'id="oewn--apos-hood__1.14.01.."', "'hood%1:14:01::"),
        ("well-off", 'id="oewn-well-off__5.00.00.well-sp-fixed.00"', "well-off%5:00:00:well_fixed:00"),
        ("well-off", 'id="oewn-well--off__5.00.00.rich.00"', "well-off%5:00:00:rich:00"),
        ("bank", 'id="s1" dc:identifier="bank%1:14:00::"', "bank%1:14:00::"),
        ("bank", 'id="oewn-bank__1" dc:identifier="12"', "oewn-bank__1"),
    ],
)
def test_a_key_is_wordnets_where_the_file_has_one(read, word, attributes, key):
    rows = read(resource(lexicon("oewn", "en", entry(word, "n", f'<Sense {attributes} synset="a"/>'), synset("a"))))
    assert rows.senses[0].key == key


def test_forms_counts_frames_and_texts(read):
    sense = '<Sense id="go" synset="a" subcat="to"><Count>2</Count><Count>3</Count><Example>"Go!"</Example></Sense>'
    inside = '<Form writtenForm="went"/>'
    frame = '<SyntacticBehaviour id="to" subcategorizationFrame="Somebody ----s to somebody"/>'
    texts = '<Definition language="fr">aller</Definition><Definition>move</Definition><Example>We went.</Example>'
    rows = read(resource(lexicon("a", "eng", entry("go", "v", sense, inside=inside), synset("a", texts, "v"), frame)))
    assert (rows.header.language, rows.irregular, rows.examples) == ("en", {"went v": "go"}, [("go", "Go!")])
    assert (rows.senses[0].tally, rows.senses[0].frames) == (5, ["obl:to"])
    assert (rows.synsets[0].definition, rows.synsets[0].examples, rows.synsets[0].ili) == ("move", ["We went."], "")


@pytest.mark.parametrize(
    ("number", "template"),
    [
        (3, "It is ----ing"),
        (4, "Something is ----ing PP"),
        (5, "Something ----s something Adjective/Noun"),
        (14, "Somebody ----s somebody something"),
        (17, "Somebody ----s somebody with something"),
        (23, "Somebody's (body part) ----s"),
        (24, "Somebody ----s somebody to INFINITIVE"),
        (29, "Somebody ----s whether INFINITIVE"),
        (30, "Somebody ----s somebody into V-ing something"),
        (33, "Somebody ----s VERB-ing"),
        (39, "Somebody ----s out of somebody"),
    ],
)
def test_a_frame_means_the_same_by_its_text_and_its_number(number, template):
    assert frame_of(template) == NUMBERED[number]


def test_a_tab_file_has_the_ids_of_its_lmf(read):
    rows = read(
        tab(("slope", "lemma", "l'alta-riba (sud)"), ("large", "lemma", "GAP!"), code="cat").replace("-a", "-s")
    )
    assert [sense.key for sense in rows.senses] == ["omw-ca-l-apos-alta--riba_-lpar-sud-rpar--00000007-n"]
    assert [(one.id, one.words) for one in rows.synsets][1] == ("omw-ca-00000048-a", [])
    assert read(GALICIAN.replace("\n", "\r\n").encode("utf-8-sig")) == read(GALICIAN)
    assert read(re.sub(r"[^\t\n]+", r'"\g<0>"', GALICIAN).replace(":lemma", ":LEMMA")) == read(GALICIAN)


def test_a_lemma_is_spelled_as_running_text_has_it(read):
    plural = ("river", "lemma:brokenplural", "أَنْهَار")
    rows = read(tab(("river", "lemma", "نَهْر"), ("river", "lemma:root", "نهر"), plural, code="arb"))
    assert [sense.lemma for sense in rows.senses] == ["نهر"] and rows.irregular["أنهار n"] == "نهر"
    assert rows.notes == ["left out lines of other kinds or languages: 1, such as 'arb:lemma:root'"]
    assert read(tab(("large", "lemma", "巨大+的"), code="cmn")).senses[0].lemma == "巨大"


def test_a_later_release_needs_no_lexnames_and_may_have_more_frames(tmp_path):
    folder = write_wordnet(tmp_path / "dict")
    (folder / "lexnames").unlink()
    for name, old, new in [("noun", "a licence line", "WordNet 3.1 Copyright"), ("verb", "01 + 08", "02 + 99 00 + 37")]:
        (folder / f"data.{name}").write_text((folder / f"data.{name}").read_text().replace(old, new))
    [rows] = read_wordnets(folder)
    assert (rows.header.version, rows.synsets[0].offset, rows.synsets[0].supersense) == ("3.1", "", "adv.all")
    assert {tuple(sense.frames) for sense in rows.senses if sense.pos == "v"} == {("obl:for",)}


def test_an_id_is_fetched_by_wn_and_not_added_to_its_database(read, tmp_path, monkeypatch):
    import wn
    from wn._config import WNConfig

    (tmp_path / "mini.xml.gz").write_bytes(gzip.compress(SMALL.encode()))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wn"))
    for name, value in vars(WNConfig()).items():
        monkeypatch.setattr(wn.config, name, value)
    wn.config.add_project("mini")
    for version, file in (("1", "mini.xml.gz"), ("2", "gone")):
        wn.config.add_project_version("mini", version, url=f"http://127.0.0.1:{server.server_port}/{file}")
    try:
        assert read_wordnets("mini:1") == [read(SMALL)]
        with pytest.raises(SetupError, match="Cannot download mini:2: .*404"):
            read_wordnets("mini:2")
    finally:
        server.shutdown()
        server.server_close()
    assert read_wordnets("mini:1") == [read(SMALL)] and not wn.config.database_path.exists()
    with pytest.raises(InputError, match="no file or folder, and no id"):
        read_wordnets("missing.xml")


def test_wordnets_ili_follows_from_its_offsets():
    offsets = sorted({offset for offset, _ in read_index(corpus_path("wordnet"))})
    ilis = ilis_by_offset(offsets)
    assert [ilis[f"00001740-{pos}"] for pos in "arvn"] == ["i1", "i18157", "i21778", "i35545"]
    assert wordnet_ilis(strings("all", [*offsets, "", ""])["all"]).max() == 117_659  # as with extensions
    assert ilis_by_offset(offsets[1:]) == {}


def test_each_code_names_one_language():
    aliases = [alias for one in languages().values() for alias in (one.code, *one.aliases.split())]
    assert len(aliases) == len(set(aliases))
    assert list(map(usual_code, ["spa", "cmn", "no", "es", "eng", "ckb"])) == ["es", "zh", "nb", "es", "en", "ckb"]


@pytest.mark.parametrize("seed", range(20))
def test_a_thinned_hierarchy_keeps_just_the_ancestors_that_it_had(seed):
    chance, nodes = random.Random(seed), list("abcdefghijkl")
    links = [Link("HYPERNYM", chance.choice(nodes), chance.choice(nodes)) for _ in range(25)]
    kept, closing = without_cycles(links)
    parents = {node: [link.end for link in kept if link.start == node] for node in nodes}
    assert all(start == end or start in ancestors(end, parents) for _, start, end in closing)
    assert not any(start == end or start in ancestors(end, parents) for _, start, end in kept)
    present = set(chance.sample(nodes, 6))
    thinned = {node: nearest(node, parents, present) for node in present}
    for node in present:
        assert set(ancestors(node, thinned)) == present.intersection(ancestors(node, parents))


def test_a_hierarchy_has_a_limit():
    with pytest.raises(InputError, match="More than 500 synsets are above"):
        without_cycles(Link("HYPERNYM", str(n), str(n + 1)) for n in range(600))
