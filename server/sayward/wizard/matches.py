"""Suggests which other fields could lend a field their values."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from sayward.wizard.workbench import Item

_MOST = 3
_LIKELY = 0.7


def likely_matches(item: Item, items: Sequence[Item]) -> list[Item]:
    """Fields of other forms that have a list of their own, best first."""
    scored = [(_likeness(item, other), other) for other in items if _lends(other) and not _same_form(item, other)]
    return [other for score, other in sorted(scored, key=lambda pair: -pair[0]) if score >= _LIKELY][:_MOST]


def _lends(item: Item) -> bool:
    return bool(item.model.values and not item.model.prebuilt and item.model.field.shape != "switch")


def _same_form(item: Item, other: Item) -> bool:
    return item.form is other.form and item.model.field.form == other.model.field.form


def _likeness(item: Item, other: Item) -> float:
    wording = max(fuzz.token_set_ratio(ours, theirs) for ours in item.wordings for theirs in other.wordings) / 100
    return wording + _LIKELY * (item.model.type == other.model.type != "other")
