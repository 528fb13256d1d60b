"""Works out which fields some words name, or which is meant when none is named."""

import re
from collections.abc import Callable, Iterable

from sayward.commands.decision import Situation
from sayward.commands.pursuit.progress import Progress
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.lists import controls_in
from sayward.planning.reference import COUNT, SEPARATOR
from sayward.planning.referents import referents, stems_of
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like

_SEVERAL = re.compile(
    rf"(?:(?:both|all|each|every)(?: of)?(?: the)?(?: (?:{COUNT}))?|the (?:{COUNT})) (.+)|"
    r"the (sliders|spinners|boxes|fields)",
    re.I,
)
_IN_A_ROW = (re.compile(r"(?P<name>.+?) (?:for|of|on|in) (?P<row>.+)"), re.compile(r"(?P<row>.+)['’]s (?P<name>.+)"))


def nameable(situation: Situation) -> list[Control]:
    forms = situation.scene.forms
    return [*forms.nameable(), *(c for c in situation.page.controls if c.role == "slider" and not forms.model_of(c.id))]


def fields_called(words: str, exactly: bool, row: str, progress: Progress, situation: Situation) -> tuple[Control, ...]:
    """Several only if the words ask for several. `row` has words for the row that the field may be in."""
    page, pool = situation.page, nameable(situation)
    if every := _SEVERAL.fullmatch(words):
        words = every[1] or every[2]
        if (several := _all_called(words, pool, page))[1:]:
            return several
    meant = referents(words, pool, page)
    split = None if meant.exact else next(filter(None, (shape.fullmatch(words) for shape in _IN_A_ROW)), None)
    name, row = (split["name"], split["row"]) if split else (words, row or progress.subject)
    rows = rows_like(row, situation.scene.document) if row and not read_phrase(row).is_several else []
    if (
        len(rows) == 1
        and (own := referents(name, [c for c in controls_in(rows[0], page) if c.is_field], page)).controls
    ):
        meant = own
    elif split and not meant.controls and not re.search(r"\b(in|into|as)\b", row):
        meant = referents(name, pool, page)
    if not meant.controls and (names := SEPARATOR.split(words))[1:]:
        each = [fields_called(one, exactly, row, progress, situation) for one in names]
        return tuple(control for found in each for control in found) if all(each) else ()
    if exactly and not meant.exact:
        return ()
    controls = tuple(dict.fromkeys(filter(None, (page.control(control.id) for control in meant.controls))))
    controls = controls if meant.named else _to_be_filled(controls, progress, page)
    models = {situation.scene.forms.model_of(control.id) for control in controls}
    return controls[:1] if len(controls) == 1 or (len(models) == 1 and None not in models) else ()


def _all_called(words: str, pool: list[Control], page: Page) -> tuple[Control, ...]:
    takers = [c for c in page.controls if (c.takes_text or c.role == "slider") and c.id in {f.id for f in pool}]
    if (found := referents(words, takers, page).controls)[1:]:
        return found
    named = set(stems_of(words)) - {"field", "box"}
    return tuple(control for control in takers if named <= set(stems_of(control.label)))


def _to_be_filled(controls: Iterable[Control], progress: Progress, page: Page) -> tuple[Control, ...]:
    """Narrows fields that were not named, by each sign in turn that leaves any."""
    signs: tuple[Callable[[Control], bool], ...] = (
        lambda c: c.id not in progress.filled and not c.disabled,
        progress.is_new,
        lambda c: not c.value,
        lambda c: c is page.focused,
        lambda c: not c.face.covered,
    )
    fields = tuple(controls)
    for holds in signs:
        fields = tuple(filter(holds, fields)) or fields
    return fields


def unnamed_field(progress: Progress, page: Page) -> Control | None:
    if page.focused and page.focused.takes_text and page.focused.id not in progress.filled:
        return page.focused
    fields = _to_be_filled((control for control in page.controls if control.takes_text), progress, page)
    return fields[0] if len(fields) == 1 else None


def message_field(is_prose: bool, progress: Progress, page: Page) -> Control | None:
    """Where the text or the name goes, on the form that an action has just brought up."""
    boxes = [control for control in page.controls if control.takes_text]
    new = list(filter(progress.is_new, boxes)) or [box for box in boxes if box is page.focused]
    fields = _to_be_filled([control for control in new if control.is_multiline == is_prose] or new, progress, page)
    return fields[0] if fields else None
