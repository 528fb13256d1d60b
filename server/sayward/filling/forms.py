"""A page's forms, ready to be filled."""

from dataclasses import replace
from functools import cache

from sayward.filling.form import Choice, Field, find_fields
from sayward.filling.models import FieldModel, model_fields, model_with_rules
from sayward.filling.packs import SitePacks
from sayward.filling.sentence import SentenceReader
from sayward.filling.topic import titles_of
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward_lm.words import singular, words_of


class Forms:
    def __init__(self, page: Page, packs: SitePacks) -> None:
        self._page = page
        self.models = model_fields(page, find_fields(page), packs)
        self._of_control = {control.id: model for model in self.models for control in model.field.controls}
        self.reader = cache(self._reader)

    def model_of(self, node: int | None) -> FieldModel | None:
        return None if node is None else self._of_control.get(node)

    def on_form(self, form: int) -> list[FieldModel]:
        return [model for model in self.models if model.field.form == form]

    def before(self, control: Control) -> FieldModel | None:
        """The field just before a button."""
        earlier = self._page.controls[: self._page.controls.index(control)][-3:] if control.role == "button" else []
        return next(filter(None, (self.model_of(other.id) for other in reversed(earlier))), None)

    def nameable(self) -> list[Control]:
        """What "set" can name: each control, and each group under the group's label."""
        groups = [model.field for model in self.models if len(model.field.controls) > 1]
        wholes = [replace(f.controls[0], name=f.label, text=f.label, caption=None) for f in groups]
        return [*wholes, *(control for model in self.models for control in model.field.controls)]

    def _reader(self, form: int) -> SentenceReader:
        words = words_of(" ".join(titles_of(self._page)))
        return SentenceReader(self.on_form(form), frozenset(map(singular, words)))


def part_model(model: FieldModel, control: Control) -> FieldModel:
    """One box of a split answer, as a field of its own."""
    whole = model.field
    kind = whole.control_types[[part.id for part in whole.controls].index(control.id)]
    choices = tuple(Choice(option.text, control, option) for option in control.options if option.text)
    field = Field(
        "one" if choices else "text", (control,), control.label or whole.label, kind, (kind,), whole.form, choices
    )
    return model_with_rules([field], {})[0]


def submit_button(models: list[FieldModel], page: Page) -> Control | None:
    last = models[-1].field.controls[-1]
    form = next((node for node in page.outline.ancestors(last.node) if node.tag == "form"), None)
    following = page.controls[page.controls.index(last) + 1 :]
    buttons = [c for c in following if c.role == "button" and not c.disabled and c.node.attr("type") != "reset"]
    if form:
        buttons = [button for button in buttons if any(node is form for node in page.outline.ancestors(button.node))]
    buttons = [b for b in buttons if b.name.lower() not in ("cancel", "reset", "clear", "back", "close")]
    return next((button for button in buttons if button.node.attr("type") == "submit"), next(iter(buttons), None))
