"""The parts of an instruction whose verb is itself a control: "archive the message from Ann", "submit"."""

import re
from dataclasses import replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit import giving, using
from sayward.commands.pursuit.listing import SEPARATOR
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.replies import brief
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.described_rows import controls_in, rows_like
from sayward.planning.goal import Goal
from sayward.planning.instruction import Part
from sayward.planning.lookup import value_of
from sayward.planning.quoting import QUOTED, as_quotation, quotation_in, unsealed
from sayward.planning.reference import plainest, referents

# Parts that nobody says, which these functions put in for themselves.
WRITE_TEXT, WRITE_NAME, FINISH = "write text", "write name", "finish"

_SMALL_WORDS = re.compile(r" (it|them|the|my|our|your|this|that|an?)\b", re.I)
_SIGNS_IN = re.compile(r"log ?in|sign (in|up)|register", re.I)
_WITH_TEXT = re.compile(
    rf"(.*?),? ?(?:(?:with|using)(?: the| a)?(?: text| message| words| reply| comment| note)?|"
    rf"saying(?: that)?|to say|that says|:) (.+)|(.*?) ?({QUOTED})",
    re.I,
)
_WITH_NAME = re.compile(r"(.*) (?:to|with|as) (.+)", re.I)
_PICKS_A_ROW = re.compile(r"\b(from|by|for|about|named|called|titled) |\d")
_WRITES = ("reply", "comment", "post")
_NAMES_ANOTHER = ("forward", "share", "send", "rename", "assign", "invite", "move")
_FINISHES = ("submit", "send", "save", "post", "ok", "confirm", "apply", "done", "continue", "go", "search", "next")
_BACKS_OUT = re.compile(r"cancel|reset|clear|back|close|discard|delete|remove", re.I)
_GENERAL = re.compile(
    r"(?:the |my |this |that |your |our )?(?:form|changes?|settings|page|dialog|window|box|details|results|edits?|)",
    re.I,
)


