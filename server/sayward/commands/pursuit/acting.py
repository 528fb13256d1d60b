"""The parts of an instruction whose verb is itself a control: "archive the message from Ann", "close the dialog"."""

import re
from dataclasses import dataclass, replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit.entering import write_text
from sayward.commands.pursuit.fields import message_field
from sayward.commands.pursuit.finishing import FINISH, FINISHES, THE_WHOLE, submit
from sayward.commands.pursuit.pressing import is_open, use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.grounding.wording import stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief
from sayward.planning.described_rows import rows_like
from sayward.planning.instruction import Part
from sayward.planning.lists import ROW_TAGS, controls_in, text_of
from sayward.planning.quoting import QUOTED, as_quotation, quotation_in, unsealed
from sayward.planning.reference import PRONOUN, SEPARATOR
from sayward.planning.referents import is_hidden, referents, stems_of
from sayward.sites.goal import Goal
from sayward.sites.naming import FITS, Wanted
from sayward.sites.openers import openers_of
from sayward_lm.words import match_key

# The verbs of parts that nobody says.
_WRITE_TEXT, _WRITE_NAME = "write text", "write name"

_SMALL_WORDS = re.compile(r" (it|them|the|my|our|your|this|that|an?|as)\b", re.I)
_SIGNS_IN = re.compile(r"log ?in|sign (in|up)|register", re.I)
_INTRODUCES_TEXT = (
    r"(?:with|using)(?: the| a)?(?: text| message| words| reply| comment| note)?|saying(?: that)?|to say|that says|:"
)
_WITH_TEXT = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<row>.*?),? ?(?:{_INTRODUCES_TEXT}) (?P<text>.+)",
        rf"(?P<row>.*?) ?(?P<text>{QUOTED})",
        rf"(?P<text>{QUOTED}) (?P<row>(?:to|on) .+)",
        r"(?P<row>\S+(?: \S+)?) that (?P<text>.+)",
    )
]
_WITH_NAME = re.compile(r"(.*?)(?: on| along)? (?:to|with|as) ((?!.* (?:to|with|as) ).+)", re.I)
_BEFORE_A_ROW = re.compile(r" (?:for|on|of|from|to) ", re.I)
# With these, the thing that is named may itself be the command: "add a chart".
_PUTS_TO_USE = ("add", "apply", "insert", "create")
_PICKS_A_ROW = re.compile(r"\b(from|by|for|about|named|called|titled) |\d")
_WRITES = ("reply", "comment", "post")
_NAMES_ANOTHER = ("forward", "share", "send", "rename", "assign", "invite", "move")
_SENDS_IT = re.compile(r"(click |press |hit )?(on )?(the )?(send|submit|save|post)", re.I)
_A_BOX = re.compile(r"\b(dialog|modal|pop-?up|banner|box|notice|message|alert|window|it)\b", re.I)


@dataclass(frozen=True)
class _Deed:
    """The control's name, the words for its row, and the parts that finish what it begins."""

    name: str
    row: str
    follows: tuple[Part, ...] = ()


