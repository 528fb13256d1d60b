from sayward.commands.decision import Dialogue, Situation
from sayward.engine import prepare_page, understand
from sayward.page.html import parse_html
from sayward.result import Result


class Talk:
    """A conversation with a page that never changes unless a test replaces it."""

    def __init__(self, markup, focus=None, recogniser=None):
        self.dialogue, self.recogniser = Dialogue(), recogniser
        self.replace_page(markup, focus)

    def replace_page(self, markup, focus=None):
        self.prepared = prepare_page(parse_html(markup, focus))

    def say(self, utterance):
        situation = Situation(self.prepared.scene, self.dialogue)
        outcome = understand(utterance, situation, self.prepared.guide, self.recogniser)
        self.decision, self.dialogue = outcome.decision, outcome.decision.dialogue
        return Result.of(outcome)

    def steps(self, utterance):
        result = self.say(utterance)
        assert not result.confirm
        return [tuple(filter(None, (s.action, s.selector, s.value))) for s in result.steps]
