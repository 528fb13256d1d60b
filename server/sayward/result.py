"""What `sayward try` and `sayward run` print for each utterance."""

from itertools import chain, repeat

from pydantic import BaseModel, Field

from sayward.commands.announcing import announcement
from sayward.engine import Outcome
from sayward.phrasing import called


class ShownStep(BaseModel):
    action: str
    selector: str | None
    value: str | None = None


class Result(BaseModel):
    heard: str = ""
    steps: list[ShownStep] = []
    choices: list[str] = []
    confirm: bool = False
    reply: str
    ms: float = 0.0
    # Set, and equal to `reply`, when the input itself could not be used.
    error: str | None = None
    ranking: list[str] = Field(default=[], exclude=True)

    @staticmethod
    def of(outcome: Outcome) -> "Result":
        decision, pages = outcome.decision, outcome.pages or (outcome.situation.page,)
        page = pages[-1]
        asked = decision.dialogue if decision.tone == "question" else None
        proposed = asked.proposed.steps if asked and asked.proposed else ()
        return Result(
            heard=outcome.heard.text,
            steps=[
                ShownStep(
                    action=step.action,
                    selector=taken_on.selector(step.node)
                    if step.node is not None and step.node in taken_on.tree.nodes
                    else None,
                    value=step.value,
                )
                for step, taken_on in zip((*decision.steps, *proposed), chain(pages, repeat(page)), strict=False)
            ],
            choices=[page.selector(m.node) for m in asked.numbered if m.node in page.tree.nodes] if asked else [],
            confirm=bool(proposed),
            reply=announcement(decision),
            ranking=[f"{r.chance:4.0%} {called(r.control)} ({r.control.role}): {r.why}" for r in decision.ranking[:3]],
            ms=round(outcome.ms, 1),
        )

    @staticmethod
    def of_error(error: Exception) -> "Result":
        return Result(reply=str(error), error=str(error))

    def as_json(self) -> str:
        return self.model_dump_json(exclude=None if self.error else {"error"}, ensure_ascii=True)

    def as_text(self) -> str:
        lines = [f"Heard:  {self.heard}"]
        for step in self.steps:
            parts = (step.action, step.selector, None if step.value is None else repr(step.value))
            lines.append(f"Step:   {' '.join(filter(None, parts))}{' (after “yes”)' * self.confirm}")
        lines += [f"Choice: {number} {selector}" for number, selector in enumerate(self.choices, 1)]
        lines += [f"{'Why:' if not number else '':7} {line}" for number, line in enumerate(self.ranking)]
        return "\n".join([*lines, f"Reply:  {self.reply}", f"Time:   {self.ms} ms"])
