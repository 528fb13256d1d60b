"""Lists that a page draws itself, whose options exist only once they are open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sayward.commands.decision import Decision, Dialogue, FormState, Intent, Mention, Pick, Situation, problem
from sayward.commands.replies import holding
from sayward.commands.risk import is_risky
from sayward.filling.form import Choice, Field
from sayward.filling.interpret import interpret
from sayward.filling.meaning import Context
from sayward.filling.models import model_with_rules
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief, called
from sayward.protocol import Step
from sayward_lm.words import match_key, words_of

# Pop-ups fade in and out, and suggestions often come from a server.
MOST_WAITS = 4

_ListUse = Callable[[Sequence[Control], Situation], Decision]


def after_a_moment(then: Callable[[Situation], Decision]) -> Decision:
    """The page is given time to settle after any step, even one that changes nothing."""
    return Decision("", steps=(Step(action="hover", point=(0.0, 0.0), says="Waited"),), then=then)


def click_in_popup(control: Control, then: Callable[[Situation], Decision]) -> Decision:
    return Decision("", steps=(Step(action="click", node=control.id, value=control.label),), then=then, fills=True)


def options_of(control: Control, before: Page, page: Page) -> list[Control]:
    """Those of the list that the control points to, or else those that have just appeared."""
    outline, node = page.outline, page.tree.nodes.get(control.id, control.node)
    lists = [box for name in ("aria-controls", "aria-owns") for box in outline.referenced(node, name)]
    inside = {inner.id for box in (node, *lists) for inner in outline.descendants(box)}
    options = [c for c in page.controls if c.role in ("option", "menuitem", "menuitemradio") and not c.disabled]
    return [c for c in options if c.id in inside] or [c for c in options if not before.control(c.id)]


def number_options(control: Control, before: Page, now: Situation) -> Decision | None:
    options = options_of(control, before, now.page)
    asking = _ask("Say an option or its number.", options, now)
    return (
        replace(asking, form=replace(_in_hand(control, now), answered=now.dialogue.form.answered)) if options else None
    )


def _ask(question: str, options: Sequence[Control], now: Situation) -> Decision:
    in_sight = [option for option in options if now.page.on_screen(option)] or options
    dialogue = Dialogue(numbered=tuple(map(Mention.of, in_sight)), intent=Intent("click"))
    # The words that opened the list must not be learnt as a name for the option.
    pick = Pick("", dialogue.intent, now.page.view.url, ())
    return Decision(question, "question", dialogue=dialogue, last_pick=pick, wait="usual")


def choose(control: Control, words: str, situation: Situation) -> Decision:
    return _with_open_list(control, situation, partial(_choose_among, control, words))


def _with_open_list(control: Control, situation: Situation, use: _ListUse) -> Decision:
    page = situation.page
    if control.disabled:
        return problem(f"{called(control)} is disabled.")
    if control.node.attr("aria-expanded") == "true" and options_of(control, page, page):
        return replace(_once_listed(control, use, page, situation), form=_in_hand(control, situation))
    return open_popup(control, situation, partial(_once_listed, control, use, page))


def open_popup(control: Control, situation: Situation, then: Callable[[Situation], Decision]) -> Decision:
    opening = Step(action="click", node=control.id)
    return Decision("", steps=(opening,), then=then, wait="usual", form=_in_hand(control, situation))


def _in_hand(control: Control, situation: Situation) -> FormState:
    """A correction or an "undo" is now for this field."""
    state, back = situation.dialogue.form, Step(action="fill", node=control.id, value=control.value)
    return replace(state, last=control.id, undo=(back,), answered=state.answered | {control.id})


def _once_listed(control: Control, use: _ListUse, before: Page, now: Situation, waits: int = 0) -> Decision:
    options = options_of(control, before, now.page)
    if not options and waits < MOST_WAITS:
        return after_a_moment(partial(_once_listed, control, use, before, waits=waits + 1))
    if not options:
        return problem(f"{called(control)} shows no options. Say “show numbers” to pick by number.")
    return use(options, now)


def _choose_among(control: Control, words: str, options: Sequence[Control], now: Situation) -> Decision:
    option = _meant(words, control, options, now)
    if option is None:
        return _ask(f"“{brief(words)}” is not one option of {called(control)}. Say one, or its number.", options, now)
    if _is_one_of_many(option, now.page) and _is_selected(option):
        # Another click would take it out.
        return Decision(f"{holding(control, option.label)} already")
    return _take(control, option)


def choose_again(control: Control, old: str, situation: Situation) -> Decision:
    """Goes back to what the closed list showed before."""
    return _with_open_list(control, situation, partial(_put_back, control, old))


def _put_back(control: Control, old: str, options: Sequence[Control], now: Situation) -> Decision:
    if _is_one_of_many(options[0], now.page):
        added = [o for o in options if _is_selected(o) and match_key(o.label) not in match_key(old)]
        option = added[0] if len(added) == 1 else None
    else:
        option = _meant(old, control, options, now)
    if option:
        return _take(control, option)
    return _ask(
        f"{called(control)} has no option “{brief(old)}” to go back to. Say another, or “cancel”.", options, now
    )


def _is_one_of_many(option: Control, page: Page) -> bool:
    return any(box.attr("aria-multiselectable") == "true" for box in page.outline.ancestors(option.node))


def _meant(words: str, control: Control, options: Sequence[Control], now: Situation) -> Control | None:
    """Reads the words as a native list of the same options would."""
    known = now.scene.forms.model_of(control.id)
    kind = known.type if known else "other"
    choices = tuple(Choice(option.label, option) for option in options if option.label)
    if not choices:
        return None
    model = model_with_rules([Field("one", (control,), control.label, kind, (kind,), 0, choices)], {})[0]
    meanings = [m for m in interpret(model, words, Context(now.page, now.today)) if not m.refusal and not m.doubtful]
    best = {meaning.value for meaning in meanings if meaning.weight == meanings[0].weight}
    fitting = [option for option in options if option.label in best]
    return fitting[0] if len(fitting) == 1 else None


def take_suggestion(control: Control, words: str, before: Page, now: Situation, waits: int = 0) -> Decision:
    options = options_of(control, before, now.page)
    if not options and waits < MOST_WAITS:
        return after_a_moment(partial(take_suggestion, control, words, before, waits=waits + 1))
    if not options:
        return Decision("The page suggests nothing for that.", advances=True)
    same = [option for option in options if match_key(option.label) == match_key(words)]
    fitting = same or [option for option in options if set(words_of(words)) <= set(words_of(option.label))]
    if len(fitting) != 1:
        return _ask("Say a suggestion's number, or “cancel” to keep the text.", options, now)
    return _take(control, fitting[0])


def _take(control: Control, option: Control) -> Decision:
    taking = click_in_popup(option, partial(_read_back, control, option))
    if not is_risky(option):
        return taking
    dialogue = Dialogue(proposed=taking, about=Mention.of(option))
    return Decision(f"Choose {called(option)}? Say yes or no.", "question", dialogue=dialogue)


def _read_back(control: Control, option: Control, now: Situation, waits: int = 0) -> Decision:
    current, still_listed = now.page.control(control.id), now.page.control(option.id)
    if current is None:
        return Decision(f"Clicked {called(option)}", advances=True)
    if still_listed and current.node.attr("aria-expanded") == "false" and waits < MOST_WAITS:
        return after_a_moment(partial(_read_back, control, option, waits=waits + 1))
    shown, wanted = match_key(current.value), match_key(option.label)
    # A closed list may show a short form of its option, or move it out into a tag.
    has_changed = current.value != control.value
    if control.suggests:
        # The words were in the box already, so only the list's closing shows that the click counted.
        took = not still_listed or _is_selected(still_listed) or wanted in shown
    else:
        took = wanted in shown or has_changed or bool(still_listed and _is_selected(still_listed))
    if took and control.suggests:
        return Decision(f"Chose {called(option)}", advances=True)
    if took:
        return Decision(holding(control, current.value or option.label), advances=True)
    return problem(f"The page did not take that. {holding(control, current.value)}")


def _is_selected(option: Control) -> bool:
    return option.node.attr("aria-selected") == "true" or bool(option.checked)
