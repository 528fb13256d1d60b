"""Joins the stages: a page is prepared ahead, and then speech becomes a decision."""

import time
from dataclasses import dataclass

from sayward.commands.decide import decide
from sayward.commands.decision import Decision, Situation
from sayward.commands.guide import page_guide
from sayward.page.tree import Tree
from sayward.scene import Scene, prepare
from sayward.speech.audio import Floats
from sayward.speech.expectation import Expectation, Heard, Recogniser
from sayward_lm.walker import Walker

# Typed words, or a recording of spoken ones.
Utterance = str | Floats


@dataclass(frozen=True)
class Prepared:
    scene: Scene
    guide: Walker


@dataclass(frozen=True)
class Outcome:
    heard: Heard
    decision: Decision
    situation: Situation
    ms: float


def prepare_page(tree: Tree) -> Prepared:
    scene = prepare(tree)
    return Prepared(scene, page_guide(scene.page))


def understand(
    utterance: Utterance | Heard, situation: Situation, guide: Walker, recogniser: Recogniser | None
) -> Outcome:
    began = time.perf_counter()
    if isinstance(utterance, str | Heard):
        heard = Heard(utterance) if isinstance(utterance, str) else utterance
    else:
        assert recogniser, "a recording needs a recogniser"
        heard = recogniser.recognise(utterance, Expectation(guide))
    decision = decide(heard.text, situation)
    return Outcome(heard, decision, situation, (time.perf_counter() - began) * 1000)
