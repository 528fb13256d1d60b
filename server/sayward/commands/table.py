"""Every command. The grammar, "what can I say" and docs/commands.md all come from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sayward.commands import acting, conversing, filling, finding, numbers, walk
from sayward.commands.decision import Decision, Handler, Intent, Situation, Slots
from sayward.commands.finding import on_target
from sayward.commands.replies import brief
from sayward.page.controls import Control


@dataclass(frozen=True)
class Command:
    name: str
    # An SRGS expansion. Its rules are the slots that the handler receives.
    phrases: str
    help: str
    examples: tuple[str, ...]
    handler: Handler
    # "page": needs a page that Sayward can read. "browser": works anywhere. "always": over an alert too.
    reach: Literal["page", "browser", "always"] = "page"
    # Whether it waits for a "yes" when the control pays, sends or deletes.
    confirms: bool = False
    # What to suggest in a situation, or None where the command is of no use.
    tip: Callable[[Situation], str | None] = lambda _: None


# Slots with a fixed set of words. The others take any.
CLOSED_SLOTS = {
    "direction": "up | down | left | right",
    "edge": "top | bottom",
    "amount": "a little [bit] | a bit | a lot",
}
OPEN_SLOTS = ("target", "name", "field", "value", "text", "number", "answer", "description")


def _always(words: str) -> Callable[[Situation], str | None]:
    return lambda _: words


def _naming(words: str, suits: Callable[[Control], bool]) -> Callable[[Situation], str | None]:
    """A tip about the first suitable control in sight."""

    def tip(situation: Situation) -> str | None:
        page = situation.page
        named = (c for c in page.controls if 2 < len(c.label) < 30 and not c.disabled and suits(c))
        control = next((control for control in named if page.on_screen(control)), None)
        return words.format(brief(control.label).strip(" :*").lower()) if control else None

    return tip


def _is_checkable(control: Control) -> bool:
    return control.checked is not None


def _help(slots: Slots, situation: Situation) -> Decision | None:
    usable = (command for command in COMMANDS if command.reach != "page" or not situation.restricted)
    tips = tuple(tip for command in usable if (tip := command.tip(situation)))
    return Decision("You can say:", "plain", dialogue=None, tips=tips)


# Earlier commands win when several fit equally well.
COMMANDS = (
    Command(
        "yes",
        "yes | ok | okay | confirm",
        "Agree to a question, or press OK on the page's alert. To pay, send or delete, “OK” is not enough.",
        ("yes",),
        conversing.yes,
        "always",
    ),
    Command(
        "no",
        "no | cancel | never mind",
        "Turn down a question, or press Cancel on the page's alert.",
        ("no", "cancel"),
        conversing.no,
        "always",
    ),
    Command(
        "stop",
        "stop [that | it]",
        "Drop any question, numbers and commands that have not run yet.",
        ("stop",),
        conversing.stop,
        "always",
    ),
    Command(
        "sleep",
        "go to sleep | stop listening | sayward sleep",
        "Ignore everything but “wake up”.",
        ("go to sleep",),
        conversing.sleep,
        "always",
        tip=_always("go to sleep"),
    ),
    Command(
        "wake",
        "[sayward] wake up | start listening",
        "Listen again.",
        ("wake up",),
        conversing.wake,
        "always",
    ),
    Command(
        "help",
        "what can i say | show commands | help",
        "Show commands that suit this page.",
        ("what can I say",),
        _help,
        "browser",
    ),
    Command(
        "show_numbers",
        "show [the] numbers",
        "Number everything in sight that can be operated.",
        ("show numbers",),
        numbers.show_numbers,
        tip=_always("show numbers"),
    ),
    Command(
        "hide_numbers",
        "hide [the] numbers",
        "Take the numbers away.",
        ("hide numbers",),
        numbers.hide_numbers,
    ),
    Command(
        "scroll",
        "(scroll | page | go | move) $direction [$amount]",
        "Scroll the page, or the pane that holds the focus.",
        ("scroll down", "scroll up a little"),
        acting.scroll,
        tip=_always("scroll down"),
    ),
    Command(
        "scroll_to_edge",
        "(scroll | go | jump) [up | down] to [the] $edge [of [the] page]",
        "Scroll all the way.",
        ("go to top", "scroll to the bottom"),
        acting.scroll_to_edge,
    ),
    Command(
        "back",
        "[go] (back | backward) [a page]",
        "Return to the previous page, or to the tab that opened this one.",
        ("go back",),
        walk.back,
        "browser",
        tip=_always("go back"),
    ),
    Command("forward", "[go] forward [a page]", "Undo “go back”.", ("go forward",), acting.forward, "browser"),
    Command(
        "fill_form",
        "fill [in | out] (this | the) form [in | out] | fill [in | out] form",
        "Go through a form's fields one by one, and hear the answers before submitting.",
        ("fill in this form",),
        walk.begin,
        tip=lambda situation: "fill in this form" if len(situation.scene.forms.models) > 1 else None,
    ),
    Command(
        "next_field",
        "[go to [the]] next field | skip [this | that | it] [one | field]",
        "Move to the next field, leaving this one as it is.",
        ("next field", "skip"),
        walk.next_field,
    ),
    Command(
        "previous_field",
        "[go to [the]] previous field",
        "Move to the field before. While going through a form, so does “back”.",
        ("previous field",),
        walk.previous_field,
    ),
    Command(
        "other_one",
        "[no | sorry] (the other [one] | not that [one] | wrong one)",
        "Take back the last choice of a control, use the next likeliest, and remember that for this site.",
        ("no, the other one",),
        finding.other_one,
        confirms=True,
    ),
    Command(
        "correct",
        "[no | sorry] i (said | meant) $value",
        "Replace the value that was just filled in.",
        ("no, I said Austin",),
        filling.correct,
    ),
    Command(
        "undo",
        "undo [that] | scratch that",
        "Put back what the last filled fields held.",
        ("undo that",),
        filling.undo,
    ),
    Command(
        "set",
        "(set | change) $field to $value | fill [in] $field with $value | (enter | put) $value (in | into) $field",
        "Replace a field's value.",
        ("set town to Maple Falls",),
        filling.set_field,
        tip=_naming("set {} to …", lambda control: control.takes_value),
    ),
    Command(
        "type_into",
        "type $value (in | into) $field",
        "The same as “set”, unless a text area has the focus.",
        ("type Maple Falls into town",),
        filling.type_into,
    ),
    Command(
        "type",
        "(type | dictate) $text",
        "Add words at the caret of the focused field.",
        ("type see you on Friday",),
        filling.type_text,
        tip=lambda situation: "type …" if situation.page.focused and situation.page.focused.takes_text else None,
    ),
    Command(
        "click",
        "(click | tap | press) [on] $target | (open | follow | go to) $target",
        "Click a control, by its name, a description or its number.",
        ("click sign in", "press the help link"),
        on_target(Intent("click")),
        confirms=True,
        tip=_naming("click {}", lambda control: control.role in ("link", "button")),
    ),
    Command(
        "focus",
        "focus [on] $target | move to $target",
        "Move the focus to a control without pressing it.",
        ("focus town",),
        on_target(Intent("focus")),
        tip=_naming("focus {}", lambda control: control.takes_text),
    ),
    Command(
        "check",
        "(check | tick | turn on) $target",
        "Check a checkbox, radio button or switch.",
        ("check remember me",),
        on_target(Intent("check"), _is_checkable),
        tip=_naming("check {}", lambda control: control.checked is False),
    ),
    Command(
        "uncheck",
        "(uncheck | untick | un check | turn off | deselect) $target",
        "Clear a checkbox or switch.",
        ("uncheck newsletter",),
        on_target(Intent("uncheck"), _is_checkable),
        tip=_naming("uncheck {}", lambda control: bool(control.checked) and control.role != "radio"),
    ),
    Command(
        "select_from",
        "(select | choose | pick) $value (from | in | for) $field",
        "Choose an option of a named drop-down.",
        ("select February from month",),
        finding.select_from,
    ),
    Command(
        "select",
        "(select | choose | pick) $target",
        "Choose an option of any drop-down, a radio button or a tab.",
        ("select February",),
        finding.select,
        confirms=True,
    ),
    Command(
        "number",
        "$number",
        "Use the control that has this number.",
        ("2",),
        numbers.bare_number,
        confirms=True,
    ),
    Command(
        "name",
        "$name",
        "Use the control that has exactly this name.",
        ("sign in",),
        finding.bare_name,
        confirms=True,
    ),
    Command(
        "answer",
        "$answer",
        "Give the focused field its value, or several fields of its form theirs.",
        ("March third", "from Boston to Denver next Friday"),
        filling.answer,
    ),
    Command(
        "describe",
        "$description",
        "Use the control that these words mean.",
        ("I forgot my password", "the third result"),
        finding.describe,
        confirms=True,
    ),
)
