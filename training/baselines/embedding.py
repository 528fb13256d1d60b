"""The embedding model: a command and a control are encoded apart, and then compared."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.baselines.geometry import NO_NEIGHBOUR, SIDES, VISUAL_FEATURES
from training.baselines.tensors import STRING_ROWS, PageTensors
from training.baselines.vectors import WIDTH

_STRING_WIDTH = 16
# Products of unit vectors are too small for a softmax until they are scaled.
_SHARPNESS = 12


def _average(rows: Tensor, table: Tensor) -> Tensor:
    return functional.embedding_bag(rows, table, mode="mean", padding_idx=0)


class EmbeddingModel(nn.Module):
    negatives = 256

    def __init__(self, with_neighbours: bool = False) -> None:
        super().__init__()
        self.with_neighbours = with_neighbours
        self.strings = nn.Parameter(torch.zeros(STRING_ROWS, _STRING_WIDTH))
        self.encode = nn.Linear(2 * WIDTH + 3 * _STRING_WIDTH + VISUAL_FEATURES, WIDTH)
        # One linear layer over the command, the control and their product, in parts so that no pair is ever built.
        # The command's own part is left out: it is the same for every control.
        width = WIDTH * (1 + SIDES * with_neighbours)
        self.of_control = nn.Parameter(torch.zeros(width))
        self.of_product = nn.Parameter(torch.zeros(width))
        # It starts as the cosine of average word vectors, since there are few commands to learn that from.
        with torch.no_grad():
            self.encode.weight.mul_(0.1)[:, : 2 * WIDTH] = torch.eye(WIDTH).repeat(1, 2)
            self.encode.bias.mul_(0.1)
            self.of_product[:WIDTH] = 1

    def forward(self, page: PageTensors, vectors: Tensor, commands: Tensor, candidates: Tensor) -> Tensor:
        texts = [_average(words, vectors) for words in (page.text, page.attributes)]
        strings = [_average(rows, self.strings) for rows in (page.tag[:, None], page.ids, page.classes)]
        controls = functional.normalize(self.encode(torch.cat([*texts, *strings, page.visual], 1)))
        said = functional.normalize(_average(commands, vectors))
        if self.with_neighbours:
            beside = functional.embedding(page.neighbours - NO_NEIGHBOUR, functional.pad(controls, (0, 0, 1, 0)))
            controls, said = torch.cat([controls, beside.flatten(1)], 1), said.repeat(1, 1 + SIDES)
        scores = (said * self.of_product + self.of_control) @ controls.T
        return _SHARPNESS * scores.gather(1, candidates)
