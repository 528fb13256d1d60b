"""Trains the embedding and alignment models, and asks them for their picks."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayward.errors import UserError
from training.baselines.alignment import AlignmentModel
from training.baselines.embedding import EmbeddingModel
from training.baselines.tensors import PageTensors, page_tensors
from training.baselines.vectors import word_vectors
from training.labelled_pages import LabelledPage

Model = EmbeddingModel | AlignmentModel

MODELS: dict[str, Callable[[], Model]] = {
    "embedding": EmbeddingModel,
    "embedding with neighbours": partial(EmbeddingModel, with_neighbours=True),
    "alignment": AlignmentModel,
}
_SEED, _EPOCHS = 0, 6
_COMMANDS_A_STEP = 32
_WORD_RATE = 2e-3
_RATES = {EmbeddingModel: 1e-3, AlignmentModel: 3e-3}
# This many negatives are the controls that share most words with the command. The rest are random.
_LURES = 10


def learned_picks(train: list[LabelledPage], test: list[LabelledPage]) -> dict[str, list[int | None]]:
    # A test word that training never sees keeps its starting vector, so sharing the vocabulary leaks nothing.
    vocabulary = {"": 0}
    lessons = [page_tensors(p, vocabulary) for p in train if p.page.controls and p.commands]
    if not any(page.right.any() for page in lessons):
        raise UserError("No training command has a control as its target: check the data.")
    questions = [page_tensors(p, vocabulary) if p.page.controls and p.commands else None for p in test]
    start = torch.from_numpy(word_vectors(list(vocabulary)))
    picks: dict[str, list[int | None]] = {name: [] for name in MODELS}
    for name, make in MODELS.items():
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(_SEED)
            model, words = make(), nn.Embedding.from_pretrained(start.clone(), freeze=False, padding_idx=0, sparse=True)
            _fit(model, words, lessons)
        for labelled, page in zip(test, questions, strict=True):
            if page is None:
                picks[name] += [None] * len(labelled.commands)
            else:
                picks[name] += [labelled.page.controls[index].id for index in _best(model, words, page)]
    return picks


def sample_candidates(right: Tensor, overlap: Tensor, negatives: int) -> tuple[Tensor, Tensor]:
    """For each command, a right control and then wrong ones, with the log of how many controls each stands for.

    Without those weights the lures would be over-counted, and a model would learn to distrust shared words.
    """
    noise = torch.rand(right.shape)
    answer = (noise + right).argmax(1, keepdim=True)
    lures = (overlap + noise).masked_fill(right, -1).topk(min(_LURES, right.shape[1])).indices
    rest = ~right.scatter(1, lures, True)
    others = torch.rand(right.shape).masked_fill(~rest, -1).topk(min(negatives - _LURES, right.shape[1])).indices
    drawn = rest.gather(1, others)
    each = rest.sum(1, keepdim=True) / drawn.sum(1, keepdim=True).clamp(min=1)
    weights = torch.cat([torch.ones(answer.shape), (~right.gather(1, lures)).float(), drawn * each], 1)
    return torch.cat([answer, lures, others], 1), weights.log()


def _fit(model: Model, words: nn.Embedding, pages: list[PageTensors]) -> None:
    optimisers = [
        torch.optim.Adam(model.parameters(), _RATES[type(model)], fused=True),
        torch.optim.SparseAdam(words.parameters(), _WORD_RATE),
    ]
    answerable = [(page, page.right.any(1).nonzero()[:, 0]) for page in pages if page.right.any()]
    for _ in range(_EPOCHS):
        steps = [
            (page, batch)
            for page, rows in answerable
            for batch in rows[torch.randperm(len(rows))].tensor_split(-(-len(rows) // _COMMANDS_A_STEP))
        ]
        for step in torch.randperm(len(steps)).tolist():
            page, batch = steps[step]
            candidates, weights = sample_candidates(page.right[batch], page.overlap[batch], model.negatives)
            scores = model(page, words(page.words), page.commands[batch], candidates)
            functional.cross_entropy(scores + weights, torch.zeros_like(batch)).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()


@torch.no_grad()
def _best(model: Model, words: nn.Embedding, page: PageTensors) -> list[int]:
    vectors, every = words(page.words), torch.arange(len(page.text))
    return [
        index
        for commands in page.commands.split(_COMMANDS_A_STEP)
        for index in model(page, vectors, commands, every.expand(len(commands), -1)).argmax(1).tolist()
    ]
