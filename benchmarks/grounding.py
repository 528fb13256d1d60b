"""Finding the control that is meant, on the dev pages: python -m benchmarks.grounding DATA"""

from collections import Counter
from pathlib import Path

import typer

from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward.trial import Case, Trial
from training.labelled_pages import dev_pages, training_pages


def main(data: Path, baselines: bool = True, mistakes: bool = False) -> None:
    """Each command goes through all of `sayward try`. --no-baselines needs no torch."""
    trial, pages = Trial(Engine(lambda: WhisperRecogniser(prepared_model()))), dev_pages(data)
    commands = [command for page in pages for command in page.commands]
    picks: list[int | None] = []
    outcomes = Counter[tuple[str, str]]()
    for labelled in pages:
        nodes = {labelled.page.selector(control.id): control.id for control in labelled.page.controls}
        for command in labelled.commands:
            result = trial.run(Case(page=labelled.path, say=command.say))
            named = [nodes.get(selector or "", -1) for selector in [s.selector for s in result.steps] or result.choices]
            picks.append(named[0] if named else None)
            is_right = picks[-1] in command.targets
            if result.steps and not result.confirm:
                outcome = "acts rightly" if is_right else "acts wrongly"
            else:
                outcome = (
                    "says nothing fits" if not named else "offers it" if command.targets & {*named} else "asks in vain"
                )
            outcomes["has a target" if command.targets else "has none", outcome] += 1
            if mistakes and not is_right and (command.targets or outcome == "acts wrongly"):
                print(f"{labelled.path.name}, {command.kind}: {command.say!r} {outcome}. {result.reply}")

    columns = {"Sayward": picks}
    if baselines:
        from training.baselines import first_picks

        columns |= first_picks(training_pages(data), pages)
    print_header("Kind", "Commands", *columns)
    for kind in [*sorted({command.kind for command in commands if command.targets}), "all"]:
        rows = [n for n, command in enumerate(commands) if command.targets and kind in (command.kind, "all")]
        right = (sum(column[n] in commands[n].targets for n in rows) for column in columns.values())
        print_row(kind, len(rows), *(share(count, len(rows)) for count in right))
    _print_outcomes(outcomes)

    print_header("Recordings that are no command", "Count", "Acted on", "Asked about")
    clips = read_clips(data)
    for kind in ("sentence", "noise"):
        chosen = [clip for clip in clips if clip.kind == kind]
        cases = [Case(page=pages[n * len(pages) // len(chosen)].path, audio=c.file) for n, c in enumerate(chosen)]
        results = [trial.run(case) for case in cases]
        print_row(kind, len(cases), sum(bool(r.steps) for r in results), sum(bool(r.choices) for r in results))


def _print_outcomes(outcomes: Counter[tuple[str, str]]) -> None:
    names = ("acts rightly", "acts wrongly", "offers it", "asks in vain", "says nothing fits")
    print_header("The command", *(name.capitalize() for name in names))
    for row in ("has a target", "has none"):
        print_row(row, *(outcomes[row, name] for name in names))
    with_target = sum(outcomes["has a target", name] for name in names)
    right = outcomes["has a target", "acts rightly"]
    acted = right + outcomes["has a target", "acts wrongly"]
    print(
        f"\nIt acts unasked on {share(acted, with_target)} of commands that have a target, and "
        f"{share(right, acted + outcomes['has none', 'acts wrongly'])} of all its unasked actions are right."
    )


if __name__ == "__main__":
    typer.run(main)
