"""The three models of PhraseNode (Pasupat and others, 2018), as baselines."""

from sayward.grounding.retrieval import NameIndex
from training.labelled_pages import LabelledPage


def first_picks(train: list[LabelledPage], test: list[LabelledPage]) -> dict[str, list[int | None]]:
    """Trains each model with fixed seeds, and gives the node that it picks for every test command, page by page."""
    # Imported late, so that reading the release does not need torch.
    from training.baselines.learning import learned_picks

    return {"retrieval": retrieval_picks(test)} | learned_picks(train, test)


def retrieval_picks(pages: list[LabelledPage]) -> list[int | None]:
    picks: list[int | None] = []
    for labelled in pages:
        index = NameIndex(labelled.page.controls)
        for command in labelled.commands:
            hits = index.search(command.say)
            picks.append(hits[0].control.id if hits else None)
    return picks
