"""Writes the files that come from the command table: python -m scripts.generate"""

from pathlib import Path

from sayward.commands.grammar import EXPANSIONS, rule_name
from sayward.commands.table import CLOSED_SLOTS, COMMANDS, GROUPS, OPEN_SLOTS
from sayward_lm.srgs.abnf import write_grammar
from sayward_lm.srgs.expansion import Choice, Reference

ROOT = Path(__file__).parents[1]
_INTRODUCTION = """# Commands

<!-- Written by `python -m scripts.generate`, from server/sayward/commands/table.py. -->

Say “what can I say” for the commands that suit the page in front of you. “Please” may come before or after any of them.
You can also [describe a control or say a goal](goals.md) in your own words.

In the last column, `[ ]` is optional and `|` separates alternatives. A name with `$` stands for words of your own,
unless it is [listed at the end](#fixed-words)."""


def _grammar() -> str:
    rules = {"command": Choice(tuple((1.0, Reference(rule_name(command))) for command in COMMANDS))}
    slots = dict.fromkeys(OPEN_SLOTS, Reference("GARBAGE"))
    comment = "Written by `python -m scripts.generate`. Each page puts its own names in place of $GARBAGE."
    return write_grammar("command", {**rules, **EXPANSIONS, **slots}, comment)


def _code(phrases: str) -> str:
    return "`{}`".format(phrases.replace("|", r"\|"))


def _reference() -> str:
    rows = []
    for title, commands in GROUPS.items():
        rows += ["", f"## {title}", "", "| For example | What it does | All phrases |", "|---|---|---|"]
        for command in commands:
            examples = "<br>".join(f"“{example}”" for example in command.examples)
            caution = " Asks first if that pays, sends or deletes." * command.confirms
            rows.append(f"| {examples} | {command.help}{caution} | {_code(command.phrases)} |")
    slots = [f"- `${slot}` is `{phrases}`." for slot, phrases in CLOSED_SLOTS.items()]
    return "\n".join([_INTRODUCTION, *rows, "", "## Fixed words", "", *slots, ""])


def generated_files() -> dict[Path, str]:
    return {ROOT / "grammars" / "commands.gram": _grammar(), ROOT / "docs" / "commands.md": _reference()}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
