"""Tunes MiniLM, by low-rank changes, to put a command near the control that it means."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from torch import nn
from transformers import AutoModel

from sayward.grounding.encoder import load_tokenizer
from sayward.grounding.wording import description, hidden_words, plain_words
from sayward.models.store import TEXT
from training.labelled_pages import COMMANDS, LabelledPage

RANK, EPOCHS, RATE = 24, 4, 1.2e-3
_SHARPNESS = 20
# A command that nothing serves should be less like every control than this.
_NO_MATCH = 0.42
_COMMONEST_OFFERS = 250
_COMMANDS_A_STEP, _CONTROLS_A_STEP, _OFFERS_A_STEP = 40, 76, 36


@dataclass(frozen=True)
class Contest:
    """Some commands, some controls, and for each command which of them are right."""

    commands: list[str]
    controls: list[str]
    right: list[list[bool]]


def read_offers() -> list[tuple[list[str], list[str]]]:
    """Each offer's names, and the ways of asking for it."""
    paths = [COMMANDS / "offers.txt", *sorted(COMMANDS.glob("offers-*.txt"))]
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    halves = (line.split(" = ") for line in lines if line)
    return [(names.split("; "), asks.split("; ")) for names, asks in halves]


class _Adapted(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, RANK))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.base(x) + x @ self.down.T @ self.up.T


def _page_contests(labelled: LabelledPage, chance: random.Random) -> Iterator[Contest]:
    page = labelled.page
    texts = {control.id: description(control, hidden_words(control, page)) for control in page.controls}
    # An ordinal says little about its control's own words.
    commands = [
        c
        for c in labelled.commands
        if c.kind not in ("ordinal", "literal") and (not c.targets or c.targets & texts.keys())
    ]
    chance.shuffle(commands)
    parts = max(round(len(commands) / _COMMANDS_A_STEP), 1)
    for batch in filter(None, (commands[part::parts] for part in range(parts))):
        wanted = [{texts[node] for node in command.targets if node in texts} for command in batch]
        others = sorted(set(texts.values()))
        chance.shuffle(others)
        controls = list(dict.fromkeys([*(chance.choice(sorted(w)) for w in wanted if w), *others]))[:_CONTROLS_A_STEP]
        yield Contest([command.say for command in batch], controls, [[c in w for c in controls] for w in wanted])


def _offer_contest(offers: list[tuple[list[str], list[str]]], chance: random.Random) -> Contest:
    # Offers that stand together in the file are on one subject, and so are hard to tell apart.
    start = chance.randrange(len(offers))
    near = (offers + offers)[start : start + _OFFERS_A_STEP * 2 // 3]
    chosen = near + chance.sample(offers[:_COMMONEST_OFFERS], _OFFERS_A_STEP // 3)
    controls = [chance.choice(names) for names, _ in chosen]
    right = [[control in names for control in controls] for names, _ in chosen]
    shown = [f"; icon {c.removeprefix('fa-').replace('-', ' ')}" if c.islower() else c for c in controls]
    return Contest([chance.choice(asks) for _, asks in chosen], shown, right)


def tune(pages: Sequence[LabelledPage], seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    chance, offers = random.Random(seed), read_offers()
    tokenizer = load_tokenizer(Path(hf_hub_download(TEXT.default, "tokenizer.json")))
    model = AutoModel.from_pretrained(TEXT.default, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
    model.requires_grad_(False).to(torch.bfloat16).train()
    adapters = {name: _Adapted(part) for name, part in model.named_modules() if isinstance(part, nn.Linear)}
    for name, adapter in adapters.items():
        model.set_submodule(name, adapter)

    def embed(texts: list[str]) -> torch.Tensor:
        rows = [tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        means = []
        # Texts of like length go together, to waste little on padding.
        for chunk in np.array_split(order, 4):
            tokens = nn.utils.rnn.pad_sequence([torch.tensor(rows[index]) for index in chunk], batch_first=True)
            with torch.autocast("cpu", torch.bfloat16):
                states = model(input_ids=tokens, attention_mask=tokens > 0).last_hidden_state
            means.append((states.float() * (tokens > 0)[..., None]).sum(dim=1))
        return nn.functional.normalize(torch.cat(means))[np.argsort(order)]

    steps = []
    for _ in range(EPOCHS):
        epoch = [contest for page in pages for contest in _page_contests(page, chance)]
        steps += chance.sample(epoch, len(epoch))
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(steps), pct_start=0.1)
    for number, from_page in enumerate(steps):
        contests = (from_page, _offer_contest(offers, chance))
        lists = [texts for c in contests for texts in ([" ".join(plain_words(s)) for s in c.commands], c.controls)]
        vectors = embed([text for texts in lists for text in texts]).split([len(texts) for texts in lists])
        losses = [_loss(vectors[2 * n] @ vectors[2 * n + 1].T, torch.tensor(c.right)) for n, c in enumerate(contests)]
        (losses[0] + 0.7 * losses[1]).backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if number % 50 == 0:
            print(f"Encoder {seed}: step {number} of {len(steps)}, loss {losses[0].item():.2f}", flush=True)
    return {f"{n}.{part}": getattr(a, part).detach().numpy() for n, a in adapters.items() for part in ("down", "up")}


def _loss(likeness: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    scores = (nn.functional.pad(likeness, (0, 1), value=_NO_MATCH) * _SHARPNESS).log_softmax(dim=1)
    right = torch.cat([right, ~right.any(dim=1, keepdim=True)], dim=1)
    return -scores.masked_fill(~right, -1e4).logsumexp(dim=1).mean()


def average(tunings: Sequence[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    """The mean of several low-rank changes is one of higher rank."""
    return {
        name: np.concatenate([t[name] for t in tunings])
        if name.endswith("down")
        else np.concatenate([t[name] for t in tunings], axis=1) / len(tunings)
        for name in tunings[0]
    }
