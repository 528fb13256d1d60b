"""Trains and scores the baselines: python -m training.baselines DATA, or --phrasenode DIR"""

from pathlib import Path
from typing import Annotated

import typer

from benchmarks.table import print_header, print_row, share
from sayward.errors import UserError
from training.baselines import first_picks
from training.baselines.release import DATASET, release_pages
from training.labelled_pages import LabelledPage, dev_pages, training_pages


def print_scores(train: list[LabelledPage], test: list[LabelledPage]) -> None:
    targets = [command.targets for labelled in test for command in labelled.commands]
    total = sum(map(bool, targets))
    if not total:
        raise UserError("No command to be scored has a target: check the data.")
    picks = first_picks(train, test)
    print_header("Model", f"First pick right, of {total:,}")
    for name, nodes in picks.items():
        print_row(name, share(sum(node in right for node, right in zip(nodes, targets, strict=True)), total))
    reachable = sum(any(map(p.page.control, command.targets)) for p in test for command in p.commands)
    print(f"\n{share(reachable, total)} of the targets are controls, and only those can be picked.")


def main(
    data: Annotated[Path | None, typer.Argument(help="Sayward's data folder. Dev is scored.")] = None,
    phrasenode: Annotated[Path | None, typer.Option(help="The release's folder, which holds data and infos.")] = None,
    dataset: Annotated[str, typer.Option(help="The release's set of examples.")] = DATASET,
    split: Annotated[str, typer.Option(help="The release's split to score.")] = "test",
) -> None:
    try:
        if data and not phrasenode:
            print_scores(training_pages(data), dev_pages(data))
        elif phrasenode and not data:
            print_scores(release_pages(phrasenode, "train", dataset), release_pages(phrasenode, split, dataset))
        else:
            raise UserError("Give either DATA or --phrasenode DIR.")
    except (UserError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from error


if __name__ == "__main__":
    typer.run(main)
