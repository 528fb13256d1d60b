"""Times of day."""

import re
from datetime import time

from sayward.filling.form import Field
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward_lm.srgs.semantics import Value, properties

# With no "am" or "pm", an hour before this is probably in the afternoon.
_EARLIEST_USUAL_HOUR = 7


def time_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    parts = properties(found)
    hour, minute, half = int(str(parts["hour"])), int(str(parts["minute"])), parts.get("half")
    if hour > 23 or abs(minute) > 59 or (half == "am" and hour > 12):
        return [Meaning("", refusal="There is no such time.")]
    if half == "night" and (hour == 12 or hour < 5):
        hours = {hour % 12: 0.0}
    elif half:
        hours = {hour % 12 + 12 * (half != "am"): 0.0}
    elif not 1 <= hour <= 12:
        hours = {hour: 0.0}
    else:
        is_late = context.half == "pm" if context.half and hour != 12 else hour < _EARLIEST_USUAL_HOUR
        usual = hour + 12 * is_late
        hours = {usual: 0.0, (usual + 12) % 24: -0.8}
    minutes = {(hour * 60 + minute) % (24 * 60): weight for hour, weight in hours.items()}
    return [Meaning(f"{total // 60:02}:{total % 60:02}", weight) for total, weight in minutes.items()]


def spoken_time(value: str) -> str:
    clock = time.fromisoformat(value)
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'PM' if clock.hour >= 12 else 'AM'}"


def written_time(value: str, field: Field) -> str:
    node = field.controls[0].node
    hints = f"{node.attr('placeholder')} {field.label}".lower()
    is_24_hour = re.search(r"24|hh:mm|\b(1[3-9]|2\d):", hints) and not re.search(r"\b[ap]m\b", hints)
    return value if node.input_type == "time" or is_24_hour else spoken_time(value)
