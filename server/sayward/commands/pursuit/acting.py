"""The parts of an instruction whose verb is itself a control: "archive the message from Ann", "close the dialog"."""

import re
from dataclasses import replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit.entering import write_text
from sayward.commands.pursuit.fields import message_field
from sayward.commands.pursuit.finishing import FINISHES, THE_WHOLE, submit
from sayward.commands.pursuit.menu_items import as_an_item
from sayward.commands.pursuit.pressing import use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.grounding.wording import stem
from sayward.phrasing import brief
from sayward.planning.deeds import ARTICLES, FINISH, WRITE_NAME, WRITE_TEXT, Deed, read_deed
from sayward.planning.instruction import Part
from sayward.planning.lists import ROW_TAGS, controls_in, text_of
from sayward.planning.quoting import as_quotation, quotation_in, unsealed
from sayward.planning.reference import PRONOUN, SEPARATOR
from sayward.planning.referents import referents, stems_of
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like
from sayward.sites.goal import Goal
from sayward_lm.words import match_key

_SIGNS_IN = re.compile(r"log ?in|sign (in|up)|register", re.I)
_PICKS_A_ROW = re.compile(r"\b(from|by|for|about|named|called|titled) |\d")
_SENDS_IT = re.compile(r"(click |press |hit )?(on )?(the )?(send|submit|save|post)", re.I)
_A_BOX = re.compile(r"\b(dialog|modal|pop-?up|banner|box|notice|message|alert|window|it)\b", re.I)


def act(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, verb, words = situation.page, part.said, part.words
    if verb in (WRITE_TEXT, WRITE_NAME):
        return _write(part, progress, situation)
    if verb == FINISH:
        return submit(part, progress, situation)
    whole = referents(f"{verb} {words}".strip(), page.controls, page)
    if not whole.exact:
        whole = referents(ARTICLES.sub("", f"{verb} {words}"), page.controls, page)
    if not whole.exact and (name := _without_the_obvious(verb, words, situation)):
        whole = referents(as_quotation(name), page.controls, page)
    if whole.exact and not (part.within or (whole.controls[1:] and progress.subject)):
        return Turn(use_one_of(whole.controls, replace(part, verb="click"), progress, situation))
    if _SIGNS_IN.fullmatch(verb):
        return Turn(instead=(*_credentials(words), Part("act", verb, FINISH)))
    deed = read_deed(verb, words, page)
    if deed.follows and progress.parts[1:] and _SENDS_IT.match(progress.parts[1].text):
        deed = replace(deed, follows=deed.follows[:1])
    if not (THE_WHOLE.fullmatch(deed.row) or PRONOUN.fullmatch(deed.row)):
        return _on_its_row(deed, part, progress, situation)
    if deed.name in FINISHES and not referents(deed.name, page.controls, page).controls:
        return submit(replace(part, words=deed.name), progress, situation)
    return Turn(instead=(Part("click", deed.name, within=part.within), *deed.follows))


def _without_the_obvious(verb: str, words: str, situation: Situation) -> str:
    """A button leaves out what its page or notice is about: "Restart" the router, "Accept all" cookies."""
    page, found = situation.page, re.fullmatch(r"(?:(all)|the|my|this) ([a-z]+)", words)
    if not found:
        return ""
    name = f"{verb} {found[1] or ''}".strip()
    buttons = [control for control in page.controls if match_key(control.label) == match_key(name)]
    if len(buttons) != 1:
        return ""
    holder = page.outline.parent[buttons[0].id]
    beside = (
        c.label for node in page.tree.elements(holder.rendered) if node.tag == "button" and (c := page.control(node.id))
    )
    topic = text_of(holder, page) if found[1] else " ".join((page.view.title, *beside))
    is_in_a_row = not found[1] and any(outer.tag in ROW_TAGS for outer in page.outline.ancestors(buttons[0].node))
    return name if stem(found[2]) in stems_of(topic) and not is_in_a_row else ""


def _credentials(words: str) -> tuple[Part, ...]:
    given = re.sub(r"^as (?:user(?:name)? )?(.+?),? (?:with|using|and) ", r"with username \1 and ", words, flags=re.I)
    found = re.fullmatch(r"(?:with|using) (.+)", given, re.I)
    return (Part("set", found[1], "enter"),) if found else ()


def _on_its_row(deed: Deed, part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, document, pressing = situation.page, situation.scene.document, Part("click", deed.name)
    rows, names = rows_like(deed.row, document), SEPARATOR.split(deed.row)
    whole = Goal(ARTICLES.sub("", f"{part.said} {unsealed(part.words)}"))
    if not (deed.follows or part.within) and (item := as_an_item(deed, whole, progress, situation)):
        return item
    if part.said == "sort" or part.words.lower().startswith("by "):
        # "By price" says how, and names no row to open or turn the pages for.
        return whole
    if deed.follows and (rows or not part.within):
        return Turn(instead=(Part("find", deed.row), pressing, *deed.follows))
    if rows:
        return Turn(instead=(replace(pressing, within=deed.row),), subject=deed.row)
    if (read := read_phrase(deed.row)).is_several and read.bound:
        return Turn(replace(problem(f"No row here fits “{brief(unsealed(deed.row), 80)}”."), exact=True))
    if names[1:] and all(rows_like(name, document) for name in names):
        return Turn(instead=tuple(replace(pressing, within=name) for name in names))
    if part.within or progress.is_inside:
        return Turn(instead=(replace(pressing, within=part.within),))
    if referents(deed.name, page.controls, page).controls[1:] or _PICKS_A_ROW.search(part.words):
        # Its row may be on a later page.
        return Turn(instead=(Part("find", deed.row), pressing))
    return whole


def _write(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, text = situation.page, quotation_in(part.words) or unsealed(part.words)
    new = list(filter(progress.is_new, page.controls))
    if part.said == WRITE_NAME and (offered := referents(part.words, new, page)).by_whole_name:
        return Turn(use_one_of(offered.controls, Part("select", part.words), progress, situation))
    field = message_field(part.said == WRITE_TEXT, progress, page) or next((c for c in new if c.options), None)
    if field is None:
        return Turn(problem(f"No field came up to put “{brief(text)}” in."))
    return Turn(write_text(field, text, field.node.input_type != "email" or "@" in text, situation))


def close(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, dialogs = situation.page, situation.scene.document.dialogs
    if re.search(r"\bby (click|press|us|hitt|tapp)ing\b", part.words, re.I) or part.said in ("collapse", "fold"):
        return Turn(instead=(replace(part, verb="click"),))
    pool = controls_in(dialogs[-1], page) if dialogs else page.controls
    found = referents(f"{part.said} {part.words}", pool, page)
    found = found if found.exact else referents(as_quotation("close"), pool, page)
    if found.controls and (dialogs or _A_BOX.search(part.words)):
        return Turn(use_one_of(found.controls, replace(part, verb="click"), progress, situation))
    return act(replace(part, verb="act"), progress, situation)
