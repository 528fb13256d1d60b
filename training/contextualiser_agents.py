"""Agents that choose a control from an account's text, and see nothing else of the page."""

import html
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from sayward.context.catalogue import telling_terms
from sayward.grounding.model import Grounder, GroundingModel
from sayward.page.html import parse_html
from sayward.page.page import Page

# Scores each line for a task.
Agent = Callable[[str, list[str]], Sequence[float]]

CROSS_ENCODER, HELD_OUT = "cross-encoder/ms-marco-MiniLM-L6-v2", "intfloat/e5-small-v2"
_NUMBERED = re.compile(r"^\[(\d+)\] (.*)$", re.M)
_AS_TENSORS = {"padding": True, "truncation": True, "max_length": 64, "return_tensors": "pt"}
_BATCH = 6


def choice(agent: Agent, task: str, text: str) -> int | None:
    """The number of the chosen line. The lines are sorted first, so that their order gives nothing away."""
    numbered = sorted((line, int(number)) for number, line in _NUMBERED.findall(text))
    scores = list(agent(task, [line for line, _ in numbered])) if numbered else []
    return numbered[scores.index(max(scores))][1] if numbered else None


def word_overlap(task: str, lines: list[str]) -> list[float]:
    """BM25, with each word counted once."""
    wanted, bags = telling_terms(task), [telling_terms(line) for line in lines]
    holders = Counter(term for bag in bags for term in bag)
    usual = max(holders.total() / len(bags), 1)
    return [
        sum(math.log1p(len(bags) / holders[term]) for term in sorted(bag & wanted)) / (1.3 + 0.9 * len(bag) / usual)
        for bag in bags
    ]


def sentence_encoder(model: GroundingModel) -> Agent:
    return lambda task, lines: (model.encoder.embed(lines) @ model.encoder.embed([task])[0]).tolist()


def grounding_ranker(model: GroundingModel) -> Agent:
    """Reads the lines as a page of links."""

    def score(task: str, lines: list[str]) -> list[float]:
        page = Page(parse_html("".join(f'<p><a href="/{n}">{html.escape(line)}</a>' for n, line in enumerate(lines))))
        chances = {ranked.control: ranked.chance for ranked in Grounder(page, lambda: model).rank(task, page.controls)}
        return [chances.get(control, 0) for control in page.controls]

    return score


def cross_encoder() -> Agent:
    tokenizer = AutoTokenizer.from_pretrained(CROSS_ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()
    known: dict[tuple[str, str], float] = {}

    def score(task: str, lines: list[str]) -> list[float]:
        for batch in _batches([line for line in lines if (task, line) not in known]):
            pairs = tokenizer([task] * len(batch), batch, **_AS_TENSORS)
            with torch.inference_mode():
                known.update(zip(((task, line) for line in batch), model(**pairs).logits[:, 0].tolist(), strict=True))
        return [known[task, line] for line in lines]

    return score


def held_out_encoder() -> Agent:
    """For measuring only. It shares no weights with the others, and gives no reward."""
    tokenizer, model = AutoTokenizer.from_pretrained(HELD_OUT), AutoModel.from_pretrained(HELD_OUT).eval()
    known: dict[str, torch.Tensor] = {}

    def score(task: str, lines: list[str]) -> list[float]:
        query, *passages = texts = [f"query: {task}", *(f"passage: {line}" for line in lines)]
        for batch in _batches([text for text in texts if text not in known]):
            tokens = tokenizer(batch, **_AS_TENSORS)
            with torch.inference_mode():
                sums = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(dim=1)
            known.update(zip(batch, torch.nn.functional.normalize(sums), strict=True))
        return [float(known[passage] @ known[query]) for passage in passages]

    return score


def _batches(texts: list[str]) -> list[list[str]]:
    """By length, to waste little on padding."""
    texts = sorted(dict.fromkeys(texts), key=len)
    return [texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]
