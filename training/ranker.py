"""The network that weighs a command's evidence, and its training."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from sayward.grounding.encoder import WIDTH
from sayward.grounding.features import Evidence

EPOCHS, _BATCH, _RATE = 5, 48, 4e-3
_WORD, _HIDDEN = 32, 96
_FAR = -1e4


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    # For each candidate, and then for "nothing fits".
    right: np.ndarray
    kind: str
    # The answer that each candidate belongs to.
    answers: np.ndarray


class Ranker(nn.Module):
    """Asks of each word whether a control accounts for it, then weighs that with the control's traits."""

    def __init__(self, sample: Evidence) -> None:
        super().__init__()
        match_width, trait_width = sample.matches.shape[-1], sample.traits.shape[-1]
        self.drop = nn.Dropout(0.15)
        self.word = nn.Linear(WIDTH, _WORD)
        self.word_facts = nn.Linear(sample.word_facts.shape[-1], _WORD)
        self.match = nn.Linear(match_width, _WORD)
        self.gate = nn.Linear(_WORD, _WORD)
        self.importance = nn.Linear(_WORD, 2)
        self.read = nn.Sequential(nn.Linear(4 * _WORD + trait_width, _HIDDEN), nn.GELU(), nn.Dropout(0.1))
        self.compare = nn.Sequential(nn.Linear(2 * _HIDDEN, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
        self.alone = nn.Linear(_HIDDEN, 1)
        self.nothing = nn.Sequential(nn.Linear(_HIDDEN + _WORD, _WORD), nn.GELU(), nn.Linear(_WORD, 1))

    def forward(self, word_vectors: Tensor, word_facts: Tensor, matches: Tensor, traits: Tensor) -> Tensor:
        """Batches are padded with zeros. The last log probability is that nothing fits."""
        is_word, is_candidate = word_facts[..., :1] > 0, traits.abs().sum(dim=-1, keepdim=True) > 0
        words = torch.tanh(self.word(self.drop(word_vectors) * 4) + self.word_facts(word_facts)) * is_word
        importance = torch.sigmoid(self.importance(words)) * is_word
        accounted = torch.relu(self.match(matches) + self.gate(words)[:, None]) * is_word[:, None]
        mean = (accounted * importance[:, None, :, :1]).sum(dim=2) / importance[:, None, :, :1].sum(dim=2)
        total = (accounted * importance[:, None, :, 1:]).sum(dim=2) / 3
        command = words.sum(dim=1) / is_word.sum(dim=1)
        seen = self.read(torch.cat([mean, total, accounted.amax(dim=2), command[:, None].expand_as(mean), traits], -1))
        alone = self.alone(seen).masked_fill(~is_candidate, _FAR)
        leaders = (seen * alone.softmax(dim=1)).sum(dim=1)
        scores = alone + self.compare(torch.cat([seen, leaders[:, None].expand_as(seen)], dim=-1))
        return torch.cat([scores[..., 0], self.nothing(torch.cat([leaders, command], -1))], dim=1).log_softmax(dim=1)


class Ensemble(nn.Module):
    """Several rankers' mean is surer where they agree, and less sure where they do not."""

    def __init__(self, rankers: Sequence[Ranker]) -> None:
        super().__init__()
        self.rankers = nn.ModuleList(rankers)

    def forward(self, word_vectors: Tensor, word_facts: Tensor, matches: Tensor, traits: Tensor) -> Tensor:
        inputs = [tensor[None] for tensor in (word_vectors, word_facts, matches, traits)]
        return torch.cat([ranker(*inputs) for ranker in self.rankers]).exp().mean(dim=0)

    def predict(self, evidence: Evidence) -> np.ndarray:
        with torch.no_grad():
            return np.asarray(self(*map(torch.from_numpy, evidence.inputs().values())))

    def export(self, sample: Evidence, path: Path) -> None:
        inputs = sample.inputs()
        axes = {name: {0: "words"} for name in inputs} | {
            "matches": {0: "controls", 1: "words"},
            "traits": {0: "controls"},
        }
        tensors = tuple(map(torch.from_numpy, inputs.values()))
        torch.onnx.export(self, tensors, path, input_names=list(inputs), dynamic_axes=axes, dynamo=False)


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    batch = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def train_ranker(examples: Sequence[Example], seed: int) -> Ranker:
    torch.manual_seed(seed)
    chance, ranker = random.Random(seed), Ranker(examples[0].evidence)
    optimiser = torch.optim.AdamW(ranker.parameters(), _RATE, weight_decay=0.1)
    steps = EPOCHS * -(-len(examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps, pct_start=0.15)
    for _ in range(EPOCHS):
        # Roughly by length, to waste little on padding, but not so strictly that a batch is all of one kind.
        order = sorted(examples, key=lambda example: len(example.evidence.word_facts) + chance.uniform(0, 5))
        batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
        for batch in chance.sample(batches, len(batches)):
            inputs = map(_padded, zip(*(example.evidence.inputs().values() for example in batch), strict=True))
            right = torch.cat([_padded([e.right[:-1] for e in batch]), _padded([e.right[-1:] for e in batch])], dim=1)
            (-ranker(*inputs).masked_fill(~right, _FAR).logsumexp(dim=1).mean()).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    ranker.eval()
    return ranker
