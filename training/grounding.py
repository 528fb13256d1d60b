"""Trains the grounding model: python -m training.grounding DATA

A ranker that learned from an encoder's own training commands would trust it too far. So one encoder
is tuned on each half of the pages, each describes the other half, and their average ships.
"""

import random
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
import typer
from safetensors.numpy import load_file, save_file

from sayward.grounding.convert import convert
from sayward.grounding.encoder import TextEncoder
from sayward.grounding.features import gather
from sayward.grounding.survey import Survey
from sayward.models.store import TEXT, cache_folder, download
from sayward.page.controls import Control
from sayward.resources import RANKER, TUNING
from training import encoder
from training.generated_commands import generated_commands, prose_of
from training.labelled_pages import Command, LabelledPage, training_pages
from training.ranker import Ensemble, Example, train_ranker

_RANKERS = 4


def examples_of(pages: Sequence[LabelledPage], tuning: Path) -> Iterator[list[Example]]:
    """A list for each page."""
    source = download(TEXT.default, TEXT)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        convert(source, Path(folder), tuning)
        text_encoder = TextEncoder(Path(folder), threads=1)
        prose = [prose_of(labelled.page) for labelled in pages]
        for own, labelled in zip(prose, pages, strict=True):
            survey, chance = Survey(labelled.page, text_encoder), random.Random(labelled.path.name)
            elsewhere = [line for lines in prose if lines is not own for line in lines]
            commands = [*labelled.commands, *generated_commands(labelled.page, elsewhere, chance)]
            examples = [_example(command, survey, text_encoder, survey.controls) for command in commands]
            # Answers to a question, and commands such as "check …", are ranked among a few controls.
            for command in chance.sample(labelled.commands, len(labelled.commands) // 10):
                few = chance.sample(survey.controls, min(chance.randint(1, 6), len(survey.controls)))
                few += [c for c in survey.controls if c.id in command.targets][: chance.random() < 0.6]
                examples.append(_example(replace(command, kind="generated"), survey, text_encoder, few))
            yield examples


def _example(command: Command, survey: Survey, text_encoder: TextEncoder, among: list[Control]) -> Example:
    evidence = gather(command.say, survey, text_encoder, survey.allowed(among))
    right = [survey.controls[index].id in command.targets for index in evidence.candidates]
    nothing_fits = command.targets.isdisjoint(control.id for control in among)
    return Example(evidence, np.array([*right, nothing_fits]), command.kind, survey.answers[evidence.candidates])


def tuning_path(half: int) -> Path:
    return cache_folder() / f"encoder-half-{half}.safetensors"


def _prepare_half(half: int, data: Path, retune: bool) -> list[list[Example]]:
    pages = training_pages(data)
    if retune:
        save_file(encoder.tune(pages[1 - half :: 2], seed=half), tuning_path(half))
    return list(examples_of(pages[half::2], tuning_path(half)))


def report(ensemble: Ensemble, examples: Sequence[Example]) -> None:
    """First picks by kind, and what acting above each confidence would do."""
    rows = []
    for example in examples:
        chances = ensemble.predict(example.evidence)[:-1]
        totals = np.array([chances[example.answers == answer].sum() for answer in example.answers])
        best = np.lexsort((chances, totals))[-1]
        rows.append((example.kind, totals[best], example.right[best], not example.right[-1], example.right.any()))
    kinds, sureness, right, has_target, listed = map(np.array, zip(*rows, strict=True))
    for kind in sorted(set(kinds[has_target])):
        alike = has_target & (kinds == kind)
        print(f"{kind:12} right {right[alike].mean():.1%}, shortlisted {listed[alike].mean():.1%}")
    written = ~np.isin(kinds, ("generated", "chatter"))
    print(f"{'all':12} right {right[written & has_target].mean():.1%}")
    for least in (0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9):
        acts = sureness >= least
        print(
            f"From {least}: acts on {acts[written & has_target].mean():.1%}, "
            f"right {right[written & acts].mean():.1%}; "
            f"on {acts[kinds == 'none'].mean():.1%} where nothing fits, "
            f"and {acts[kinds == 'chatter'].mean():.1%} of chatter"
        )


def main(data: Path, retune: bool = True, hold_out: bool = False) -> None:
    """--no-retune reuses the last run's encoders. --hold-out scores a fifth of the pages, and ships nothing."""
    with ProcessPoolExecutor(2, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        pages = [page for half in pool.map(partial(_prepare_half, data=data, retune=retune), (0, 1)) for page in half]
        held = pages[::5] if hold_out else []
        examples = [e for page in pages if not any(page is h for h in held) for e in page if e.right.any()]
        ensemble = Ensemble(list(pool.map(partial(train_ranker, examples), range(_RANKERS)))).eval()
    if hold_out:
        report(ensemble, [example for page in held for example in page])
        return
    TUNING.parent.mkdir(exist_ok=True)
    tuning = encoder.average([load_file(tuning_path(half)) for half in (0, 1)])
    save_file({name: change.astype(np.float16) for name, change in tuning.items()}, TUNING)
    ensemble.export(examples[0].evidence, RANKER)


if __name__ == "__main__":
    typer.run(main)
