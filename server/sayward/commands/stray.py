"""Tells talk in the room from words for the browser, where Sayward would otherwise act on a guess."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from sayward.commands.decision import Decision, Dialogue, Mention, Situation, problem
from sayward.commands.grammar import readings
from sayward.commands.table import OPEN_SLOTS
from sayward.grounding.wording import plain_words, stem
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.planning.instruction import Part, parts_of
from sayward.planning.lists import own_text
from sayward.planning.reference import SMALL_WORDS
from sayward.planning.referents import introduces_a_control, referents
from sayward.planning.verbs import VERB, VERB_OF
from sayward.protocol import Step
from sayward.resources import TUNING
from sayward.scene import Scene

# What `python -m training.talk_filter` writes.
WEIGHTS = TUNING.with_name("talk-filter.safetensors")
TALK = "That sounded like talk in the room. Begin with “please” or “click” if it was for Sayward."
# Chances that the words are talk: ask from the first, and do nothing from the second.
_DOUBTFUL, _PLAINLY_TALK = 0.5, 0.75
# Less doubt is enough where nothing on the page speaks for the action.
_DOUBTFUL_IF_BLIND = 0.2
# From this one, a single word that the page shares is only worth a question.
_SURELY_TALK = 0.85
# A control with this chance of being meant is always offered.
_LIKELY_MEANT = 0.5
_FOR_A_BROWSER = re.compile(
    r'^\W*(please|reply to|(just |only )?tick)\b|["“]|\bshould be ticked\b|\bonly .* should be checked\b|'
    r"\b(click|scroll|untick|uncheck|(check|text) ?box|field|link|button|tab|page)\b",
    re.I,
)
# These take any words, after some that hardly begin anything else.
_UNMISTAKABLE = ("search_web", "search_site", "find", "bookmarks", "history", "how_do_i", "work_out", "go_to_heading")
# Longer pages hold everyday words by chance.
_SHORT_PAGE = 3000
_UNTELLING = SMALL_WORDS | {word for phrase in VERB_OF for word in phrase.split()}


def unless_talk(decision: Decision, situation: Situation) -> Decision:
    if not _may_be_a_guess(decision, situation) or (chance := _chance_of_talk(situation)) < _DOUBTFUL_IF_BLIND:
        return decision
    shared, telling = _words_that_are_here(situation)
    if chance < _DOUBTFUL and (decision.ranking or shared):
        return decision
    is_about_the_page = shared > telling / 2
    if (is_about_the_page and (shared > 1 or chance < _SURELY_TALK)) or _is_to_the_letter(decision, situation):
        return decision
    fits_well = any(ranked.chance > _LIKELY_MEANT for ranked in decision.ranking[:1])
    is_worth_asking = chance < _PLAINLY_TALK or is_about_the_page or fits_well
    control = next(filter(None, (situation.page.control(step.node) for step in decision.steps)), None)
    if is_worth_asking and decision.tone == "question":
        return decision
    if is_worth_asking and control:
        dialogue = Dialogue(proposed=decision, about=Mention.of(control))
        question = f"Was that for Sayward? Say yes to {'start with' if decision.then else 'use'} {called(control)}."
        return Decision(question, "question", dialogue=dialogue, wait="usual", exact=False, secret=decision.secret)
    lapsed = situation.dialogue.without_proposal()
    return replace(problem(TALK), dialogue=lapsed, ignored=True, secret=decision.secret)


def _may_be_a_guess(decision: Decision, situation: Situation) -> bool:
    text, dialogue, focused = situation.heard.text, situation.dialogue, situation.page.focused
    asks = (
        decision.dialogue and (decision.dialogue.numbered or decision.dialogue.proposed) and decision.tone == "question"
    )
    if decision.dialogue and decision.dialogue.numbering:
        return False
    if not text or not (asks or decision.then or any(step.node is not None for step in decision.steps)):
        return False
    numbered = {mention.node for mention in dialogue.numbered}
    is_answer = dialogue.offers or dialogue.grid or any(step.node in numbered for step in decision.steps)
    has_field = situation.target or (focused and focused.takes_text) or dialogue.dictation.mode == "dictation"
    is_own = any(as_read(own.phrase) == as_read(text) for own in situation.settings.commands)
    return not (is_answer or has_field or is_own or _FOR_A_BROWSER.search(text) or situation.scene.index.named(text))


def is_a_fixed_phrase(text: str) -> bool:
    """A command's phrase that has no room for free words."""
    return any(slots.keys().isdisjoint(OPEN_SLOTS) for _, slots in readings(text))


