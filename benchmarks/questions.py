"""Questions answered from a page's own words: python -m benchmarks.questions DATA"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer

from benchmarks.table import print_header, print_row
from sayward.commands.decision import Decision, Situation
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.page.html import read_page
from sayward.speech.whisper_engine import WhisperRecogniser

_OUTCOMES = ("right", "wrong", "doesn't say", "goes to a control")


def _labelled(split: str) -> Iterator[tuple[str, list[list[str]]]]:
    """A line "# PAGE" is followed by lines of "question | words of the answer", with no words where there is none."""
    text = Path(__file__).with_name(f"questions-{split}.txt").read_text(encoding="utf-8")
    for section in text.split("# ")[1:]:
        page, *lines = section.splitlines()
        yield page, [[part.strip() for part in line.split("|")] for line in lines]


def _outcome(decision: Decision, quoted: str, expected: str) -> str:
    if quoted:
        return "right" if expected and expected.lower() in quoted.lower() else "wrong"
    return (
        "goes to a control" if decision.steps or (decision.dialogue and decision.dialogue.proposed) else "doesn't say"
    )


def main(data: Path, split: str = "dev", mistakes: bool = False) -> None:
    """Each model-labelled question goes through the whole command table. Tune on --split train alone."""
    engine, outcomes = Engine(lambda: WhisperRecogniser(prepared_model())), Counter[tuple[bool, str]]()
    for page, questions in _labelled(split):
        prepared = engine.prepare(read_page(data / "pages" / split / page, None))
        for question, expected in questions:
            decision = engine.understand(question, Situation(prepared.scene), prepared.expectation).decision
            quoted = " ".join(passage.text for passage in decision.passages)
            outcome = _outcome(decision, quoted, expected)
            outcomes[bool(expected), outcome] += 1
            if mistakes and outcome != ("right" if expected else "doesn't say"):
                print(f"{page}: {question!r} ({expected}) {outcome}. {decision.reply}{quoted[:200]}")
    print_header("The page", "Questions", *(name.capitalize() for name in _OUTCOMES))
    for is_answerable, row in ((True, "has the answer"), (False, "has none")):
        counts = [outcomes[is_answerable, name] for name in _OUTCOMES]
        print_row(row, sum(counts), *counts)


if __name__ == "__main__":
    typer.run(main)
