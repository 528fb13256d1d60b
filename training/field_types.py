"""Trains the field-type classifier: python -m training.field_types DATA"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from sayward.filling.clues import clues_of
from sayward.filling.questions import find_questions
from sayward.page.page import Page
from sayward_lm.field_clues import Clues, features
from sayward_lm.field_network import NEIGHBOURS, REACH, SHIPPED_WEIGHTS, FieldNetwork, known_rows
from sayward_lm.field_types import CLASS_OF_TYPE, TYPES, classify
from training.generated_forms import generate_forms
from training.labelled_forms import LabelledPage, read_forms

_FEATURES, _WIDTH, _HIDDEN = 24_000, 64, 96
_GENERATED_FORMS = 4000
_FORMS_A_BATCH = 32
_FEATURE_DROPOUT = 0.3
_UNLABELLED = -100
# These labels are a browser's guesses.
_WEIGHT_OF_SOURCE = {"duckduckgo-generated": 0.4, "generated": 0.5}


@dataclass(frozen=True)
class Form:
    source: str
    site: str
    language: str
    clues: Sequence[Clues]
    types: Sequence[str | None]


@dataclass(frozen=True)
class Encoded:
    # For each field, its features' rows in each view of it: whole, by its label alone, and without its label.
    views: list[list[NDArray[np.intp]]]
    targets: list[int]
    weight: float


class Model(nn.Module):
    """The same layers as FieldNetwork."""

    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(feature_count, _WIDTH, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.05)
        self.alone = nn.Linear(_WIDTH, len(TYPES))
        self.hidden = nn.Linear(_WIDTH * (len(NEIGHBOURS) + 2), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, len(TYPES))
        self.dropout = nn.Dropout(0.2)

    def forward(self, rows: Tensor, counts: Tensor, form_of_field: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each field alone, and among its neighbours."""
        total = self.embeddings(rows, counts.cumsum(0) - counts)
        own = self.dropout((total / counts.clamp(min=1).sqrt()[:, None]).relu())
        # Gaps between the forms keep one from seeing the next.
        places = torch.arange(len(own)) + REACH * (form_of_field + 1)
        spread = own.new_zeros(int(places[-1]) + REACH + 1, _WIDTH).index_copy(0, places, own)
        running = functional.pad(spread.cumsum(0), (0, 0, 1, 0))
        around = (running[places + REACH + 1] - running[places - REACH] - own) / REACH
        context = torch.cat([own, *(spread[places + offset] for offset in NEIGHBOURS), around], dim=1)
        alone = self.alone(own)
        return alone, alone + self.output(self.dropout(self.hidden(context).relu()))


def real_forms(pages: Iterable[LabelledPage]) -> list[Form]:
    forms = []
    for page in pages:
        for _, group in groupby(find_questions(Page(page.tree), with_hidden=True), key=lambda q: q.form):
            questions = list(group)
            types = [next((page.types[c.id] for c in q.controls if c.id in page.types), None) for q in questions]
            if any(types):
                forms.append(Form(page.source, page.site, page.language, list(map(clues_of, questions)), types))
    return forms


def generated_forms(seed: int) -> list[Form]:
    return [
        Form("generated", str(number), "en", [clues for clues, _ in form], [kind for _, kind in form])
        for number, form in enumerate(generate_forms(_GENERATED_FORMS, seed))
    ]


def choose_vocabulary(forms: Sequence[Form]) -> NDArray[np.uint32]:
    """The features that most sites share: one site's own say nothing about the next."""
    of_site: dict[str, set[int]] = defaultdict(set)
    for form in forms:
        of_site[form.site].update(feature for clues in form.clues for feature in features(clues))
    sites = Counter(feature for found in of_site.values() for feature in sorted(found))
    return np.array(sorted(feature for feature, count in sites.most_common(_FEATURES) if count > 1), np.uint32)


def encode(form: Form, vocabulary: NDArray[np.uint32]) -> Encoded:
    def views(clues: Clues) -> list[Clues]:
        if form.source == "generated":
            return [clues] * 3
        return [clues, replace(clues, attributes={}) if clues.label else clues, replace(clues, label="")]

    return Encoded(
        [[known_rows(vocabulary, features(view)) for view in views(clues)] for clues in form.clues],
        [TYPES.index(kind) if kind else _UNLABELLED for kind in form.types],
        _WEIGHT_OF_SOURCE.get(form.source, 1.0),
    )


def batch_loss(model: Model, batch: Sequence[Encoded], random: np.random.Generator) -> Tensor:
    fields = [views for form in batch for views in form.views]
    chosen = random.choice(3, len(fields), p=(0.7, 0.2, 0.1))
    bags = [views[view] for views, view in zip(fields, chosen, strict=True)]
    bags = [bag[random.random(len(bag)) > random.uniform(0, 2 * _FEATURE_DROPOUT)] for bag in bags]
    form_of_field = torch.tensor([number for number, form in enumerate(batch) for _ in form.views])
    outputs = model(torch.from_numpy(np.concatenate(bags)), torch.tensor(list(map(len, bags))), form_of_field)
    targets = torch.tensor([target for form in batch for target in form.targets])
    weights = torch.tensor([form.weight for form in batch])[form_of_field]
    alone, together = (functional.cross_entropy(o, targets, reduction="none", label_smoothing=0.02) for o in outputs)
    return ((together + 0.5 * alone) * weights).mean()


def train(forms: Sequence[Form], epochs: int, seed: int) -> FieldNetwork:
    torch.manual_seed(seed)
    vocabulary = choose_vocabulary(forms)
    encoded = [encode(form, vocabulary) for form in forms]
    model, random, shuffler = Model(len(vocabulary)), np.random.default_rng(seed), Random(seed)
    starts = range(0, len(encoded), _FORMS_A_BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, epochs * len(starts), pct_start=0.1)
    for _ in range(epochs):
        shuffler.shuffle(encoded)
        for start in starts:
            optimiser.zero_grad()
            torch.autograd.backward(batch_loss(model, encoded[start : start + _FORMS_A_BATCH], random))
            optimiser.step()
            schedule.step()
    return export(model, vocabulary)


def export(model: Model, vocabulary: NDArray[np.uint32]) -> FieldNetwork:
    layers = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    embeddings = layers.pop("embeddings.weight")
    scale = np.abs(embeddings).max(axis=0) / 127
    return FieldNetwork(TYPES, vocabulary, np.round(embeddings / scale).astype(np.int8), {**layers, "scale": scale})


def main(data: Path, out: Path = SHIPPED_WEIGHTS, epochs: int = 14, seed: int = 0, hold_out: bool = False) -> None:
    """--hold-out keeps a fifth of the training sites back and scores them, for choosing settings without dev."""
    torch.set_num_threads(1)
    forms = real_forms(read_forms(data, "train"))
    held = {form.site for form in forms if hold_out and crc32(form.site.encode()) % 5 == 0}
    network = train([form for form in forms if form.site not in held] + generated_forms(seed), epochs, seed)
    if not hold_out:
        network.save(out)
        print(f"Wrote {out}: {len(network.vocabulary):,} features, {out.stat().st_size:,} bytes.")
        return
    right = [
        CLASS_OF_TYPE[guess] == CLASS_OF_TYPE[kind]
        for form in forms
        if form.site in held and form.language == "en"
        for guess, kind in zip(classify(form.clues, network), form.types, strict=True)
        if kind
    ]
    print(f"Class right on held-out English sites: {np.mean(right):.1%} of {len(right)} fields.")


if __name__ == "__main__":
    typer.run(main)
