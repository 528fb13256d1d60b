"""From words and a situation to a decision."""

from dataclasses import replace

from sayward.commands import acting
from sayward.commands.conversing import ASLEEP
from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.grammar import MAX_CHARACTERS, readings
from sayward.commands.replies import RESTRICTED, brief

NOT_UNDERSTOOD = "That is not a command. Say “what can I say”."
_RANK_OF_TONE = {"done": 0, "plain": 0, "question": 1, "problem": 2}


def alert_question(message: str) -> str:
    return f"The page says: “{brief(message, 300)}” Say OK or cancel."


def decide(text: str, situation: Situation) -> Decision:
    document = situation.page.tree.document
    if situation.dialogue.document != document:
        situation = replace(situation, dialogue=Dialogue(situation.dialogue.asleep, document))
    decision = _decide(text, situation)
    dialogue = decision.dialogue or situation.dialogue
    if decision.dialogue is None and text.strip():
        # A "yes" counts only straight after its question.
        dialogue = replace(dialogue, proposed=(), about=None)
    return replace(decision, dialogue=replace(dialogue, document=document))


def _decide(text: str, situation: Situation) -> Decision:
    if len(text) > MAX_CHARACTERS:
        return problem(f"That is over {MAX_CHARACTERS} characters: say it in shorter parts.")
    found = list(readings(text))
    if situation.dialogue.asleep:
        found = [(command, slots) for command, slots in found if command.name == "wake"]
        if not found:
            return Decision(ASLEEP, "plain", dialogue=None, complete=False, secret=True)
    if not text.strip():
        return replace(problem("No words were heard."), tone="plain")
    if situation.alert is not None:
        found = [(command, slots) for command, slots in found if command.reach == "always"]
    elif situation.restricted:
        found = [(command, slots) for command, slots in found if command.reach != "page"]
    elif named := _page_takes_word(text, situation):
        return named

    decisions = [decision for command, slots in found if (decision := command.handler(slots, situation))]
    if decisions:
        best = min(decisions, key=lambda decision: (_RANK_OF_TONE[decision.tone], not decision.exact))
        return replace(best, secret=any(decision.secret for decision in decisions))
    if situation.alert is not None:
        return problem(alert_question(situation.alert))
    focused = situation.page.focused
    unknown = problem(RESTRICTED if situation.restricted else NOT_UNDERSTOOD)
    return replace(unknown, secret=bool(focused and focused.node.secret))


def _page_takes_word(text: str, situation: Situation) -> Decision | None:
    """A lone "back", "help" or "stop" means the page's own button, unless Sayward is in mid-task."""
    if len(text.split()) > 1 or situation.dialogue.is_waiting or situation.busy:
        return None
    return acting.bare_name({"name": text}, situation)
