"""Numbers on controls: showing them, and choosing among them."""

import re
from dataclasses import replace

from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Dialogue, Intent, Mention, Situation, Slots, problem
from sayward.commands.offers import offer_called
from sayward.commands.operate import operate, settle_on
from sayward.grounding.target import Suits
from sayward.page.page import Page
from sayward_lm.words import match_key

# What recognisers write for a number said alone.
_SOUND_ALIKES = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}
_NUMBER = re.compile(r"(?:the)?(?:number|option)?(\d{1,4}|won|too?|fore?|ate)(?:(?:st|nd|rd|th)(?:1|one)?)?")


def numbers_for(page: Page) -> Dialogue:
    in_sight = [control for control in page.controls if page.on_screen(control) and not control.disabled]
    return Dialogue(document=page.tree.document, numbered=tuple(map(Mention.of, in_sight)), numbering=True)


def show_numbers(slots: Slots, situation: Situation) -> Decision | None:
    dialogue = numbers_for(situation.page)
    count = len(dialogue.numbered)
    if not count:
        return problem("Nothing in sight can be clicked. Try “scroll down”.")
    reply = f"Say a number from 1 to {count}, or “read the numbers”." if count > 1 else "Say 1."
    return Decision(reply, "question", dialogue=dialogue)


def hide_numbers(slots: Slots, situation: Situation) -> Decision | None:
    return Decision("Numbers hidden")


def bare_number(slots: Slots, situation: Situation) -> Decision | None:
    return pick_by_number(slots["number"], situation.dialogue.intent, situation)


def number_in(phrase: str) -> int | None:
    found = _NUMBER.fullmatch(match_key(phrase))
    return (_SOUND_ALIKES.get(found[1]) or int(found[1])) if found else None


def pick_by_number(phrase: str, intent: Intent, situation: Situation, suits: Suits = lambda _: True) -> Decision | None:
    numbered, offers = situation.dialogue.numbered, situation.dialogue.offers
    number = number_in(phrase) if numbered or offers else None
    if number is None:
        return None
    if not 1 <= number <= len(numbered or offers):
        return problem(f"The numbers go from 1 to {len(numbered or offers)}.")
    if offers:
        return offers[number - 1]
    # "Click 2" answers a question as "2" does, and must not lose the value that was spoken.
    if intent.verb in ("click", "select") and not situation.dialogue.numbering:
        intent = situation.dialogue.intent
    decision = pick(numbered[number - 1], intent, situation, suits)
    # "Twenty" may be the start of "twenty three".
    may_go_on = (number >= 20 and number % 10 == 0 and number < len(numbered)) or number * 100 <= len(numbered)
    return replace(decision, wait="usual") if may_go_on else decision


def pick_by_name(phrase: str, situation: Situation) -> Decision | None:
    dialogue, key = situation.dialogue, match_key(phrase)
    if dialogue.numbering or not key:
        return None
    if dialogue.offers:
        return offer_called(phrase, dialogue)
    named = [mention for mention in dialogue.numbered if match_key(mention.name) == key]
    return pick(named[0], dialogue.intent, situation) if len(named) == 1 else None


def pick(mention: Mention, intent: Intent, situation: Situation, suits: Suits = lambda _: True) -> Decision:
    control = mention.find(situation.page)
    if control is None:
        return Decision("That has changed since it was numbered. Say “show numbers” again.", "problem")
    if not suits(control):
        return problem(f"That is a {control.role}, so Sayward cannot {intent.verb} it.")
    last = situation.dialogue.last_pick
    if last is None or situation.dialogue.numbering:
        return operate(intent, control, situation)
    return settle_on(control, replace(last, intent=intent), situation)


COMMANDS = (
    Command(
        "show_numbers",
        "show [the] numbers",
        "Number everything in sight that can be operated.",
        ("show numbers",),
        show_numbers,
        tip=always("show numbers"),
    ),
    Command(
        "hide_numbers",
        "hide [the] numbers",
        "Take the numbers away.",
        ("hide numbers",),
        hide_numbers,
    ),
)
