"""Tuning the shipped encoder further."""

import time

import numpy as np
import pytest
from tiny_wordnet import KEY, write_semcor, write_wordnet

from fitting.data import prepare
from graphwsd.encoder.info import MINILM
from graphwsd.errors import InputError
from graphwsd.model.building.encoding import build_encoder
from graphwsd.model.weights import Shipped

pytestmark = pytest.mark.pytorch


def test_it_learns_a_table_and_writes_weights_that_tag(tiny_model, tmp_path, monkeypatch, caplog):
    from fitting import continued_encoder

    table = tmp_path / "examples.csv"
    table.write_text(f"sense,sentence\n{KEY['hoist']},Cranes nest and lay eggs.\nmine,A crane.\n")
    data = prepare(write_wordnet(tmp_path / "w"), write_semcor(tmp_path / "s"), MINILM, [], [table])
    assert len(data.examples) == 1 and "Rows left out: 1" in caplog.text
    data.held_out, synsets = data.tagged, continued_encoder.synset_vectors(tiny_model, data)
    with pytest.raises(InputError, match="no time to learn"):
        continued_encoder.continue_encoder(data, synsets, tmp_path / "new.npz", time.monotonic())

    monkeypatch.setattr(continued_encoder, "RATE", 5e-4)
    ticks = iter(range(1000))  # a clock that moves on at each look, so that any machine takes the same steps
    monkeypatch.setattr(continued_encoder, "monotonic", lambda: next(ticks))
    for name in ("TAGGED_ROWS", "UNTAGGED_ROWS", "TABLE_ROWS"):
        monkeypatch.setattr(continued_encoder, name, 1)
    before, after = continued_encoder.continue_encoder(data, synsets, tmp_path / "new.npz", deadline=45)
    assert next(ticks) <= 46
    assert (before["the tables' own examples"], after["the tables' own examples"]) == (0, 100)
    assert after["held-out SemCor"] >= before["held-out SemCor"]

    new = Shipped.named(str(tmp_path / "new"))
    weights, shipped = new.read(), Shipped.named(MINILM.tuning).read()
    assert {name: own.shape for name, own in weights.items()} == {name: own.shape for name, own in shipped.items()}
    assert np.allclose(weights["sense_w"], shipped["sense_w"]) and not np.allclose(weights["up0_w"], shipped["up0_w"])
    assert len(build_encoder.make(MINILM, new)["graph"])