def act(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, verb, words = situation.page, part.said, part.words
    if verb in (_WRITE_TEXT, _WRITE_NAME):
        return _write(part, progress, situation)
    if verb == FINISH:
        return submit(part, progress, situation)
    whole = referents(f"{verb} {words}".strip(), page.controls, page)
    if not whole.exact:
        whole = referents(_SMALL_WORDS.sub("", f"{verb} {words}"), page.controls, page)
    if not whole.exact and (name := _without_the_obvious(verb, words, situation)):
        whole = referents(as_quotation(name), page.controls, page)
    if whole.exact and not (part.within or (whole.controls[1:] and progress.subject)):
        return Turn(use_one_of(whole.controls, replace(part, verb="click"), progress, situation))
    if _SIGNS_IN.fullmatch(verb):
        return Turn(instead=(*_credentials(words), Part("act", verb, FINISH)))
    deed = _by_its_button(verb, words, page) or _deed(verb, words)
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


def _by_its_button(verb: str, words: str, page: Page) -> _Deed | None:
    """In "book a service for the red van", the rows' buttons say "Book service"."""
    for cut in _BEFORE_A_ROW.finditer(words):
        name = _SMALL_WORDS.sub("", f"{verb} {words[: cut.start()]}")
        found = referents(as_quotation(name), page.controls, page)
        if name != verb and found.by_whole_name and found.controls[1:]:
            return _Deed(as_quotation(name), words[cut.end() :])
    return None


def _deed(verb: str, words: str) -> _Deed:
    deed = _Deed(verb, words)
    if verb in _WRITES and (found := next(filter(None, (shape.fullmatch(words) for shape in _WITH_TEXT)), None)):
        deed = _Deed(verb, found["row"], (Part("act", found["text"], _WRITE_TEXT), Part("act", verb, FINISH)))
    elif verb in _NAMES_ANOTHER and (found := _WITH_NAME.fullmatch(words)):
        name = "forward" if verb == "send" else verb
        deed = _Deed(name, found[1], (Part("act", found[2], _WRITE_NAME), Part("act", name, FINISH)))
    elif verb in ("mark", "flag") and (
        found := re.fullmatch(r"(.+) as (\w+)|(.+) (important|read|unread|done)", words)
    ):
        deed = _Deed(found[2] or found[4], found[1] or found[3])
    elif verb in ("add", "remove") and (found := re.fullmatch(r"(.+?) (to|from) (?:the |my )?([a-z]+)", words)):
        deed = _Deed(f"add {found[2]} {found[3]}" if verb == "add" else verb, found[1])
    return replace(deed, row=re.sub(r"^(?:to|on|for) ", "", deed.row, flags=re.I))


def _on_its_row(deed: _Deed, part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, document, pressing = situation.page, situation.scene.document, Part("click", deed.name)
    rows, names = rows_like(deed.row, document), SEPARATOR.split(deed.row)
    whole = Goal(_SMALL_WORDS.sub("", f"{part.said} {unsealed(part.words)}"))
    if not (deed.follows or part.within) and (item := _as_an_item(deed, whole, progress, situation)):
        return item
    if deed.follows and (rows or not part.within):
        return Turn(instead=(Part("find", deed.row), pressing, *deed.follows))
    if rows:
        return Turn(instead=(replace(pressing, within=deed.row),), subject=deed.row)
    if names[1:] and all(rows_like(name, document) for name in names):
        return Turn(instead=tuple(replace(pressing, within=name) for name in names))
    if part.within or progress.is_inside:
        return Turn(instead=(replace(pressing, within=part.within),))
    if referents(deed.name, page.controls, page).controls[1:] or _PICKS_A_ROW.search(part.words):
        # Its row may be on a later page.
        return Turn(instead=(Part("find", deed.row), pressing))
    return whole


def _as_an_item(deed: _Deed, whole: Goal, progress: Progress, situation: Situation) -> Attempt | None:
    """In "freeze the first column", what follows the verb is no row but an item of the verb's menu."""
    page, name = situation.page, re.sub(r"^(?:the|an?) ", "", deed.row, flags=re.I)
    own = referents(deed.name, page.controls, page).controls
    is_implied = deed.name in _PUTS_TO_USE and not own[1:]
    last = page.control(progress.used)
    opened = [*progress.trail.names, *([last.label] if last and is_open(last) else [])]
    passed = set(stems_of(" ".join(opened)))
    new = [control for control in page.controls if progress.is_new(control) and control.role != "link"]
    rest = [word for word in _SMALL_WORDS.sub("", f" {name}").split() if not passed.issuperset(stems_of(word))]
    item = referents(" ".join(rest), new, page).controls if rest else ()
    if len(item) == 1 and opened and (is_implied or deed.name in map(str.lower, opened)):
        return Turn(use_one_of(item, Part("click", name), progress, situation))
    if len(own) == 1 and own[0] is not last and _has_a_menu_with(own[0], whole, page):
        # A search would not try a name such as "Download", but here it was asked for.
        return Turn(use_one_of(own, Part("click", deed.name), progress, situation), instead=progress.parts[:1])
    if not is_hidden(name, page) or referents(deed.row, page.controls, page).by_whole_name:
        return None
    if situation.scene.sites.route(whole, page, None)[1:]:
        return whole
    return Goal(name) if is_implied and not rows_like(deed.row, situation.scene.document) else None


def _has_a_menu_with(control: Control, goal: Goal, page: Page) -> bool:
    ways = (
        openers_of(page).hiding.behind.get(control, ())
        if control.node.attr("aria-haspopup") in ("true", "menu")
        else ()
    )
    return any(Wanted.of(goal).fit(way[-1], [control.label]) >= FITS for way in ways)


def _write(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, text = situation.page, quotation_in(part.words) or unsealed(part.words)
    new = list(filter(progress.is_new, page.controls))
    if part.said == _WRITE_NAME and (offered := referents(part.words, new, page)).by_whole_name:
        return Turn(use_one_of(offered.controls, Part("select", part.words), progress, situation))
    field = message_field(part.said == _WRITE_TEXT, progress, page) or next((c for c in new if c.options), None)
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
