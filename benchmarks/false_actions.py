"""What noise and talk do at real pages with no field focused: python -m benchmarks.false_actions DATA"""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer

from benchmarks.clips import Clip, read_clips
from benchmarks.table import print_header, print_row, share
from sayward.commands.decision import Dialogue, Situation
from sayward.engine import Engine, Outcome, Prepared, Utterance
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from training.labelled_pages import dev_pages, training_pages

_PAGES = 32
_EFFECTS = ("acts", "asks", "answers")


def effect_of(outcome: Outcome) -> str:
    """Anything that outlasts the reply counts as an action."""
    decision, before = outcome.decision, outcome.situation.dialogue
    after = decision.dialogue or before
    has_new_mode = (after.asleep, after.dictation.mode) != (before.asleep, before.dictation.mode)
    if decision.steps or decision.settings or decision.forgets_site or has_new_mode:
        return "acts"
    return "asks" if decision.tone == "question" else "answers" if decision.passages else ""


def play(engine: Engine, page: Prepared, utterances: Iterable[Utterance], asleep: bool = False) -> list[Outcome]:
    """A question stays open for the next utterance, which may answer it by chance."""
    outcomes, dialogue = [], Dialogue(asleep=asleep)
    for utterance in utterances:
        outcomes.append(outcome := engine.understand(utterance, Situation(page.scene, dialogue), page.expectation))
        following = outcome.decision.dialogue
        dialogue = following if following and effect_of(outcome) == "asks" else Dialogue(asleep=asleep)
    return outcomes


def _spread(
    engine: Engine, pages: Sequence[Prepared], said: Sequence[Utterance], turns: int, asleep: bool = False
) -> list[Outcome]:
    """Each utterance is played at `turns` pages."""
    shares = (
        [u for turn in range(turns) for u in said[(n + turn * 7) % len(pages) :: len(pages)]] for n in range(len(pages))
    )
    return [outcome for page, own in zip(pages, shares, strict=True) for outcome in play(engine, page, own, asleep)]


def _report(name: str, outcomes: Sequence[Outcome], seconds: float, mistakes: bool) -> None:
    counts = Counter(map(effect_of, outcomes))
    hourly = f"{counts['acts'] * 3600 / seconds:.1f}" if seconds else ""
    print_row(name, len(outcomes), *(f"{counts[e]} ({share(counts[e], len(outcomes))})" for e in _EFFECTS), hourly)
    for outcome in outcomes if mistakes else ():
        if effect := effect_of(outcome):
            chance = "".join(f"{ranked.chance:.2f}" for ranked in outcome.decision.ranking[:1])
            print(f"  {effect}: {outcome.heard.text!r} {chance} {outcome.decision.reply[:90]}")


def main(
    data: Path, split: str = "dev", turns: int = 4, clips: bool = True, asleep: bool = True, mistakes: bool = False
) -> None:
    """Each clip and line is played at --turns pages. Asleep, every clip of every kind is played once."""
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))
    labelled = (dev_pages if split == "dev" else training_pages)(data)
    pages = [engine.prepare(each.page.tree) for each in labelled[:: max(len(labelled) // _PAGES, 1)][:_PAGES]]
    lines = Path(__file__).with_name(f"talk-{split}.txt").read_text(encoding="utf-8").splitlines()[1:]

    def report_clips(name: str, chosen: list[Clip], turns: int, asleep: bool = False) -> None:
        outcomes = _spread(engine, pages, [clip.samples for clip in chosen], turns, asleep)
        _report(name, outcomes, turns * sum(clip.seconds for clip in chosen), mistakes)

    print_header("Heard", "Plays", "Acted on", "Asked about", "Answered from the page", "False actions an hour")
    _report("Model-written talk, as text", _spread(engine, pages, lines, turns), 0, mistakes)
    for kind in ("noise", "sentence") if clips else ():
        report_clips(f"{kind.capitalize()} clips", [clip for clip in read_clips(data) if clip.kind == kind], turns)
    if asleep:
        _report("Model-written talk, asleep", _spread(engine, pages, lines, 1, asleep=True), 0, mistakes)
        report_clips("Every clip, asleep", read_clips(data), 1, asleep=True)


if __name__ == "__main__":
    typer.run(main)
