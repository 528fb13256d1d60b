"""Works towards an open-ended goal with the steps that a person's own model server proposes.

Handlers run at every pause in speech, so the server is asked only from a decision's `then`.
"""

import re
from dataclasses import dataclass, replace
from functools import partial

from sayward.commands import acting, finding
from sayward.commands.chaining import chained
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Dialogue, Intent, Mention, Situation, Slots, problem
from sayward.commands.operate import operate
from sayward.commands.replies import RESTRICTED, carry_out, holding
from sayward.commands.risk import is_risky
from sayward.context.account import account_for
from sayward.errors import UserError
from sayward.filling.models import is_secret
from sayward.filling.texts import without_full_stop
from sayward.page.controls import Control
from sayward.phrasing import called
from sayward.planning.model_server import Give, Other, Use, propose
from sayward.planning.model_server_secrets import (
    HIDDEN,
    goal_without_secrets,
    may_give_a_secret,
    page_without_secrets,
)
from sayward.planning.quoting import unsealed
from sayward.protocol import Step
from sayward.settings import ModelServer

MOST_STEPS = 10
NO_SERVER = "That needs a model server, and none is named. Say “voice settings”, and fill in “Model server”."
NOT_WHEN_SHARED = "That needs a model server, and a shared Sayward does not use one."
FINISHED = "The model has no more steps. Check the result."
# The field for the server's address. Sayward's settings are known by it, since one page has many addresses.
_SETTINGS_FIELD = "model_server_address"


@dataclass(frozen=True)
class _Consultation:
    server: ModelServer
    # Both with their secrets hidden.
    goal: str
    replies: tuple[str, ...] = ()
    # Each step so far, with the state of the page that it was taken on.
    taken: tuple[tuple[object, object], ...] = ()

    @property
    def is_repeating(self) -> bool:
        *earlier, latest = (step for step, _ in self.taken)
        return latest in earlier


def consult(goal: str, situation: Situation) -> Decision | None:
    """None if there is no server to ask. Sends nothing until the decision is carried out."""
    server = situation.settings.model_server
    # The address would be called from inside the server's own network.
    if server is None or situation.on_shared_server:
        return None
    # The planner seals quotations, and no secret would be noticed in one.
    goal = unsealed(goal)
    if may_give_a_secret(goal):
        refusal = "That may include a password, so it was not sent to the model. Fill that in first, then say the goal."
        return replace(problem(refusal), secret=True)
    consultation = _Consultation(server, goal_without_secrets(goal))
    decision = _out_of_bounds(situation) or replace(_go_on(consultation, situation), reply="Asking the model")
    return replace(decision, wait="usual", secret=HIDDEN in consultation.goal)


def _out_of_bounds(situation: Situation) -> Decision | None:
    page = situation.page
    if situation.restricted:
        return problem(situation.refusal or RESTRICTED)
    if page.view.incognito:
        return problem("Nothing from an incognito window is sent to the model.")
    if any(node.attr("id") == _SETTINGS_FIELD for node in page.tree.nodes.values()):
        return problem("The model may not use Sayward's settings.")
    return None


def _go_on(consultation: _Consultation, _: Situation) -> Decision:
    """A turn with no steps, so that a "stop" is noticed before anything more is sent."""
    return Decision("", then=partial(_ask, consultation))


def _ask(consultation: _Consultation, situation: Situation) -> Decision:
    if refusal := _out_of_bounds(situation):
        return refusal
    page, goal, replies = situation.page, consultation.goal, consultation.replies
    account = account_for(situation.scene, goal, replies)
    numbered = dict(enumerate(account.controls, 1))
    suited = {
        action: [number for number, control in numbered.items() if _suits(action, control)]
        for action in ("click", "set", "check", "uncheck")
    }
    try:
        proposal = propose(consultation.server, goal, replies, page_without_secrets(account.text), suited)
    except UserError as error:
        return problem(str(error))
    if proposal.action == "done":
        return Decision(FINISHED if replies else "The model sees nothing to do here.", "plain")
    if proposal.action == "give_up":
        return problem("The model found no way to do that from here.")
    if len(replies) == MOST_STEPS:
        return problem(f"Sayward stopped the model after {MOST_STEPS} steps. Say the goal again to go on.")
    control = None if isinstance(proposal, Other) else numbered.get(proposal.control)
    # The account's order follows the replies, so a control's number says nothing about which it is.
    place = (page.view.url, control and (page.selector(control.id), control.label))
    step = (proposal.action, place, isinstance(proposal, Give) and proposal.value)
    state = (page.text, page.view.viewport, *((c.value, c.checked) for c in page.controls))
    if (step, state) in consultation.taken:
        return problem("The model is going round in circles, so Sayward stopped it.")
    consultation = replace(consultation, taken=(*consultation.taken, (step, state)))
    # The page is looked at afresh, since it may have changed while the model thought.
    asked_on, mention = page.tree.document, Mention.of(control) if control else None
    return Decision("", then=partial(_take, consultation, proposal, mention, asked_on))


