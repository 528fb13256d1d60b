"""The forms being worked on, and their packs. Each change goes to disk at once, so none can be lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

from sayward.errors import UserError
from sayward.files import write_whole
from sayward.filling.form import Field, find_fields
from sayward.filling.identity import Clues, clues_of, saved_page_marks
from sayward.filling.models import FieldModel, model_on_page
from sayward.filling.packs import FORMAT_VERSION, MAX_PACK_BYTES, FieldRule, Pack, SitePacks, match_rules, pack_folder
from sayward.page.html import read_page
from sayward.page.page import Page
from sayward_lm.words import terms

# None stands for no file.
_Packs = Mapping[Path, Pack | None]


@dataclass(eq=False)
class Form:
    path: Path
    page: Page
    fields: list[Field]
    site: str | None = None

    @classmethod
    def read(cls, path: Path) -> "Form":
        page = Page(read_page(path))
        # A later step of the form, or a closed dialog, is shown on the live site in its turn.
        return cls(path, page, find_fields(page, with_hidden=True))


@dataclass(frozen=True)
class Item:
    """A field as the wizard lists it."""

    number: int
    form: Form
    model: FieldModel
    rule: FieldRule | None

    @cached_property
    def clues(self) -> Clues:
        return clues_of(self.model.field, self.form.page)

    @cached_property
    def wordings(self) -> set[str]:
        return {" ".join(terms(text)) for text in (self.clues.label, self.clues.name)}


@dataclass(frozen=True)
class _Change:
    description: str
    form: Form
    site_before: str | None
    packs_before: _Packs


class Workbench:
    def __init__(self, forms: Sequence[Form], home: Path) -> None:
        self.forms, self._home = forms, home
        self._history: list[_Change] = []
        self.packs = SitePacks.read(home)
        for form in forms:
            form.site = next(filter(None, (self.packs.by_path[p].site for p in self.packs.covering(form.page))), None)

    def items(self) -> list[Item]:
        numbers, items = count(1), []
        for form in self.forms:
            rules = self._rules(form)
            models = model_on_page(form.page, form.fields, rules)
            items += [Item(next(numbers), form, model, rules.get(model.field)) for model in models]
        return items

    def paths_of(self, form: Form) -> list[Path]:
        """The packs that apply to a form."""
        of_site = [path for path, pack in self.packs.by_path.items() if form.site and pack.site == form.site]
        return list(dict.fromkeys([*of_site, *self.packs.covering(form.page)]))

    def set_rule(self, item: Item, rule: FieldRule | None, description: str) -> None:
        """With no rule, the field goes back to its own model."""
        self.packs = SitePacks.read(self._home)
        form, clues = item.form, item.clues
        if not (clues.name or clues.id or clues.label):
            raise UserError(f"Field {item.number} has no name, id or label, so a pack could not find it again.")
        path, pack = self._pack_for(form, form.site)
        rules = [other for other in pack.fields if other.match != clues]
        elsewhere = [r for other in self.paths_of(form) if other != path for r in self.packs.by_path[other].fields]
        # A rule made for a similar field stays, and an empty one keeps it off this field.
        if rule or item.model.field in match_rules(rules + elsewhere, form.page, form.fields):
            rules.append(rule or FieldRule(match=clues))
        self._apply({path: _serving(pack, form, rules)}, form, description)

    def set_site(self, form: Form, site: str, keep_old_site: bool = False) -> None:
        """The form's rules go with it to the site's pack."""
        self.packs = SitePacks.read(self._home)
        path, pack = self._pack_for(form, site)
        moving = list({id(rule): rule for rule in self._rules(form).values()}.values())
        moved, marks = {rule.match for rule in moving}, saved_page_marks(form.page)
        others = (other for other in self.forms if other is not form and other.site == form.site)
        leaving = moved - {rule.match for other in others for rule in self._rules(other).values()}
        changed: dict[Path, Pack | None] = {}
        for old_path in self.paths_of(form):
            old = self.packs.by_path[old_path]
            pages = tuple(mark for mark in old.saved_pages if mark not in marks)
            rules = tuple(r for r in old.fields if (keep_old_site and old.site) or r.match not in leaving)
            changed[old_path] = old.model_copy(update={"saved_pages": pages, "fields": rules}) if rules else None
        if moving or pack.fields:
            # First, so that a failure part of the way loses nothing.
            changed.pop(path, None)
            kept = [rule for rule in pack.fields if rule.match not in moved]
            changed = {path: _serving(pack, form, kept + moving), **changed}
        self._apply(changed, form, f"the site {site}")
        form.site = site

    def start_on(self, form: Form, site: str) -> None:
        """Naming a site at the start takes nothing from another site, and is not a step to undo."""
        if form.site != site and self.packs.covering(form.page):
            self.set_site(form, site, keep_old_site=True)
            self._history.clear()
        form.site = site

    def undo(self) -> str:
        if not self._history:
            raise UserError("There is nothing to undo. To clear a field's earlier settings, type reset and its number.")
        change = self._history[-1]
        self.packs = SitePacks.read(self._home)
        self._write(dict(reversed(list(change.packs_before.items()))))
        change.form.site = change.site_before
        return self._history.pop().description

    def _rules(self, form: Form) -> dict[Field, FieldRule]:
        rules = [rule for path in self.paths_of(form) for rule in self.packs.by_path[path].fields]
        return match_rules(rules, form.page, form.fields)

    def _pack_for(self, form: Form, site: str | None) -> tuple[Path, Pack]:
        for path in self.packs.by_path if site else self.packs.covering(form.page):
            if self.packs.by_path[path].site == site:
                return path, self.packs.by_path[path]
        stem = site.replace(":", "_") if site else f"saved-page-{saved_page_marks(form.page)[0]}"
        path = next(path for path in self._paths_named(stem) if path not in self.packs.by_path)
        return path, Pack(version=FORMAT_VERSION, site=site)

    def _paths_named(self, stem: str) -> Iterator[Path]:
        return (pack_folder(self._home) / f"{stem}{f'-{n}' * (n > 1)}.json" for n in count(1))

    def _apply(self, packs: _Packs, form: Form, description: str) -> None:
        before = {path: self.packs.by_path.get(path) for path in packs}
        self._write(packs)
        self._history.append(_Change(description, form, form.site, before))

    def _write(self, packs: _Packs) -> None:
        texts = {path: pack and pack.model_dump_json(indent=1, exclude_defaults=True) for path, pack in packs.items()}
        for path, text in texts.items():
            if path in self.packs.problems:
                raise UserError(self.packs.problems[path])
            if text and len(text.encode()) >= MAX_PACK_BYTES:
                raise UserError(f"That would make the pack over {MAX_PACK_BYTES // 10**6} MB: use shorter lists.")
        try:
            for path, text in texts.items():
                if text:
                    write_whole(path, text + "\n")
                else:
                    path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"Cannot remove {error.filename} ({error.strerror}): remove it yourself.") from error
        finally:
            self.packs = SitePacks.read(self._home)


def _serving(pack: Pack, form: Form, rules: Sequence[FieldRule]) -> Pack:
    pages = tuple(dict.fromkeys((*pack.saved_pages, *saved_page_marks(form.page))))
    return pack.model_copy(update={"saved_pages": pages, "fields": tuple(rules)})
