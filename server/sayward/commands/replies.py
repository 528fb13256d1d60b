"""The words that describe a step: what it should do, and what the page shows that it did."""

from sayward.commands.decision import Decision
from sayward.commands.risk_wording import warning_in
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief, called, sentences
from sayward.protocol import Failure, Step, Tone
from sayward.secret_signs import MASKED_CARD
from sayward_lm.words import match_key

RESTRICTED = "The browser does not let Sayward control this page. Say “go back”, “next tab” or “go to” a site."
STILL_LOADING = "The page is still loading."
NOT_OPENED = "That page did not open, or the browser keeps Sayward out of it. Say “go back”."
GIVES_VALUE = ("fill", "type_keys", "select")


def holding(control: Control, value: str) -> str:
    if (control.node.secret and value) or MASKED_CARD.search(value):
        return f"{called(control)}: filled in"
    return f"{called(control)}: {brief(value, 200) or 'empty'}"


def ticked(control: Control, checked: bool) -> str:
    return f"{called(control)}: {'checked' if checked else 'not checked'}"


def expected(step: Step, page: Page) -> str:
    if step.says:
        return step.says
    control = page.control(step.node)
    if control is None:
        return {
            "scroll": f"Scrolled {'' if step.screens else 'to the '}{step.value}",
            "back": "Went back",
            "forward": "Went forward",
            "accept": "Answered OK",
            "dismiss": "Answered Cancel",
        }[step.action]
    if step.action in GIVES_VALUE:
        return holding(control, step.value or "")
    if step.action in ("check", "uncheck"):
        return ticked(control, step.action == "check")
    return f"{'Focused' if step.action == 'focus' else 'Clicked'} {called(control)}"


def carry_out(page: Page, *steps: Step) -> Decision:
    return Decision(sentences(*(expected(step, page) for step in steps)), steps=steps)


def arrival(page: Page) -> str:
    return f"Now on {brief(page.view.title) or 'another page'}"


def alert_words(message: str) -> str:
    return f"The page says: “{brief(message, 300)}”"


def alert_question(message: str) -> str:
    return f"{alert_words(message)} Say {'yes or no' if warning_in(message) else 'OK or cancel'}."


def failed(step: Step, failure: Failure, page: Page) -> str:
    control = page.control(step.node)
    name = called(control) if control else "The page"
    if step.action == "upload" and failure == "restricted":
        return "The browser would not pass that file to the page."
    at_edge = f"Already at the {step.value}." if not step.screens else f"Cannot scroll {step.value} any further."
    return {
        "gone": f"{name} changed before Sayward could act. Say it again.",
        "covered": f"Something is covering {name}. Close that first: “show numbers” shows what can be clicked.",
        "unfocusable": f"{name} would not take the focus. Try clicking it.",
        "edge": step.if_not or (at_edge if step.action == "scroll" else f"There is no page to go {step.action} to."),
        "restricted": RESTRICTED,
        "chooser": "The page asks for a file.",
        "unresponsive": "The page is not responding.",
    }[failure]


def has_moved_on(step: Step, before: Page, after: Page) -> bool:
    earlier = before.control(step.node)
    # A page may rewrite its address as a field changes, and that field can still be read back.
    is_readable = step.action != "click" and earlier is not None and after.control(step.node) is not None
    has_new_address = after.view.url.partition("#")[0] != before.view.url.partition("#")[0]
    return after.tree.document != before.tree.document or (has_new_address and not is_readable)


def observed(step: Step, before: Page, after: Page) -> tuple[str, Tone]:
    earlier = before.control(step.node)
    if has_moved_on(step, before, after):
        return expected(step, before), "done"
    if earlier is None or step.action == "focus" or (step.says and step.action != "fill"):
        return expected(step, before), "done"
    control = after.control(step.node) or _redrawn(earlier, after)
    if control is None:
        vanished = "" if step.action == "click" else ". It is no longer on the page"
        return expected(step, before) + vanished, "done"
    if step.action in GIVES_VALUE:
        return _observed_value(step, earlier, control)
    if control.checked is None:
        return expected(step, before), "done"
    if step.action != "click" and control.checked != (step.action == "check"):
        return (
            f"{called(control)} would not change. It is {'' if control.checked else 'not '}checked.",
            "problem",
        )
    return ticked(control, control.checked), "done"


def _observed_value(step: Step, earlier: Control, control: Control) -> tuple[str, Tone]:
    wanted = step.value or ""
    if control.node.secret:
        took = len(control.value) >= len(step.insert or wanted) and (bool(wanted) or not control.value)
    elif MASKED_CARD.search(control.value):
        took = control.value != earlier.value
    elif not wanted:
        took = not control.value
    elif control.options:
        took = any(option.node.checked and match_key(option.text) == match_key(wanted) for option in control.options)
        took = took or match_key(wanted) == match_key(control.value)
    elif control.role == "slider":
        took = control.value == wanted
    elif control.value == earlier.value:
        took = match_key(wanted) == match_key(control.value)
    else:
        # A field may add punctuation or a prefix of its own, and the reply gives all that it holds.
        took = match_key(wanted) in match_key(control.value)
    if took:
        return step.says or holding(control, wanted if control.options else control.value), "done"
    outcome = "did not take that" if control.value == earlier.value else "took something else"
    return f"The page {outcome}. {holding(control, control.value)}", "problem"


def _redrawn(control: Control, page: Page) -> Control | None:
    twins = [c for c in page.controls if (c.role, c.name) == (control.role, control.name)]
    return twins[0] if len(twins) == 1 else None
