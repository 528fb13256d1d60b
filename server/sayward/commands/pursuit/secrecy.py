"""Tells whether an instruction may include a password, so that it is not shown, kept or sent."""

from collections.abc import Sequence

from sayward.page.page import Page
from sayward.planning.instruction import Part
from sayward.secret_signs import names_a_secret

_MAY_GIVE_VALUES = ("set", "act", "statement")


def may_hold_a_secret(instruction: str, parts: Sequence[Part], page: Page) -> bool:
    has_a_place = names_a_secret(instruction) or any(control.node.secret for control in page.controls)
    return has_a_place and any(part.verb in _MAY_GIVE_VALUES and part.words for part in parts)
