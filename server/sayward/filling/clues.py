"""Describes a question to the field-type classifier."""

from sayward.filling.questions import Question
from sayward_lm.field_clues import Clues


def clues_of(question: Question) -> Clues:
    node, control = question.node, question.controls[0]
    return Clues(
        kind=node.input_type or (node.tag if node.tag in ("select", "textarea") else control.role),
        label=question.label,
        attributes=node.attrs,
        options=tuple(choice.text for choice in question.choices) or question.suggestions,
        before=question.caption.before,
        after=question.caption.after,
        legend=question.group.name if question.group else "",
    )
