"""A short account of a page for a task: the parts that matter, and what each does.

After LCoW (Lee and others, 2025), except that it selects and describes, and so cannot invent.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from sayward.context.catalogue import telling_terms
from sayward.context.companions import openers, rest_of_form
from sayward.context.descriptions import FACTS
from sayward.context.selector import Clues, Weights, trained_rounds
from sayward.grounding.groups import destination
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief
from sayward.reading.passages import Passage
from sayward.scene import Scene

# In characters. A tenth of a small page would not hold one form, and nobody needs a tenth of a book.
FLOOR, CEILING = 600, 1500
# The best controls come before their companions, and the next best before the form's other fields.
_LEADERS, _RUNNERS_UP = 3, 6
_MOST_PARTS, _MOST_MISFITS, _LONGEST_QUOTATION = 20, 4, 160

ChooseFacts = Callable[[Control], list[str]]


@dataclass(frozen=True)
class Part:
    """A control, or a passage of the page."""

    line: str
    control: Control | None = None
    passage: Passage | None = None


@dataclass(frozen=True)
class Account:
    # The likeliest first.
    parts: tuple[Part, ...]

    @property
    def controls(self) -> list[Control]:
        """The one that `text` numbers 1 is the first."""
        return [part.control for part in self.parts if part.control]

    @property
    def text(self) -> str:
        numbers = count(1)
        return "\n".join(f"[{next(numbers)}] {part.line}" if part.control else part.line for part in self.parts)


def account_for(scene: Scene, task: str, history: Sequence[str] = ()) -> Account:
    """With no task, the page's main things to do. `history` holds the replies to the steps so far."""
    return account_by(trained_rounds()[-1], Clues(scene, task.strip(), history), room_on(scene.page))


def room_on(page: Page, floor: int = FLOOR) -> int:
    return min(max(len(page.text) // 10, floor), CEILING)


def account_by(weights: Weights, clues: Clues, room: int) -> Account:
    def choose_facts(control: Control) -> list[str]:
        return [fact for fact, odds in fact_odds(weights, clues, control).items() if odds > 0 and clues.task]

    return compose(clues, clues.scores(weights), choose_facts, room)


def fact_odds(weights: Weights, clues: Clues, control: Control) -> dict[str, float]:
    """The log odds of giving each fact that a control has."""
    return {
        fact: sum(weight * clue for weight, clue in zip(weights.facts[FACTS.index(fact)], row, strict=True))
        for fact, row in clues.of_facts(control)[1].items()
    }


def compose(clues: Clues, scores: np.ndarray, choose_facts: ChooseFacts, room: int) -> Account:
    """Takes parts in order of need while they fit."""
    parts: list[Part] = []
    places: set[object] = set()
    misfits = 0
    for need in _by_need(clues, scores):
        if isinstance(need, Passage):
            place: object = need.text
            wordings = _quotations(need, parts)
        else:
            place = destination(need) or need
            wordings = [] if place in places else _wordings(clues, need, choose_facts(need), parts)
        if part := next((part for part in wordings if len(Account((*parts, part)).text) <= room), None):
            parts.append(part)
            places.add(place)
        misfits += bool(wordings) and part is None
        if len(parts) == _MOST_PARTS or misfits > _MOST_MISFITS:
            break
    return Account(tuple(parts))


def _by_need(clues: Clues, scores: np.ndarray) -> Iterable[Control | Passage]:
    ranked = [clues.catalogue.controls[at] for at in np.argsort(-scores, kind="stable")]
    if not clues.task:
        return ranked
    submit, fields = rest_of_form(clues, ranked[:1])
    # Where no control fits, the task may be a question that the page's words answer.
    answer = clues.passages[:1] if clues.is_lost else []
    needs: list[Control | Passage] = [*ranked[:_LEADERS], *submit, *openers(clues), *answer]
    needs += [*ranked[:_RUNNERS_UP], *fields, *clues.passages, *ranked]
    return {id(need): need for need in needs}.values()


def _quotations(passage: Passage, earlier: list[Part]) -> list[Part]:
    """None, if it adds nothing to the lines so far."""
    said = telling_terms(" ".join(part.line for part in earlier))
    is_news = not telling_terms(passage.text) <= said
    return [Part(f"“{brief(passage.text, _LONGEST_QUOTATION)}”", passage=passage)] * is_news


def _wordings(clues: Clues, control: Control, chosen: list[str], earlier: list[Part]) -> list[Part]:
    """The line with its facts, and then a shorter one. A control with twins keeps a fact that tells it from them."""
    description, catalogue = clues.of_facts(control)[0], clues.catalogue
    least: list[str] = []
    if description.name and catalogue.has_twins[catalogue.positions[control]]:
        lines = {part.line for part in earlier}
        telling = (fact for fact in (*chosen, *description.facts) if description.line([fact]) not in lines)
        least = [*telling][:1]
    return [Part(description.line(facts), control) for facts in ([*least, *chosen], least)]
