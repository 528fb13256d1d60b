from datetime import date

from sayward.commands.decision import Dialogue, Situation
from sayward.engine import Engine
from sayward.page.html import parse_html
from sayward.result import Result

# A Wednesday.
TODAY = date(2027, 3, 10)


class Talk:
    """A conversation with a page that never changes unless a test replaces it."""

    def __init__(self, markup, focus=None, recogniser=None):
        self.dialogue, self.engine = Dialogue(), Engine(lambda: recogniser)
        self.replace_page(markup, focus)

    def replace_page(self, markup, focus=None):
        self.prepared = self.engine.prepare(parse_html(markup, focus))

    def say(self, utterance):
        situation = Situation(self.prepared.scene, self.dialogue, today=TODAY)
        outcome = self.engine.understand(utterance, situation, self.prepared.expectation)
        self.decision, self.dialogue = outcome.decision, outcome.decision.dialogue
        return Result.of(outcome)

    def steps(self, utterance):
        result = self.say(utterance)
        assert not result.confirm
        return [tuple(filter(None, (s.action, s.selector, s.value))) for s in result.steps]
