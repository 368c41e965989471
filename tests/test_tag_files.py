"""One text in several formats, through the command, the library and a corpus."""

import json

import pandas
import pytest
from world import ok

from graphwsd import InputError, Tagger

TEXT = "The coach drank a beer. A heron fished by the bank."
FILES = {
    "a.csv": f"id,text,year\nnote,{TEXT},1931\n",
    "a.html": "<title>Dog</title><script>var dog</script><p>The <b>coach</b> drank a beer. "
    "A her&#111;n\nfished by the bank.",
    "a.json": json.dumps([{"text": TEXT}], indent=1),
    "a.md": "---\ntitle: Dog\n---\nThe *coach* drank a [beer](dog.md). A heron fished by the bank.\n\n```\ndog\n```\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nThe coach drank\n\n2\n00:00:02,000 --> 00:00:04,000\n" + TEXT[16:],
    "a.txt": TEXT,
    "a.vrt": "<doc>\n" + "\n".join(TEXT.replace(".", " .").split()) + "\n</doc>\n",
    "a.xml": f"<TEI><teiHeader><title>Dog</title></teiHeader><text><body><p>{TEXT}</p></body></text></TEI>",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in FILES.items():
        (tmp_path / "in" / name).write_bytes(text.encode("utf-16"))
    (tmp_path / "in" / "Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1")
    return tmp_path / "in"


def senses(doc):
    return [(word.text, word.sense, word.confidence) for word in doc.words]


def test_each_format_gets_the_clean_texts_senses_at_its_own_places(tiny_model, folder):
    tagger = Tagger(model=tiny_model)
    clean, docs = tagger.tag(TEXT), list(tagger.tag_files(folder))
    assert len(clean.words) > 4
    for doc in docs:
        assert senses(doc) == senses(clean)
        assert [one.text for one in doc.sentences] == [one.text for one in clean.sentences]
        for sentence in doc.sentences:
            for word in sentence.words:
                [(start, end)], [(a, b)] = word.spans, sentence.place(word)
                assert doc.text[start:end].replace("&#111;", "o") == sentence.text[a:b] == word.text
    in_markup = (".html", ".md", ".srt")
    assert [doc.text for doc in docs] == [text if name.endswith(in_markup) else TEXT for name, text in FILES.items()]
    assert (docs[0].id, docs[0].metadata, docs[1].metadata) == ("note", {"year": 1931}, {"title": "Dog"})


def test_a_long_page_keeps_its_places_from_block_to_block(tiny_model, tmp_path):
    source = "<p>The <i>coach</i> ran <code>drink beer</code> &amp; painted.</p>\r\n" * 900
    (tmp_path / "a.html").write_bytes(source.encode())
    [doc] = Tagger(model=tiny_model, method="first").tag_files([tmp_path / "a.html"])
    assert doc.text == source
    assert all(source[word.spans[0][0] : word.spans[0][1]] == word.text for word in doc.words)
    assert [word.text for word in doc.words] == ["coach", "ran", "painted"] * 900


def test_the_command_gives_each_words_place_in_its_sentence(tiny_model):
    lines = ok("tag", "--model", tiny_model, "--input-format", "html", "--format", "jsonl", stdin=FILES["a.html"])
    first = json.loads(lines.splitlines()[0])
    coach = FILES["a.html"].index("coach")
    assert (first["start"], first["text"]) == (coach - 7, TEXT[:23])
    assert (first["words"][0]["spans"], first["words"][0]["place"]) == ([[coach, coach + 5]], [[4, 9]])


def test_a_frame_gives_ids_and_metadata(tiny_model):
    tagger, frame = Tagger(model=tiny_model), pandas.DataFrame({"story": [TEXT], "year": [1931]}, index=["note"])
    [row], [item] = tagger.tag_many(frame, text_field="story"), tagger.tag_many(frame["story"])
    assert (row.id, row.metadata, item.id) == ("note", {"year": 1931}, "note")
    assert senses(row) == senses(item) == senses(tagger.tag(TEXT))
    with pytest.raises(InputError, match="takes a path"):
        tagger.tag_files(frame["year"])


def test_a_corpus_holds_the_prose_alone(world, folder):
    ok("load", "corpus", folder, "--name", "all")
    found = world.cypher("MATCH (s:Sentence) RETURN s.text, count(*) ORDER BY s.text")
    assert found == [(TEXT[24:], len(FILES)), (TEXT[:23], len(FILES))]
    assert world.cypher("MATCH (d:Document {name: 'note'}) RETURN d.year") == [(1931,)]
