"""What the shipped encoder learns from."""

import pytest
import tiny_wordnet

from fitting.data import prepare, untagged_sentences
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.info import MINILM
from graphwsd.errors import InputError
from graphwsd.loaders.wordnet_files import read_wordnet


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setitem(tiny_wordnet.SEMCOR, "br-a03", ["A zebra robbed the bank/lender ."])
    wordnet, semcor = tiny_wordnet.write_wordnet(tmp_path / "wordnet"), tiny_wordnet.write_semcor(tmp_path / "semcor")
    return prepare(wordnet, semcor, MINILM, ["Walruses lit geese."])


def piece(word):
    return WordPieces((MINILM.download() / "tokenizer.json").read_bytes(), MINILM).of_text(word)[0]


def test_held_out_documents_are_neither_read_nor_counted(data):
    [(ids, [instance])] = data.held_out
    assert piece("zebra") in ids
    assert not any(piece("zebra") in sentence.ids for sentence in data.tagged + data.untagged)
    lender = instance.candidates[instance.right.index(True)]
    taught = [q for sentence in data.tagged for q in sentence.instances if q.right == instance.right]
    taught = [q for q in taught if lender in q.candidates]
    assert instance.counts[instance.right.index(True)] == len(taught)
    assert {q.counts[q.right.index(True)] for q in taught} == {len(taught) - 1}


def test_an_untagged_word_may_have_any_sense_of_any_base_form(data, tmp_path):
    synsets = read_wordnet(tmp_path / "wordnet").synsets
    ids, instances = data.untagged[-1]
    assert [ids[instance.pieces[0]] for instance in instances] == [piece("lit"), piece("geese")]
    for instance, base in zip(instances, ("light", "goose"), strict=True):
        assert instance.candidates and not any(instance.right)
        assert all(base in synsets[at].words for at in instance.candidates)


def test_framenets_running_texts_are_left_out(tmp_path):
    with pytest.raises(InputError, match="lacks framenet_v17, abc, state_union"):
        list(untagged_sentences(tmp_path))
    for name in ("framenet_v17/lu", "abc", "state_union"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "framenet_v17/lu/lu1.xml").write_text(
        '<sentence ID="1">\n<text>Salt &amp; tar .</text></sentence><sentence corpID="9" ID="2"><text>No .</text>'
    )
    (tmp_path / "abc/rural.txt").write_text("Rain fell. Wheat rose.")
    assert list(untagged_sentences(tmp_path)) == ["Salt & tar .", "Rain fell.", "Wheat rose."]
