"""Commands that pick out a control by what it is called, what it does or where it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sayward.commands.command import Command, naming
from sayward.commands.decision import Decision, Handler, Intent, Situation, Slots, problem
from sayward.commands.numbers import pick, pick_by_name, pick_by_number
from sayward.commands.operate import act_or_ask
from sayward.commands.replies import carry_out
from sayward.commands.uploading import offered_by_name
from sayward.filling.forms import part_model
from sayward.filling.interpret import PART_OF_A_NAME
from sayward.filling.texts import without_full_stop
from sayward.grounding.target import SURE, WORTH_ASKING, Found, Suits, among, by_meaning, by_name, by_sound
from sayward.page.controls import Control
from sayward.phrasing import brief
from sayward.protocol import Step
from sayward_lm.words import match_key

# Words that begin so were meant as a command, and must not be typed when it fails.
PLAINLY_A_COMMAND = re.compile(
    r"\W*(please\W+)?(click|tap|press|scroll|hover over|double.click|right.click|"
    r"focus|uncheck|untick|set \w.* to|no\W+i said)\b",
    re.I,
)
DO_NOT = re.compile(r"(?:please,? )?(?:don['’]?t|do not|never) (?!forget )(.+)", re.I)
_WITHOUT = re.compile(r"(please,? )?(no|without) (?!.*,(?! please))", re.I)
_IS_NEGATIVE = re.compile(r"\b(no|not|non|none|never|without|free)\b|n['’]t\b", re.I)
_CLEARS = re.compile(r"\b(un-?check|un-?tick|deselect|disable|off|don'?t|do not|no longer|stop)\b", re.I)
# With a field waiting for its value, words must point very clearly elsewhere.
_SURE_OVER_A_VALUE = 0.93
_MEANT_FOR_THE_PAGE = 0.4


def is_dictating(situation: Situation) -> bool:
    """Where any words may be text, "open" or "check" makes a command only before a whole name."""
    focused, model = situation.page.focused, situation.target
    takes_anything = focused and (focused.is_multiline or (focused.takes_text and model and model.type == "search"))
    return bool(takes_anything) and not PLAINLY_A_COMMAND.match(situation.heard.text)


def find(phrase: str, situation: Situation, suits: Suits, sure_from: float = SURE) -> Found:
    scene, page = situation.scene, situation.page
    recalled = scene.memory.recall(page, match_key(situation.heard.text))
    if recalled and suits(recalled):
        return Found((recalled,), sure=True)
    named = by_name(phrase, page, scene.index, suits)
    if named.sure or is_dictating(situation):
        return named
    if named.controls:
        # Twins are always asked about, but the likelier goes first.
        ranking = scene.grounder.rank(situation.heard.text, named.controls)
        return replace(
            named, controls=tuple(dict.fromkeys([*(r.control for r in ranking), *named.controls])), ranking=ranking
        )
    suitable = [control for control in page.controls if suits(control)]
    found = by_meaning(situation.heard, scene.grounder, suitable, sure_from)
    if found.controls and not found.sure and phrase != situation.heard.text:
        # After a verb, words that only one control has leave no doubt, if the model agrees.
        holding = by_name(phrase, page, scene.index, suits, whole=False)
        return replace(holding, ranking=found.ranking) if holding.controls == found.controls[:1] else found
    return (
        found
        if found.controls or phrase == situation.heard.text
        else replace(by_sound(phrase, suitable), ranking=found.ranking)
    )


def on_target(intent: Intent, suits: Suits = lambda _: True) -> Handler:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        phrase = slots["target"]
        if picked := pick_by_number(phrase, intent, situation, suits) or _pick_by_description(situation):
            return picked
        found = find(phrase, situation, suits)
        if found.controls:
            return act_or_ask(intent, found, situation)
        missing = brief(without_full_stop(phrase))
        nothing = problem(f"Nothing here fits “{missing}”. Say “show numbers” to pick by number.")
        # "Check my orders" may yet be about a link.
        return replace(nothing, final=intent.verb != "check", ranking=found.ranking)

    return handle


def bare_name(slots: Slots, situation: Situation) -> Decision | None:
    phrase = slots["name"]
    if picked := pick_by_name(phrase, situation) or offered_by_name(phrase, situation):
        return picked
    return (
        act_or_ask(Intent(), find(phrase, situation, lambda _: True), situation)
        if situation.scene.index.named(phrase)
        else None
    )


def describe(slots: Slots, situation: Situation) -> Decision | None:
    """Any other words that plainly mean one control."""
    text, model = situation.heard.text, situation.target
    if picked := _pick_by_description(situation):
        return picked
    # A number or a "yes" that comes after its question has lapsed means nothing.
    if re.fullmatch(r"\d*|yes|yeah|no|ok|okay|too?|for", match_key(text)):
        return None
    found = find(text, situation, lambda _: True, _SURE_OVER_A_VALUE if model else SURE)
    # Without a verb the words may well be conversation, which should not be questioned.
    if not found.exact and found.ranking and sum(ranked.chance for ranked in found.ranking) < _MEANT_FOR_THE_PAGE:
        return None
    if not found.controls or (model and (not found.sure or found.controls[0] in model.field.controls)):
        return None
    if not found.exact and _forbids(text, found.controls[0]):
        return None
    is_box = found.sure and found.controls[0].checked is not None
    if is_box and found.ranking and found.ranking[0].chance < _SURE_OVER_A_VALUE:
        # A followed link is plain to see, but a box ticked by a stray remark is not.
        found = replace(found, sure=False)
    clears = _CLEARS.search(text) or (_WITHOUT.match(text) and not _IS_NEGATIVE.search(found.controls[0].label))
    if clears and (is_box or all(control.role == "checkbox" for control in found.controls)):
        return act_or_ask(Intent("uncheck"), found, situation)
    return act_or_ask(Intent("check" if is_box else "use"), found, situation)


def _forbids(text: str, control: Control) -> bool:
    """ "Don't publish" is no way to press Publish, though it may mean Cancel, or clear a box."""
    if not (found := DO_NOT.match(text)):
        return False
    if control.checked is not None:
        return bool(_CLEARS.search(found[1]))
    return not _IS_NEGATIVE.search(control.label) and match_key(control.label) in match_key(found[1])


def _pick_by_description(situation: Situation) -> Decision | None:
    """An answer such as "the one in the footer" is weighed among the choices alone."""
    dialogue, text = situation.dialogue, situation.heard.text
    mentions = {control: mention for mention in dialogue.numbered if (control := mention.find(situation.page))}
    if dialogue.numbering or len(mentions) < 2:
        return None
    if re.fullmatch(r"\W*(the )?last( one)?\W*", text, re.I):
        return pick(dialogue.numbered[-1], dialogue.intent, situation)
    ranking = situation.scene.grounder.rank(text, mentions)
    fits = sum(ranked.chance for ranked in ranking)
    anywhere = situation.scene.grounder.rank(text, situation.page.controls)[0]
    is_new_command = anywhere.chance >= SURE and anywhere.control not in mentions
    # "The one …" can only be an answer, however little else it says.
    least_fit = WORTH_ASKING / 10 if re.search(r"\bone\b", text, re.I) else SURE / 2
    if is_new_command or fits < least_fit or ranking[0].chance < SURE * fits:
        return None
    return pick(mentions[ranking[0].control], dialogue.intent, situation)


def other_one(slots: Slots, situation: Situation) -> Decision | None:
    last, page = situation.dialogue.last_pick, situation.page
    if last is None or not last.rivals or situation.dialogue.numbered:
        return problem("There is no other one. Say “show numbers” to pick by number.")
    if page.view.url != last.url and not last.returned:
        # The wrong link has been followed. The choice is made again once the page is back.
        return replace(carry_out(page, Step(action="back")), last_pick=replace(last, returned=True))
    rivals = [control for rival in last.rivals if (control := rival.find_again(page))]
    if not rivals:
        return replace(
            problem("The other one is no longer on the page."), last_pick=replace(last, rivals=(), returned=False)
        )
    asked_again = replace(situation, heard=replace(situation.heard, text=last.said))
    decision = act_or_ask(last.intent, Found(tuple(rivals), sure=len(rivals) == 1), asked_again, teaches=True)
    undo = tuple(step for step in last.undo if page.control(step.node))
    return replace(decision, steps=(*undo, *decision.steps))


def select(slots: Slots, situation: Situation) -> Decision | None:
    phrase = slots["target"]
    if not situation.dialogue.numbered and not situation.scene.index.named(phrase):
        found = _lists_offering(phrase, situation)
        if found.controls and (found.exact or not is_dictating(situation)):
            return act_or_ask(Intent("set", phrase), found, situation)
        focused = situation.page.focused
        if focused and focused.is_dropdown:
            return act_or_ask(Intent("set", phrase), Found((focused,), sure=True), situation)
    return on_target(Intent("select"))(slots, situation)


def select_from(slots: Slots, situation: Situation) -> Decision | None:
    """None where the "menu" is one of links, which "select" then handles."""
    holders = _lists_offering(slots["value"], situation).controls
    named = by_name(slots["field"], situation.page, situation.scene.field_index, lambda _: True, whole=False)
    fields = filter(None, (situation.page.control(c.id) for c in named.controls))
    lists = [control for control in fields if control.takes_value or control.is_dropdown]
    chosen = [control for control in holders if control in lists] or lists or holders
    if not chosen or (not lists and situation.scene.index.named(slots["value"])):
        return None
    is_exact = bool(holders) or (chosen[0].is_dropdown and bool(situation.scene.field_index.named(slots["field"])))
    return act_or_ask(Intent("set", slots["value"]), Found(tuple(chosen), len(chosen) == 1, is_exact), situation)


def _lists_offering(phrase: str, situation: Situation) -> Found:
    page, models = situation.page, situation.scene.forms.models
    lists = [part_model(m, c) if m.field.shape == "split" else m for m in models for c in m.field.controls if c.options]
    likeness = {m: found[0].likeness for m in lists if m.values and (found := m.values.lookup(phrase))}
    best = max(likeness.values(), default=0)
    holders: Sequence[Control] = [m.field.controls[0] for m, like in likeness.items() if like == best >= PART_OF_A_NAME]
    return among([page.focused] if page.focused and page.focused in holders else list(holders), page, exact=best == 1)


def _is_checkable(control: Control) -> bool:
    return control.checked is not None


COMMANDS = (
    Command(
        "other_one",
        "[no | sorry] (the other [one] | not that [one] | wrong one)",
        "Take back the last choice of a control, use the next likeliest, and remember that for this site.",
        ("no, the other one",),
        other_one,
        confirms=True,
    ),
    Command(
        "click",
        "(click | tap | press) [on] $target | (open | follow | go to) $target",
        "Click a control, by its name, a description or its number.",
        ("click sign in", "press the help link"),
        on_target(Intent("click")),
        confirms=True,
        tip=naming("click {}", lambda control: control.role in ("link", "button")),
    ),
    Command(
        "focus",
        "focus [on] $target | move to $target",
        "Move the focus to a control without pressing it.",
        ("focus town",),
        on_target(Intent("focus")),
        tip=naming("focus {}", lambda control: control.takes_text),
    ),
    Command(
        "check",
        "(check | tick | turn on) $target",
        "Check a checkbox, radio button or switch.",
        ("check remember me",),
        on_target(Intent("check"), _is_checkable),
        tip=naming("check {}", lambda control: control.checked is False),
    ),
    Command(
        "uncheck",
        "(uncheck | untick | un check | turn off | deselect) $target",
        "Clear a checkbox or switch.",
        ("uncheck newsletter",),
        on_target(Intent("uncheck"), _is_checkable),
        tip=naming("uncheck {}", lambda control: bool(control.checked) and control.role != "radio"),
    ),
    Command(
        "select_from",
        "(select | choose | pick) $value (from | in | for) $field",
        "Choose an option of a named drop-down.",
        ("select February from month",),
        select_from,
    ),
    Command(
        "select",
        "(select | choose | pick) $target",
        "Choose an option of any drop-down, a radio button or a tab.",
        ("select February",),
        select,
        confirms=True,
    ),
)
