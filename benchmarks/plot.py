"""Accuracy against speed, from the tables that set Sayward beside faster-whisper."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.table import rows_in

# The titles of Sayward's accuracy, faster-whisper's, and the ratio of their times.
_COLUMNS = (
    ("Sayward right", "faster-whisper right", "Ratio"),
    ("Right", "Right from faster-whisper", "Ratio to faster-whisper"),
)


def _comparisons(tables: str) -> Iterator[tuple[str, float, float, float]]:
    for row in rows_in(tables):
        for titles in (titles for titles in _COLUMNS if set(titles) <= row.keys()):
            ours, theirs, ratio = (float(row[title].rstrip("%×")) for title in titles)
            yield next(iter(row.values())), ours, theirs, ratio


def draw(tables: str, path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, (name, ours, theirs, ratio) in enumerate(_comparisons(tables)):
        [line] = axes.plot([1, ratio], [theirs, ours], linewidth=0.8, alpha=0.5)
        axes.scatter([1], [theirs], facecolors="none", edgecolors=line.get_color())
        axes.scatter([ratio], [ours], color=line.get_color(), marker="os^"[number % 3], label=name)
    axes.set(xlabel="Times as fast as faster-whisper", ylabel="Right (%)", xlim=(0, None))
    axes.set_title("Sayward (filled) and faster-whisper (hollow), on the same weights")
    figure.legend(loc="outside right center", frameon=False, fontsize="small")
    figure.savefig(path, dpi=110)
