"""A labelled page as the tensors that the learned models read, made once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import torch
from torch import Tensor

from sayward.page.controls import Control
from sayward_lm.words import identifier_words, terms
from training.baselines.geometry import neighbours, visual_features
from training.labelled_pages import LabelledPage

MAX_WORDS = 10
# Tags, ids and classes are hashed to this many rows. Row 0 is padding, as it is for words.
STRING_ROWS = 4096
_TEXT_ATTRIBUTES = ("aria-label", "title", "placeholder", "alt", "name")


@dataclass(frozen=True)
class PageTensors:
    # The vocabulary's row for each word on this page. Words below index this, so a step touches few rows.
    words: Tensor
    # A row a command.
    commands: Tensor
    # A row a control.
    text: Tensor
    attributes: Tensor
    text_then_attributes: Tensor
    tag: Tensor
    ids: Tensor
    classes: Tensor
    visual: Tensor
    neighbours: Tensor
    # Commands by controls: whether the control is a right answer, and how many words the two share.
    right: Tensor
    overlap: Tensor


def page_tensors(labelled: LabelledPage, vocabulary: dict[str, int]) -> PageTensors:
    """Adds the page's new words to `vocabulary`. The page must have controls and commands."""
    controls = labelled.page.controls
    local = {"": 0}

    def numbered(text: str) -> list[int]:
        return [local.setdefault(word, len(local)) for word in _words(text)]

    commands = _padded([numbered(command.say) for command in labelled.commands])
    text = [numbered(control.text) for control in controls]
    attributes = [numbered(_attribute_text(control)) for control in controls]
    joined = _padded([first + second for first, second in zip(text, attributes, strict=True)])
    said = torch.zeros(len(commands), len(local)).scatter_(1, commands, (commands > 0).float())
    return PageTensors(
        words=torch.tensor([vocabulary.setdefault(word, len(vocabulary)) for word in local]),
        commands=commands,
        text=_padded(text),
        attributes=_padded(attributes),
        text_then_attributes=joined,
        tag=torch.tensor([_hashed("tag", control.node.tag) for control in controls]),
        ids=_string_rows(controls, "id"),
        classes=_string_rows(controls, "class"),
        visual=torch.from_numpy(visual_features(labelled.page)),
        neighbours=torch.from_numpy(neighbours(labelled.page)),
        right=torch.tensor([[c.id in command.targets for c in controls] for command in labelled.commands]),
        overlap=said[:, joined].sum(-1),
    )


@lru_cache(maxsize=10_000)
def _words(text: str) -> list[str]:
    return terms(text)[:MAX_WORDS]


def _attribute_text(control: Control) -> str:
    """The label stands for what the paper would find on other elements, such as the alt text of a link's image."""
    texts = dict.fromkeys((control.label, *map(control.node.attr, _TEXT_ATTRIBUTES)))
    return " ".join(text for text in texts if text != control.text)


def _hashed(kind: str, token: str) -> int:
    return 1 + crc32(f"{kind} {token.lower()}".encode()) % (STRING_ROWS - 1)


def _string_rows(controls: Sequence[Control], name: str) -> Tensor:
    tokens = (filter(str.isalpha, identifier_words(control.node.attr(name))) for control in controls)
    return _padded([[_hashed(name, token) for token in own] for own in tokens])


def _padded(rows: list[list[int]]) -> Tensor:
    return torch.tensor([(row + [0] * MAX_WORDS)[:MAX_WORDS] for row in rows])
