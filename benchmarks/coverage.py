"""Precision against coverage as `--min-confidence` rises: `python -m benchmarks.coverage GOLD [--plot FILE]`."""

from pathlib import Path

import numpy as np
import typer

from graphwsd.formats.reports import print_rows
from graphwsd.options import Options
from graphwsd.tagging.config import find_config
from graphwsd.tagging.engine import Engine
from graphwsd.tagging.evaluation import choices_in, gold_senses, read_gold

THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9)


def coverage(gold: str, method: str | None = None, lexicon: str = "wordnet", plot: Path | None = None) -> None:
    """Over the words that the method tags; with a lexicon of your own, over those that have examples."""
    engine = Engine(find_config(None, Options(method=method, lexicon=lexicon)))
    blocks, taken = read_gold(engine, gold), engine.model.files["entries"]["taken"]
    scored = [
        (choice.confidence if choice.sense >= 0 else -1, choice.sense in senses)
        for choice, senses in zip(choices_in(engine, blocks), gold_senses(engine, blocks), strict=True)
        if choice.target.pos in engine.method.pos
        and (lexicon == "wordnet" or (choice.target.lemma >= 0 and taken[choice.target.lemma]))
    ]
    confidence, right = np.array(scored).T

    def at(threshold: float) -> tuple[float, float]:
        kept = confidence >= threshold
        return round(100 * float(kept.mean()), 1), round(100 * float(right[kept].mean()), 1)

    rows = [dict(zip(("min_confidence", "answered", "precision"), (p, *at(p)), strict=True)) for p in THRESHOLDS]
    print_rows(rows, "table")
    if plot:
        import matplotlib
        from matplotlib.figure import Figure

        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "graphwsd", "font.size": 9}):
            figure = Figure((6.4, 3.4), layout="constrained")
            axes = figure.subplots()
            axes.plot(*zip(*map(at, np.linspace(0, 0.99, 100)), strict=True), color="#1c64b4")
            for threshold in THRESHOLDS:
                axes.plot(*at(threshold), "o", color="#1c64b4")
                axes.annotate(f"{threshold:g}", at(threshold), (4, 5), textcoords="offset points")
            axes.set(xlabel="words answered (%), with --min-confidence as marked", ylabel="precision (%)")
            axes.spines[["top", "right"]].set_visible(False)
            figure.savefig(plot, metadata={"Date": None})


if __name__ == "__main__":
    typer.run(coverage)
