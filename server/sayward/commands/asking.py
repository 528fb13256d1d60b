"""Commands that ask about the page."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from sayward.commands import filling, finding
from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Handler, Intent, Situation, Slots
from sayward.commands.operate import act_or_ask
from sayward.context.answers import Match, answer_to
from sayward.context.article import is_prose, main_text
from sayward.context.overview import overview, things_to_say
from sayward.context.question import Question
from sayward.context.whereabouts import sought, whereabouts
from sayward.filling.models import is_secret
from sayward.grounding.target import by_name
from sayward.grounding.wording import plain_words
from sayward.page.controls import Control
from sayward.phrasing import sentences
from sayward.reading.passages import Passage, quoted
from sayward.scene import Scene

NOT_SAID = "The page doesn't seem to say."
NOT_FOUND = "That doesn't seem to be on this page."
_MOST_TIPS = 7
# An answer to a vague question that scores less gives way to a control that plainly fits.
_CLEAR = 0.9
_WORTH_OFFERING = 0.3
# Requests, questions for other commands, and remarks that only begin like a question.
_NOT_FOR_THE_TEXT = re.compile(
    r"(how (do i|can i|to|would i|should i|about)|where am i|(can|could|will|would) you|what about|do (not|it))\b"
)
_EXCLAIMS = re.compile(r"\W*what an? ", re.I)
_WANTS_TO_ACT = re.compile(r"(where )?(can|could|do|should) (i|we)\b|.*\b(my|near me|am i|i \w+)\b")
_PERSONAL = re.compile(r"\b(my|me|i|we)\b", re.I)
# "Will Smith" and "Do Nguyen" are names.
_PLAINLY_A_QUESTION = re.compile(r"(wh\w+|how|tell|\w+ (i|we|you|they|it|there|this|the))\b")


def _telling(reply: str = "", passages: Sequence[Passage] = ()) -> Decision:
    """Any open question stays open."""
    return Decision(reply, "plain", dialogue=None, passages=tuple(passages))


def _unless_named(tell: Callable[[Scene], Decision]) -> Handler:
    return lambda _, situation: None if situation.scene.index.named(situation.heard.text) else tell(situation.scene)


def _things_to_do(scene: Scene) -> Decision:
    if tips := things_to_say(scene)[:_MOST_TIPS]:
        return replace(_telling("You can say:"), tips=tuple(tips))
    return _telling("There is nothing with a name to press or fill in here. Say “what's on this page”.")


def _article(scene: Scene) -> Decision:
    passages = quoted(main_text(scene.document))
    return _telling("" if passages else "There is no running text here. Say “what's on this page”.", passages)


def _is_for_the_page(question: str, situation: Situation) -> bool:
    """Not a control's name, and not text or a value for the field in hand."""
    text, model, plain = situation.heard.text, situation.target, " ".join(plain_words(question))
    if _NOT_FOR_THE_TEXT.match(plain) or _EXCLAIMS.match(text):
        return False
    if situation.scene.index.named(text) or finding.is_dictating(situation):
        return False
    if model is None:
        return True
    # "Can I have a large one with olives" fills a form.
    if _WANTS_TO_ACT.match(plain) and (filled := filling.answer({}, situation)) and filled.steps[1:]:
        return False
    takes_anything = model.type in ("other", "comment") and model.field.controls[0].takes_text and not model.grammar
    is_option = model.closed and model.values and model.values.lookup(text)
    return bool(_PLAINLY_A_QUESTION.match(plain)) and not (takes_anything or is_option or is_secret(model))


def _ask(slots: Slots, situation: Situation) -> Decision | None:
    asked = f"{slots['question_word']} {slots['words']}"
    if not _is_for_the_page(asked, situation):
        return None
    question = Question.of(asked, situation.today)
    found = answer_to(situation.scene, question)
    is_personal = _WANTS_TO_ACT.match(" ".join(plain_words(asked))) and not question.kind
    is_clear = any(match.score >= _CLEAR for match in found)
    if found and not is_personal and (is_clear or question.kind or len(question.wanted) > 2):
        return _quoting(found)
    described = finding.describe(slots, situation)
    if described and not _is_guess(described):
        # A link within the answer is part of it, and any other is left to the command that uses controls.
        inside = {c.id for match in found for c in _controls_in(match.fact.passage, situation.scene)}
        if any(step.node in inside for step in described.steps):
            return _quoting(found)
        if not question.kind or is_personal:
            return None
        # Someone who asks for a number or a time does not expect to be taken elsewhere.
        meant = finding.find(situation.heard.text, situation, lambda _: True)
        described = act_or_ask(Intent(), replace(meant, sure=False), situation) if meant.controls else None
    if found and (is_clear or not (is_personal and described)):
        return _quoting(found)
    return _without_answer(NOT_SAID, described)


