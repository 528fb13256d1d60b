"""Which controls wait for a "yes": python -m benchmarks.confirmations DATA"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import typer

from benchmarks.table import print_header, print_row, share
from sayward.commands.risk import risk_of
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.speech.whisper_engine import WhisperRecogniser
from training.labelled_pages import training_pages

# Model-labelled, from the training pages' short button names and every name with a word such as "buy" or "send".
_RISKY_NAMES = (
    "absenden|invia »|buy now|buy photo|cancel booking|delete|delete all board cookies|editor post comment|post comment"
    "|post quick reply|publish changes|reblog post|send|send now|send password reminder|submit feedback"
).split("|")


def _report(name: str, verdicts: Iterable[tuple[bool, bool]]) -> None:
    """Each verdict is whether a control should ask, and whether it does."""
    counts = Counter(verdicts)
    right, due, asked = (
        counts[True, True],
        counts[True, True] + counts[True, False],
        counts[True, True] + counts[False, True],
    )
    print_row(name, counts.total(), due, share(right, asked), share(right, due))


def main(data: Path, mistakes: bool = False) -> None:
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))

    def verdict(line: str) -> tuple[bool, bool]:
        label, _, markup = line.partition(" ")
        page = Page(parse_html(markup if markup.startswith("<") else f"<button id=it>{markup}</button>", "#it"))
        assert page.focused, line
        found = label == "asks", risk_of(page.focused, engine.scene_of(page)) is not None
        if mistakes and found[0] != found[1]:
            print(f"  {line}")
        return found

    lines = Path(__file__).with_name("risky-controls.txt").read_text(encoding="utf-8").splitlines()[1:]
    print_header("Controls", "Count", "Should ask", "Precision", "Recall")
    _report("Written, odd lines", map(verdict, lines[::2]))
    _report("Written, even lines (held out)", map(verdict, lines[1::2]))
    scenes = (engine.scene_of(labelled.page) for labelled in training_pages(data))
    _report(
        "Training pages",
        ((called(c).lower() in _RISKY_NAMES, risk_of(c, s) is not None) for s in scenes for c in s.page.controls),
    )


if __name__ == "__main__":
    typer.run(main)
