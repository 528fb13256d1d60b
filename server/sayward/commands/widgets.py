"""Commands for sliders and uploads."""

from decimal import Decimal

from sayward.commands.command import Command, naming
from sayward.commands.decision import Decision, Handler, Situation, Slots, problem
from sayward.commands.replies import carry_out
from sayward.commands.undoing import remembered
from sayward.commands.uploading import upload
from sayward.filling.entry import as_decimal, fill, limits
from sayward.grounding.target import by_name
from sayward.page.controls import Control
from sayward.phrasing import called
from sayward_lm.words import match_key

# With no amount, a slider moves by this share of its length.
_NUDGE = Decimal("0.1")


def _slides(control: Control) -> bool:
    return control.role == "slider"


def _nudging(sign: int) -> Handler:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        page, phrase = situation.page, slots["field"]
        index = situation.scene.index
        found = by_name(phrase, page, index, _slides).controls or by_name(phrase, page, index, _slides, False).controls
        if page.focused and _slides(page.focused) and (page.focused in found or match_key(phrase) in ("it", "that")):
            found = (page.focused,)
        if not found:
            return None
        if found[1:]:
            return problem("Several sliders have that name. Focus one, then say “increase it” or “decrease it”.")
        return _nudge(found[0], sign, slots.get("value"), situation)

    return handle


def _nudge(slider: Control, sign: int, by: str | None, situation: Situation) -> Decision:
    now, (low, high) = as_decimal(slider.value), map(as_decimal, limits(slider.node))
    if now is None or low is None or high is None:
        return problem(f"{called(slider)} does not tell its value. Focus it and press an arrow key.")
    step = as_decimal(slider.node.attr("step")) or (Decimal(1) if high - low > 1 else _NUDGE)
    amount = step * max(1, round((high - low) * _NUDGE / step))
    if by is not None:
        if not (said := as_decimal(by if as_decimal(by) else match_key(by))):
            return problem(f"Say a number after “by”. {called(slider)} is unchanged.")
        amount = said
    wanted = min(high, max(low, now + sign * amount))
    if wanted == now:
        return Decision(f"{called(slider)} is already at its {'highest' if sign > 0 else 'lowest'}.")
    writing = fill(slider, f"{wanted.normalize():f}")
    if writing.refusal:
        return problem(f"{called(slider)} is unchanged. {writing.refusal}")
    return remembered(carry_out(situation.page, *writing.steps), situation)


COMMANDS: tuple[Command, ...] = (
    Command(
        "increase",
        "(increase | raise | turn up) $field [by $value]",
        "Move a slider up, by a tenth of its length or by an amount.",
        ("increase volume", "increase volume by 5"),
        _nudging(1),
        tip=naming("increase {}", _slides),
    ),
    Command(
        "decrease",
        "(decrease | lower | reduce | turn down) $field [by $value]",
        "Move a slider down.",
        ("decrease volume",),
        _nudging(-1),
    ),
    Command(
        "upload",
        "(upload | attach) $words",
        "After clicking a page's upload button, choose a file by its name.",
        ("upload tax return",),
        upload,
    ),
)
