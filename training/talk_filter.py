"""Trains the model that tells talk in the room from words for the browser: python -m training.talk_filter DATA"""

import random
import re
from itertools import product
from pathlib import Path

import numpy as np
import torch
import typer
from safetensors.numpy import save_file

from sayward.commands.stray import WEIGHTS, as_read
from sayward.grounding.encoder import WIDTH, TextEncoder
from sayward.models.store import TEXT, prepared_model
from training.labelled_pages import COMMANDS, training_pages

_HERE = Path(__file__).parent
_HIDDEN, _STEPS = 48, 400
# So that no one pattern outweighs the lines that were written out.
_MOST_A_PATTERN = 90


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def _spelled_out(path: Path, chance: random.Random) -> list[str]:
    texts = []
    for line in _lines(path):
        every = ["".join(words) for words in product(*(part.split("|") for part in re.split(r"[{}]", line)))]
        texts += chance.sample(every, min(len(every), _MOST_A_PATTERN))
    return texts


def main(data: Path) -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    talk = _lines(COMMANDS / "chatter.txt") + _spelled_out(_HERE / "talk" / "room.txt", chance)
    talk += _lines(_HERE.parent / "benchmarks" / "talk-train.txt")
    meant = [command.say for page in training_pages(data) for command in page.commands if command.targets]
    meant += _spelled_out(_HERE / "talk" / "browser.txt", chance)
    vectors = torch.tensor(TextEncoder(prepared_model(None, TEXT)).embed([as_read(text) for text in talk + meant]))
    labels = torch.tensor([1.0] * len(talk) + [0.0] * len(meant))
    inner, outer = torch.nn.Linear(WIDTH, _HIDDEN), torch.nn.Linear(_HIDDEN, 1)
    model = torch.nn.Sequential(torch.nn.Dropout(0.3), inner, torch.nn.ReLU(), outer)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=1e-4)
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=torch.tensor(len(meant) / len(talk)) ** 0.5)
    for _ in range(_STEPS):
        optimiser.zero_grad()
        loss(model(vectors)[:, 0], labels).backward()
        optimiser.step()
    layers = {"inner": inner, "outer": outer}
    weights = {
        f"{n}.{k}": v.numpy().astype(np.float16) for n, layer in layers.items() for k, v in layer.state_dict().items()
    }
    save_file(weights, WEIGHTS)
    print(f"Trained on {len(talk)} lines of talk and {len(meant)} commands.")


if __name__ == "__main__":
    typer.run(main)