def act(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, verb, words = situation.page, part.said, part.words
    if verb in (WRITE_TEXT, WRITE_NAME):
        return _write(part, progress, situation)
    if verb == FINISH:
        return submit(part, progress, situation)
    whole = referents(f"{verb} {words}".strip(), page.controls, page)
    if not whole.exact:
        whole = referents(_SMALL_WORDS.sub("", f"{verb} {words}"), page.controls, page)
    if whole.exact and not (part.within or (whole.controls[1:] and progress.subject)):
        return Turn(using.use_one_of(whole.controls, replace(part, verb="click"), progress, situation))
    if _SIGNS_IN.fullmatch(verb) and re.match(r"(as|with|using) ", words, re.I):
        given = re.sub(r"^as (?:user(?:name)? )?(.+?),? (?:with|using|and) ", r"username \1 and ", words, flags=re.I)
        given = re.sub(r"^(?:with|using) ", "", given, flags=re.I)
        return Turn(instead=(Part("set", given, "enter"), Part("act", verb, FINISH)))
    follows: tuple[Part, ...] = ()
    if verb in _WRITES and (found := _WITH_TEXT.fullmatch(words) or re.fullmatch(rf"({QUOTED}) ((?:to|on) .+)", words)):
        text, words = (
            (found[1], found[2]) if found.re is not _WITH_TEXT else (found[2] or found[4], found[1] or found[3] or "")
        )
        follows = (Part("act", text, WRITE_TEXT), Part("act", verb, FINISH))
    elif verb in _NAMES_ANOTHER and (found := _WITH_NAME.fullmatch(words)):
        words, follows = found[1], (Part("act", found[2], WRITE_NAME), Part("act", verb, FINISH))
    elif verb == "mark" and (found := re.fullmatch(r"(.+?)(?: as)? (\w+)", words)):
        words, verb = found[1], found[2]
    elif found := re.fullmatch(r"(.+?) ((?:to|from) (?:the |my )?\w+)", words) if verb in ("add", "remove") else None:
        words, verb = found[1], f"{verb} {re.sub('the |my ', '', found[2])}" if verb == "add" else verb
    if (
        follows
        and progress.parts[1:]
        and re.match(r"(click |press |hit )?(send|submit|save|post)", progress.parts[1].text)
    ):
        follows = follows[:1]
    words = re.sub(r"^(?:to|on|for) ", "", words, flags=re.I)
    if _GENERAL.fullmatch(words) or using.PRONOUN.fullmatch(words):
        if verb in _FINISHES and not referents(verb, page.controls, page).controls:
            return submit(replace(part, words=verb), progress, situation)
        return Turn(instead=(Part("click", verb, within=part.within), *follows))
    document, names = situation.scene.document, SEPARATOR.split(words)
    if not follows and names[1:] and not rows_like(words, document) and all(rows_like(n, document) for n in names):
        return Turn(instead=tuple(Part("click", verb, within=name) for name in names))
    if rows_like(words, document) or (follows and not part.within):
        return (
            Turn(instead=(Part("find", words), Part("click", verb), *follows))
            if follows
            else Turn(instead=(Part("click", verb, within=words),), subject=words)
        )
    if part.within or progress.is_inside:
        return Turn(instead=(Part("click", verb, within=part.within),))
    if referents(verb, page.controls, page).controls[1:] or _PICKS_A_ROW.search(part.words):
        # Its row may be on a later page.
        return Turn(instead=(Part("find", words), Part("click", verb)))
    return Goal(f"{part.said} {unsealed(part.words)}")


def _write(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, text = situation.page, quotation_in(part.words) or unsealed(part.words)
    new = [control for control in page.controls if not (progress.before and progress.before.control(control.id))]
    if part.said == WRITE_NAME and (offered := referents(part.words, new, page)).exact and offered.named:
        return Turn(using.use_one_of(offered.controls, Part("select", part.words), progress, situation))
    field = giving.message_field(part.said == WRITE_TEXT, progress, page)
    field = field or next((control for control in new if control.options), None)
    if field is None:
        return Turn(problem(f"No field came up to put “{brief(text)}” in."))
    is_verbatim = field.node.input_type != "email" or "@" in text
    return Turn(giving.write_text(field, text, is_verbatim, situation))


def submit(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page = situation.page
    buttons = [control for control in page.controls if control.role in ("button", "link") and not control.disabled]
    last = page.control(progress.used)
    if part.said == FINISH and progress.used is not None and last is None:
        # Choosing from a menu has finished it.
        return Turn()
    own = "submit" if part.verb == "submit" else part.words
    names = (
        (own, *_FINISHES)
        if part.verb == "submit" or _SIGNS_IN.fullmatch(own) or own in _FINISHES
        else (*_FINISHES[:6], own)
    )
    holders = list(page.outline.ancestors(last.node)) if last else page.outline.order[:1]
    if part.verb == "submit" and not _GENERAL.fullmatch(part.words):
        holders = [*rows_like(part.words, situation.scene.document)[:1], *holders]
    for holder in holders:
        inside = [control for control in controls_in(holder, page) if control in buttons]
        for name in names:
            if (found := referents(name, inside, page)).exact or (found.controls and name == own):
                return Turn(using.use_one_of(found.controls, Part("click", name), progress, situation))
        if (holder.tag == "form" or holder is holders[-1]) and (sending := sending_buttons(inside, page)):
            return Turn(using.use_one_of(sending, Part("click", own), progress, situation))
    return Goal(own, lambda control: control.role == "button")


def sending_buttons(controls: list[Control], page: Page) -> list[Control]:
    buttons = [c for c in controls if c.role == "button" and c.text and not _BACKS_OUT.match(c.label)]
    in_forms = [c for c in buttons if any(a.tag == "form" for a in page.outline.ancestors(c.node))]
    submitting = [
        c for c in in_forms if c.node.attr("type") == "submit" or (c.node.tag == "button" and not c.node.attr("type"))
    ]
    return submitting or buttons * (len(buttons) == 1)


def find(part: Part, progress: Progress, situation: Situation) -> Attempt:
    """Alone it opens the thing. Before other parts it says what they are about."""
    page, has_more = situation.page, len(progress.parts) > 1
    is_there = rows_like(part.words, situation.scene.document) or referents(part.words, page.controls, page).exact
    if is_there:
        return Turn(subject=part.words) if has_more else Turn(instead=(replace(part, verb="open", said="open"),))
    if has_more and value_of(part.words, situation.scene) is not None:
        return copy(part, progress, situation)
    sought = plainest(part.words)
    return Goal(sought.name, literal=sought.quoted, insistent=True)


def copy(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if found := re.fullmatch(r"(.+) (?:in)?to (.+)", part.words):
        return Turn(instead=(replace(part, words=found[1]), Part("set", f"it into {found[2]}", "paste")))
    value = quotation_in(part.words) if re.fullmatch(QUOTED, part.words) else value_of(part.words, situation.scene)
    if value is None:
        return Turn(instead=(Part("click", f"copy {part.words}"),))
    return Turn(copied=value)


def close(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, dialogs = situation.page, situation.scene.document.dialogs
    if re.search(r"\bby (click|press|us|hitt|tapp)ing\b", part.words, re.I) or part.said in ("collapse", "fold"):
        return Turn(instead=(replace(part, verb="click"),))
    pool = controls_in(dialogs[-1], page) if dialogs else page.controls
    found = referents(f"{part.said} {part.words}", pool, page)
    found = found if found.exact else referents(as_quotation("close"), pool, page)
    is_for_a_box = re.search(r"\b(dialog|modal|pop-?up|banner|box|notice|message|alert|window|it)\b", part.words, re.I)
    if found.controls and (dialogs or is_for_a_box):
        return Turn(using.use_one_of(found.controls, replace(part, verb="click"), progress, situation))
    return act(replace(part, verb="act"), progress, situation)
