"""Commands about the conversation itself: answers, stopping and sleep."""

from dataclasses import replace

from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Dialogue, Situation, Slots, problem
from sayward.commands.numbers import pick
from sayward.commands.replies import alert_question, carry_out
from sayward.commands.risk_wording import warning_in
from sayward.protocol import Step
from sayward.speech.expectation import Heard
from sayward_lm.words import words_of

ASLEEP = "Asleep. Say “wake up” when you need Sayward."
# In log probability.
_MOST_HELP = 1.0


def is_plainly_heard(heard: Heard) -> bool:
    """Not words that won only because the recogniser expected them."""
    return not heard.alternatives or heard.alternatives[0].score >= -_MOST_HELP


def yes(slots: Slots, situation: Situation) -> Decision | None:
    dialogue = situation.dialogue
    # "Okay" is too common in conversation to pay or delete on.
    is_yes = not {"yes", "confirm"}.isdisjoint(words_of(situation.heard.text)) and is_plainly_heard(situation.heard)
    if situation.alert is not None:
        if warning_in(situation.alert) and not is_yes:
            return problem(alert_question(situation.alert))
        return carry_out(situation.page, Step(action="accept"))
    if dialogue.proposed and is_yes:
        if dialogue.about and not dialogue.about.find(situation.page):
            return Decision("The page changed while Sayward waited, so nothing was done.", "problem")
        return dialogue.proposed
    if dialogue.proposed and dialogue.last_reply and not is_plainly_heard(situation.heard):
        return Decision(dialogue.last_reply, "question", dialogue=dialogue)
    if len(dialogue.numbered) == 1 and not dialogue.numbering:
        return pick(dialogue.numbered[0], dialogue.intent, situation)
    return None


def no(slots: Slots, situation: Situation) -> Decision | None:
    if situation.alert is not None:
        return carry_out(situation.page, Step(action="dismiss"))
    return Decision("Cancelled", "plain") if situation.dialogue.is_waiting else None


def stop(slots: Slots, situation: Situation) -> Decision | None:
    if situation.alert is not None:
        return no(slots, situation)
    return Decision("Stopped", "plain", form=replace(situation.dialogue.form, asking=None), halts=True)


def sleep(slots: Slots, situation: Situation) -> Decision | None:
    return Decision(ASLEEP, "plain", dialogue=Dialogue(asleep=True))


def wake(slots: Slots, situation: Situation) -> Decision | None:
    return Decision("Awake")


COMMANDS = (
    Command(
        "yes",
        "yes | ok | okay | confirm",
        "Agree to a question, or press OK on the page's alert. To pay, send or delete, “OK” is not enough.",
        ("yes",),
        yes,
        "always",
    ),
    Command(
        "no",
        "no | cancel | never mind",
        "Turn down a question, or press Cancel on the page's alert.",
        ("no", "cancel"),
        no,
        "always",
    ),
    Command(
        "stop",
        "stop [that | it | scrolling]",
        "Stop scrolling, and drop any question, numbers and commands that have not run yet.",
        ("stop",),
        stop,
        "always",
    ),
    Command(
        "sleep",
        "go to sleep | stop listening | sayward sleep",
        "Ignore everything but “wake up”.",
        ("go to sleep",),
        sleep,
        "always",
        tip=always("go to sleep"),
    ),
    Command(
        "wake",
        "[sayward] wake up | start listening",
        "Listen again.",
        ("wake up",),
        wake,
        "always",
    ),
)
