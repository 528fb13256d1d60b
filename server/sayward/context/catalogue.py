"""What accounts need from a page that does not depend on the task."""

import math
from collections import Counter
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from sayward.context.descriptions import Description, describe, is_closed, secret_words
from sayward.grounding.groups import destination
from sayward.grounding.keywords import keywords
from sayward.grounding.layout import layout_of
from sayward.page.controls import Control
from sayward.scene import Scene

_REGION_WORTH = {"main": 0.5, "menu": 0.3, "dialog": 0.5, "footer": -1.5, "social": -1.5, "sidebar": -0.5}
_DRAWN_APART = ("option", "menuitem")


class Catalogue:
    def __init__(self, scene: Scene) -> None:
        self.page, self._forms = scene.page, scene.forms
        self.layout = layout_of(self.page)
        self.secrets = secret_words(self.page, self._forms)
        self.controls = _usable(scene)
        self.positions = {control: position for position, control in enumerate(self.controls)}
        # Links of one name to one place are not twins: either will do.
        places = Counter(name for name, _ in {(c.label.lower(), destination(c) or c) for c in self.controls})
        self.has_twins = np.array([places[control.label.lower()] > 1 for control in self.controls], bool)
        self.prominence = self._prominence()
        # Each closed control, with the words that it is known to hide.
        self.closed = {c: self._hidden_terms(c) for c in self.controls if is_closed(c, self.page)}
        self.description = cache(self._description)

    def _description(self, control: Control) -> Description:
        return describe(control, self.page, self.layout, self._forms, self.secrets)

    def _prominence(self) -> np.ndarray:
        """How far each is one of the page's main things to do. The first few of a run stand for the rest."""
        earlier, worths = Counter[object](), []
        for control, has_twins in zip(self.controls, self.has_twins.tolist(), strict=True):
            setting = self.layout.settings[control.id]
            run = (setting.regions, control.is_field or control.role)
            earlier[run] += 1
            worths.append(
                sum(_REGION_WORTH.get(region, 0) for region in setting.regions)
                + (1.5 if control.is_field else 1 if control.role in ("button", "tab") or setting.in_heading else 0)
                + self.page.on_screen(control)
                - 3 * (control.disabled or not any(map(str.isalpha, control.label)))
                - 2 * (control.role == "link" and control.label.lower().startswith(("skip to", "jump to")))
                - 0.7 * has_twins
                - 0.5 * math.log(earlier[run])
            )
        return np.array(worths)

    def _hidden_terms(self, control: Control) -> frozenset[str]:
        outline = self.page.outline
        beside = self.page.tree.elements(outline.parent.get(control.id, control.node).rendered)
        hidden = outline.referenced(control.node, "aria-controls") or [node for node in beside if node.hidden]
        texts = (child for node in hidden for inner, _ in self.page.tree.walk(node.id) for child in inner.rendered)
        return telling_terms(" ".join(text for text in texts if isinstance(text, str))[:2000])


_KNOWN = WeakKeyDictionary[Scene, Catalogue]()
_ASKING_WORDS = frozenset(keywords("click open go show want under"))


def catalogue_of(scene: Scene) -> Catalogue:
    if scene not in _KNOWN:
        _KNOWN[scene] = Catalogue(scene)
    return _KNOWN[scene]


def telling_terms(text: str) -> frozenset[str]:
    return frozenset(keywords(text)) - _ASKING_WORDS


def _usable(scene: Scene) -> list[Control]:
    """Nothing behind a modal dialog can be used, but its own lists may be drawn outside it."""
    document, controls = scene.document, scene.page.controls
    if document.modal is None:
        return controls
    inside = {node.id for node in scene.page.outline.descendants(document.modal)}
    return [control for control in controls if control.id in inside or control.role in _DRAWN_APART] or controls