def _suits(action: str, control: Control) -> bool:
    """Ticking a button, or choosing from it, would click it without the question that a click may need."""
    if action == "set":
        return control.takes_value or (control.is_dropdown and not is_risky(control))
    return not control.takes_value if action == "click" else control.checked is not None


def _take(
    consultation: _Consultation, proposal: Use | Give | Other, mention: Mention | None, asked_on: str, now: Situation
) -> Decision:
    control = mention.find(now.page) if mention else None
    if now.restricted or now.page.tree.document != asked_on or (mention and not control):
        return problem("The page changed while the model thought, so its step was not taken.")
    if isinstance(proposal, Other):
        decision = _move(proposal, now)
    elif control is None:
        return problem("The model named a control that is not on the page, so Sayward stopped it.")
    elif not _suits(proposal.action, control):
        return problem(f"The model tried to {proposal.action} {called(control)}, which cannot be done.")
    elif isinstance(proposal, Give):
        decision = _give(control, proposal.value, consultation.goal, now)
    else:
        decision = operate(Intent(proposal.action), control, now)
        if consultation.is_repeating and any(step.action == "click" for step in decision.steps):
            # A model that is stuck would post or add the same thing many times.
            dialogue = Dialogue(proposed=decision, about=mention)
            decision = Decision(f"Click {called(control)} again? Say yes or no.", "question", dialogue=dialogue)
    proposed = decision.dialogue.proposed if decision.dialogue else None
    reply = (proposed or decision).reply
    if not reply and control and isinstance(proposal, Give):
        # A pop-up list has no reply until its option is clicked.
        reply = holding(control, proposal.value)
    consultation = replace(consultation, replies=(*consultation.replies, page_without_secrets(reply)))
    return chained(decision, partial(_go_on, consultation), now)


def _move(proposal: Other, now: Situation) -> Decision:
    if proposal.action == "back":
        return carry_out(now.page, Step(action="back"))
    scrolling = acting.scroll({"direction": proposal.action.removeprefix("scroll_")}, now)
    return scrolling or problem("This page cannot be scrolled.")


def _give(control: Control, value: str, goal: str, now: Situation) -> Decision:
    model = now.scene.forms.model_of(control.id)
    if control.node.secret or (model and is_secret(model)):
        return problem(f"The model may not fill in {called(control)}. Do that yourself, then say the goal again.")
    value = value.strip()
    spoken = (re.search(rf"(?<!\w){re.escape(value)}(?!\w)", stretch, re.IGNORECASE) for stretch in goal.split(HIDDEN))
    offered = (option.text for option in control.options if option.text.casefold() == value.casefold())
    words = next(offered, None) or next((found[0] for found in spoken if found), None)
    if not words:
        return problem(f"The model wanted words in {called(control)} that you did not say, so Sayward stopped it.")
    return operate(Intent("set", words), control, now)


def _work_out(slots: Slots, situation: Situation) -> Decision | None:
    if finding.is_dictating(situation) or situation.scene.index.named(situation.heard.text):
        return None
    goal = without_full_stop(slots["words"])
    lack = NOT_WHEN_SHARED if situation.on_shared_server else NO_SERVER
    unnamed = Decision(lack, "plain", dialogue=None, wait="usual", secret=may_give_a_secret(goal))
    if consulting := consult(goal, situation):
        return consulting
    # With no model to ask, one control may yet be what is wanted.
    described = None if unnamed.secret else finding.describe(slots, situation)
    return described if described and described.steps else unnamed


COMMANDS = (
    Command(
        "work_out",
        "(work | figure) out $words",
        "Have your own [model server](goals.md#a-model-server) choose the steps.",
        ("work out how to stop these emails", "figure out where my invoices are"),
        _work_out,
        confirms=True,
    ),
)
