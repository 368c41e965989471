"""What a release stored opens whole in every later one. These tests stay for good."""

import json

import pytest
from frozen_release import TAGS, unpack_model
from world import ok


@pytest.fixture(scope="module")
def old_model(tmp_path_factory):
    return unpack_model(tmp_path_factory.mktemp("frozen") / "model")


def words_of(output):
    return [word for line in output.splitlines() for word in json.loads(line)["words"]]


@pytest.mark.parametrize("frozen", TAGS["runs"], ids=lambda frozen: " ".join(frozen["options"]) or "default")
def test_the_exported_model_tags_as_it_did(old_model, frozen):
    asked = ("--text", TAGS["text"], "--format", "jsonl", "--explain", "--top", 3, *frozen["options"])
    now, then = words_of(ok("tag", "--model", old_model, *asked)), words_of(frozen["output"])
    assert [(word["spans"], word["sense"]) for word in now] == [(word["spans"], word["sense"]) for word in then]
    # Int8 products differ a little from one processor to another.
    assert [word["confidence"] for word in now] == pytest.approx([word["confidence"] for word in then], abs=0.03)
    assert [bool(word.get("evidence")) for word in now] == [bool(word.get("evidence")) for word in then]
