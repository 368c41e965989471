"""The alignment of parallel text, from which the multilingual encoder learns."""

import random

from fitting.parallel_text import ParallelText, paired_sentences
from fitting.translations import FEWEST, read_translations


def test_sentences_pair_by_length_across_a_join_and_a_gap():
    english = ["e" * size for size in (40, 200, 90, 100, 20, 300, 60)]
    foreign = ["f" * size for size in (44, 210, 205, 22, 330, 700, 64)]
    assert sorted(paired_sentences(english, foreign)) == [(0, 0), (1, 1), (4, 3), (5, 4), (6, 6)]


def test_words_link_to_their_translations_in_any_order():
    chance = random.Random(0)
    numbers = [chance.sample(range(60), 4) for _ in range(400)]
    text = ParallelText([([f"e{n}" for n in own], [f"f{own[at]}" for at in (0, 2, 1, 3)]) for own in numbers])
    assert all(text.links(pair) == {0: 0, 1: 2, 2: 1, 3: 3} for pair in range(50))


def test_only_a_wordnets_words_are_read(tmp_path):
    rows = [f"1-n\tspa:lemma\tpalabra_{n}" for n in range(FEWEST)] + ["1-n\tspa:exe\t0\tfrase", "9-n\tlemma\tnada"]
    (tmp_path / "omw-1.4" / "mcr").mkdir(parents=True)
    for code, own in (("spa", rows), ("glg", rows[:5])):
        (tmp_path / "omw-1.4" / "mcr" / f"wn-data-{code}.tab").write_text("\n".join(own))
    [(code, found)] = read_translations(tmp_path, {"1-n": 7}).items()
    assert (code, dict(found.words)) == ("spa", {7: [f"palabra {n}" for n in range(FEWEST)]})
