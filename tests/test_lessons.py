"""What the shipped encoder learns from."""

import pytest
import tiny_wordnet

from fitting.data import prepare, untagged_sentences
from graphwsd.downloads.encoder import encoder_path
from graphwsd.encoder.encoder import Pieces
from graphwsd.errors import InputError
from graphwsd.loaders.wordnet_files import read_wordnet


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setitem(tiny_wordnet.SEMCOR, "br-a03", ["A zebra robbed the bank/lender ."])
    wordnet, semcor = tiny_wordnet.write_wordnet(tmp_path / "wordnet"), tiny_wordnet.write_semcor(tmp_path / "semcor")
    return prepare(wordnet, semcor, encoder_path(), ["Walruses lit geese."])


def piece(word):
    return Pieces((encoder_path() / "tokenizer.json").read_text("utf-8")).of_text(word)[0]


def test_held_out_documents_are_neither_read_nor_counted(course):
    [(ids, [question])] = course.held_out
    assert piece("zebra") in ids
    assert not any(piece("zebra") in lesson.ids for lesson in course.tagged + course.untagged)
    lender = question.candidates[question.right.index(True)]
    taught = [q for lesson in course.tagged for q in lesson.questions if q.right == question.right]
    taught = [q for q in taught if lender in q.candidates]
    assert question.counts[question.right.index(True)] == len(taught)
    assert {q.counts[q.right.index(True)] for q in taught} == {len(taught) - 1}


def test_an_untagged_word_may_have_any_sense_of_any_base_form(course, tmp_path):
    synsets = read_wordnet(tmp_path / "wordnet").synsets
    ids, questions = course.untagged[-1]
    assert [ids[question.pieces[0]] for question in questions] == [piece("lit"), piece("geese")]
    for question, base in zip(questions, ("light", "goose"), strict=True):
        assert question.candidates and not any(question.right)
        assert all(base in synsets[at].words for at in question.candidates)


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
