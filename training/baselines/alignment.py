"""The alignment model: convolutions read how like each word of a command is to each word of a control."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.baselines.geometry import VISUAL_FEATURES
from training.baselines.tensors import MAX_WORDS, STRING_ROWS, PageTensors

_CHANNELS, _TAG_WIDTH, _HIDDEN = 8, 10, 32


class AlignmentModel(nn.Module):
    negatives = 20

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Sequential(
            nn.Conv2d(1, _CHANNELS, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(_CHANNELS, _CHANNELS, 3, padding=1),
            nn.MaxPool2d(2),
            nn.ReLU(),
            nn.Flatten(),
        ).to(memory_format=torch.channels_last)
        self.tags = nn.Parameter(torch.zeros(STRING_ROWS, _TAG_WIDTH))
        width = _CHANNELS * (MAX_WORDS // 2) ** 2 + _TAG_WIDTH + VISUAL_FEATURES
        self.score = nn.Sequential(nn.Linear(width, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1))

    def forward(self, page: PageTensors, vectors: Tensor, commands: Tensor, candidates: Tensor) -> Tensor:
        # Each word of the page is compared once, and the matrices are gathered from that.
        likeness = vectors @ functional.embedding(commands, vectors).flatten(0, 1).T
        words = page.text_then_attributes[candidates]
        rows = words * len(commands) + torch.arange(len(commands))[:, None, None]
        matrices = likeness.view(-1, MAX_WORDS).index_select(0, rows.flatten()).view(-1, 1, MAX_WORDS, MAX_WORDS)
        flat = candidates.flatten()
        features = [self.read(matrices), self.tags.index_select(0, page.tag[flat]), page.visual[flat]]
        return self.score(torch.cat(features, 1)).view(candidates.shape)