def _is_to_the_letter(decision: Decision, situation: Situation) -> bool:
    """A command's own phrase, with whole names from the page in it."""
    text, scene = situation.heard.text, situation.scene
    return _is_in_the_table(text, scene) or _is_an_instruction(text, scene) or _names_its_steps(text, decision, scene)


def _is_in_the_table(text: str, scene: Scene) -> bool:
    for command, slots in readings(text):
        names = [slots[slot] for slot in ("field", "target") if slot in slots]
        if command.name in _UNMISTAKABLE or any(scene.index.named(n) or scene.field_index.named(n) for n in names):
            return True
    return is_a_fixed_phrase(text)


def _is_an_instruction(text: str, scene: Scene) -> bool:
    parts, page = parts_of(text), scene.page
    if not parts or parts[0].verb == "statement":
        return False
    if parts[1:] and any(scene.index.named(part.words) or _names_a_setting(part, scene) for part in parts):
        return True
    first = parts[0]
    is_on_each_row = first.verb == "act" and len(referents(first.said, page.controls, page).controls) > 2
    return is_on_each_row or (first.said == "set" and _names_a_setting(first, scene))


def _names_its_steps(text: str, decision: Decision, scene: Scene) -> bool:
    """ "From Boston to Denver" has no verb, but is for several fields and names them."""
    said = f" {as_read(text)} "
    used = {name for step in decision.steps for name in _names_used(step, scene.page)}
    named = [name for name in map(as_read, used) if f" {name} " in said]
    is_for_several = len({step.node for step in decision.steps}) > 1
    if is_for_several and any(said.startswith(f" {name} ") for name in named):
        return True
    return len(named) >= (1 if re.match(VERB, said.strip()) else 2)


def _names_used(step: Step, page: Page) -> list[str]:
    control, node = page.control(step.node), page.tree.nodes.get(step.option or step.node or 0)
    option = [own_text(node)] if node and node.tag == "option" else []
    return [control.label, *option] if control else option


def _names_a_setting(part: Part, scene: Scene) -> bool:
    setting = re.fullmatch(r"(?:the )?(.+?) (?:to|all the way) .+", part.words) if part.verb == "set" else None
    return bool(setting and (scene.field_index.named(setting[1]) or introduces_a_control(setting[1], scene.page)))


def _words_that_are_here(situation: Situation) -> tuple[int, int]:
    """How many telling words the page has, and of how many: "open the curtains" may well be meant in a shop."""
    words, page = plain_words(situation.heard.text), situation.page
    telling = [stem(word) for word in words if word not in _UNTELLING]
    if not telling or (len(telling) < 3 and not re.match(VERB, " ".join(words))):
        return 0, len(telling)
    names = [c.label for c in page.controls if len(c.label) < 40] + [o.text for c in page.controls for o in c.options]
    here = set(map(stem, plain_words(" ".join([*names, page.text if len(page.text) < _SHORT_PAGE else ""]))))
    return sum(word in here for word in telling), len(telling)


def as_read(text: str) -> str:
    return " ".join(plain_words(text))


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(WEIGHTS).items()}


def _chance_of_talk(situation: Situation) -> float:
    weights = _weights()
    [vector] = situation.scene.grounder.embed([as_read(situation.heard.text)])
    inner = np.maximum(weights["inner.weight"] @ vector + weights["inner.bias"], 0)
    return float(1 / (1 + np.exp(-(weights["outer.weight"] @ inner + weights["outer.bias"])[0])))
