"""The commands in a language that has no pipeline, and which pipeline they use when there is one."""

import json
import shutil
from dataclasses import replace

import pytest
import spacy
from world import ok, run, senses, tagged

from graphwsd import SetupError
from graphwsd.analysis.parser import Parser
from graphwsd.analysis.pipeline_choice import find_pipeline, how_to_get, pipeline_name
from graphwsd.downloads import pipelines
from graphwsd.downloads.cache import seal
from graphwsd.options import Options
from graphwsd.tagging.config import find_config

TEXT = "Os cans comeron na casa."
DICTIONARY = (
    "lemma,pos,sense\ncan,n,can.1\ncomer,v,comer.1\ncasa,n,casa.1\ncasa,n,casa.2\nos,n,os.1\nladrar,v,ladrar.1\n"
)
LOOKED_UP = {"can": "can.1", "comer": "comer.1", "casa": "casa.1"}
GALICIAN = "--lexicon", "galego"


@pytest.fixture(scope="module")
def galician(module_world):
    dictionary = module_world.file("senses.csv", DICTIONARY)
    ok("load", "inventory", dictionary, "--name", "galego", "--language", "gl")
    ok("load", "corpus", module_world.file("a.txt", f"{TEXT} A casa caeu."), "--name", "contos", "--language", "gl")
    ok("train")
    return module_world


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A user's own Galician pipeline, which takes "cans" for a form of ladrar."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "cans"}]], {"POS": "VERB", "LEMMA": "ladrar"})
    nlp.meta.update(name="own_sm", version="1.0", license="CC BY-NC 4.0")
    package, record = tmp_path / "site" / "gl_own_sm", tmp_path / "site" / "gl_own_sm-1.0.dist-info"
    for folder in (package, record):
        folder.mkdir(parents=True)
    (package / "__init__.py").touch()
    (record / "METADATA").write_text("Name: gl_own_sm\n")
    (record / "entry_points.txt").write_text("[spacy_models]\ngl_own_sm = gl_own_sm\n")
    nlp.to_disk(package / "gl_own_sm-1.0")

    def install():
        monkeypatch.syspath_prepend(tmp_path / "site")
        return package / "gl_own_sm-1.0"

    return install


def found(*options):
    return {lemma: sense for lemma, sense in senses(TEXT, *GALICIAN, *options).items() if sense}


def test_raw_text_is_tagged_and_survives_conllu(galician):
    assert found() == LOOKED_UP
    assert all(word["confidence"] < 0.98 for word in tagged(TEXT, *GALICIAN) if word["lemma"] == "can")
    written = ok("tag", "--text", TEXT, *GALICIAN, "--format", "conllu")
    assert "2\tcans\tcan\t_\t_\t_\t_\t_\t_\tSense=can.1|SensePos=n" in written
    again = json.loads(ok("tag", galician.file("a.conllu", written), *GALICIAN, "--format", "jsonl"))
    assert {word["lemma"]: word["sense"] for word in again["words"] if word["sense"]} == LOOKED_UP


def test_one_line_says_that_there_is_no_parser(caplog):
    parser = Parser("tlh")
    parser.parse_sentences(["nuqneH"])
    assert parser.parse_tokens([["Qapla'", "!"]])[0].upos == ["_", "PUNCT"]
    assert len(caplog.messages) == 1 and "no parser for 'tlh'" in caplog.text
    assert "`graphwsd setup --language it` fetches one (CC BY-NC-SA 3.0)" in how_to_get("it")


def test_such_a_corpus_can_be_explored(galician):
    lines = json.loads(ok("concordance", "casa", *GALICIAN, "--format", "json"))
    assert len(lines) == 2
    assert json.loads(ok("senses", "comeron", *GALICIAN, "--format", "json"))[0]["sense"] == "comer.1"
    assert "parser" in run("sketch", "casa", *GALICIAN).err


def test_the_fetched_pipeline_comes_before_an_installed_one(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_CACHE", str(tmp_path))
    monkeypatch.setitem(pipelines.PIPELINES, "gl", pipelines.Pipeline("gl_core_news_md", "", 0, "MIT"))
    assert find_pipeline("gl") is None
    assert installed() == (own := find_pipeline("gl"))
    seal(fetched := shutil.copytree(own, tmp_path / "gl_core_news_md-3.8.0"))
    assert find_pipeline("gl") == pipelines.pipeline_path("gl") == fetched


def test_a_pipeline_whose_tokenizer_is_missing_is_not_used(monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda name: None)
    assert pipeline_name("zh") == "" and "pip install spacy_pkuseg" in how_to_get("zh")


def test_an_export_and_a_worker_read_as_the_model_did(galician, installed, tmp_path):
    ok("model", "export", without := tmp_path / "without")
    config = find_config(None, Options(lexicon="galego"))
    folder = installed()
    assert "ladrar" in found() and found("--model", without) == LOOKED_UP
    assert config.parser.parse_sentences([TEXT])[0].lemmas[1] == "can"
    with pytest.raises(SetupError, match="lacks the parser gl_other"):
        replace(config, pipeline="gl_other").parser.parse_sentences([TEXT])

    assert "non-commercial" in run("model", "export", carrying := tmp_path / "carrying").err
    wanted = found()
    shutil.rmtree(folder)
    assert found("--model", carrying) == wanted != found()