def _ask_anywhere(slots: Slots, situation: Situation) -> Decision | None:
    found = answer_to(situation.scene, Question.of(slots["words"], situation.today))
    return _quoting(found) if found else _without_answer(NOT_SAID)


def _locate(slots: Slots, situation: Situation) -> Decision | None:
    thing, scene = re.sub(r"\s+(on (this|the) page|here)\W*$", "", slots["words"], flags=re.I), situation.scene
    asked = f"{slots['seeking']} {thing}"
    if not _is_for_the_page(asked, situation):
        return None
    # "Where is my parcel" is a wish to go somewhere, unless the page has something of that very name.
    if _PERSONAL.search(thing) and not by_name(thing, scene.page, scene.index, lambda _: True).controls:
        return _ask({"question_word": slots["seeking"], "words": thing}, situation)
    passage = sought(scene, thing, Question.of(asked, situation.today))
    if passage is None:
        meant = finding.find(situation.heard.text, situation, lambda _: True)
        is_likely = meant.controls and meant.ranking and meant.ranking[0].chance >= _WORTH_OFFERING
        return _without_answer(
            NOT_FOUND, act_or_ask(Intent(), replace(meant, sure=False), situation) if is_likely else None
        )
    placed = replace(passage, text=sentences(passage.text, whereabouts(passage, scene.document)))
    return replace(_telling(passages=[placed]), wait="usual")


def _controls_in(passage: Passage, scene: Scene) -> list[Control]:
    block = scene.document.blocks[scene.document.index_at(passage.position)]
    return block.controls if is_prose(block) else []


def _is_guess(described: Decision) -> bool:
    return bool(described.dialogue and described.dialogue.numbered and not described.steps)


def _quoting(found: list[Match]) -> Decision:
    return replace(_telling(passages=[match.fact.passage for match in found]), wait="usual")


def _without_answer(reply: str, guess: Decision | None = None) -> Decision:
    """Offers the controls that may lead to one."""
    if guess:
        return replace(guess, reply=sentences(reply, guess.reply), exact=True)
    return replace(_telling(reply), wait="usual")


_PAGE = "(this | the) [web] (page | site | website)"
_LEAD_IN = "[[(can | could) you] tell me | do you know | i (want | need) to know | does (it | the page) say]"

COMMANDS = (
    Command(
        "overview",
        f"(what's | what is) (on ({_PAGE} | [the] screen) | {_PAGE} [about] | this about | here) | what page is this"
        f" | (describe | tell me about) {_PAGE} | describe page | (summarise | summarize) [{_PAGE} | page | this]"
        f" | [give me (a | an | the)] [page] (summary | overview) [of {_PAGE}]"
        " | (what's | what is) the [page] title | how many (headings | links | forms | tables) [are there]",
        "Hear the page's title, what it holds, how it begins and the main things to do.",
        ("what's on this page", "describe this page", "summarise"),
        _unless_named(lambda scene: _telling(overview(scene))),
        tip=always("what's on this page"),
    ),
    Command(
        "things_to_do",
        f"(what can i (do | click | press) | what are (my | the) options | (what's | what is) there to do)"
        f" [here | on {_PAGE}]",
        "Hear commands for the page's main controls.",
        ("what can I do here",),
        _unless_named(_things_to_do),
    ),
    Command(
        "read_article",
        "[(can | could) you] [just] read [me | out] [the | this]"
        " (article | story | [blog] post | main (content | text)) [to me | aloud | out loud] | reader (mode | view)",
        "Read the main text, without menus, adverts, related links or comments.",
        ("read the article", "read the main content"),
        _unless_named(_article),
    ),
    Command(
        "locate",
        f"{_LEAD_IN} $seeking $words",
        "Hear some text or a control and where it is, and move the reading place there. Nothing is pressed.",
        ("where is the price", "where is the search box", "is there a phone number"),
        _locate,
        slots={"seeking": "where (is | are) | where's | (is | are) there"},
    ),
    Command(
        "question",
        f"{_LEAD_IN} $question_word $words",
        "Hear the page's own words that answer a question.",
        ("when does it close on Sunday", "how much is the large pizza", "who wrote this"),
        _ask,
        slots={
            "question_word": "what | what's | when | when's | where | which | who | who's | whose | why | how"
            " | is | are | was | do | does | did | can | will | has | tell me (about | the)"
        },
    ),
    Command(
        "ask_page",
        "ask (this | the) page $words",
        "Ask a question while the focus is in a search box or a text area, where it would otherwise be typed.",
        ("ask the page who wrote this",),
        _ask_anywhere,
    ),
)
