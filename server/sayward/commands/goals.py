"""Commands about goals: how to reach one, keeping one as a command, and forgetting a site."""

from dataclasses import replace

from pydantic import ValidationError

from sayward.commands import finding
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.filling.texts import without_full_stop
from sayward.phrasing import brief, called
from sayward.planning.instruction import parts_of
from sayward.planning.quoting import unsealed
from sayward.protocol import Place
from sayward.settings import MOST_OWN_COMMANDS, OwnCommand
from sayward.sites.goal import Goal
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key

_MOST_NAME_WORDS = 5


def _how(slots: Slots, situation: Situation) -> Decision | None:
    scene, wish = situation.scene, without_full_stop(slots["words"]).rstrip("?")
    if finding.is_dictating(situation) or scene.index.named(situation.heard.text):
        return None
    parts = parts_of(wish)
    place = unsealed(parts[0].words) if len(parts) == 1 and parts[0].verb in ("open", "find", "click") else wish
    steps = [f"click “{brief(label)}”" for label in scene.sites.route(Goal(place), scene.page, scene.grounder.embed)]
    if not steps:
        found = finding.find(wish, replace(situation, heard=Heard(wish)), lambda _: True)
        if not found.controls:
            unknown = "Sayward knows no way to that from here. Say “take me to” and its name, and it will look."
            return Decision(unknown, "plain", dialogue=None, wait="usual")
        control = found.controls[0]
        verb = "focus" if control.takes_value else "click" if control.checked is None else "check"
        steps = [f"{verb} “{called(control)}”"]
    told = ", then ".join(steps)
    reply = f"{told[0].upper()}{told[1:]}. Say “do it” to have that done."
    return Decision(reply, "plain", dialogue=replace(situation.dialogue, advised=told), wait="usual")


def _refusal(reason: str) -> Decision:
    """The words were plainly this command, so they must not go on to be typed."""
    return replace(problem(reason), exact=True)


def _remember(slots: Slots, situation: Situation) -> Decision | None:
    dialogue, phrase = situation.dialogue, without_full_stop(slots["words"]).strip('"“”')
    steps = dialogue.advised or dialogue.last_said
    # "Remember that as a child I…" is a sentence.
    if finding.is_dictating(situation) or len(phrase.split()) > _MOST_NAME_WORDS:
        return None
    if not steps:
        return _refusal("There is nothing to remember yet. Give an instruction first.")
    try:
        own = OwnCommand(phrase=phrase, kind="commands", value=steps)
    except ValidationError:
        return _refusal(f"“{brief(phrase)}” cannot be a command's name: choose other words.")
    if any(match_key(other.phrase) == match_key(phrase) for other in situation.settings.commands):
        return _refusal(
            f"You already have a command called “{brief(phrase)}”: choose other words, or remove it in settings."
        )
    if len(situation.settings.commands) >= MOST_OWN_COMMANDS:
        return _refusal(f"You have {MOST_OWN_COMMANDS} commands, which is the limit: remove one in settings.")
    commands = (own, *situation.settings.commands)
    return Decision(f"“{brief(phrase)}” now does: {brief(steps, 160)}", settings={"commands": commands}, wait="usual")


def _forget(slots: Slots, situation: Situation) -> Decision | None:
    site = Place(url=situation.page.view.url).site or "this site"
    return Decision(f"Forgot the routes and choices learnt on {site}", forgets_site=True)


COMMANDS = (
    Command(
        "how_do_i",
        "(how (do | can | would) i | how to | (show | tell) me how to) $words",
        "Hear the steps, without taking them.",
        ("how do I change my password",),
        _how,
    ),
    Command(
        "do_it",
        "do (it | that) [for me]",
        "Take the steps that were just given.",
        ("do it",),
        lambda _, situation: (
            Decision("", instruction=situation.dialogue.advised) if situation.dialogue.advised else None
        ),
    ),
    Command(
        "remember",
        "remember (that | this | those steps) as $words",
        "Make a command of the last instruction, or of the steps that were just given.",
        ("remember that as weekly report",),
        _remember,
        "browser",
    ),
    Command(
        "forget_site",
        "forget (this | the) (site | website)",
        "Erase the routes and choices that Sayward has learnt here.",
        ("forget this site",),
        _forget,
    ),
)
