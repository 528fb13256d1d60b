"""What the recogniser should expect on a page: the commands, with the page's own names in them."""

from sayward.commands.grammar import FIXED_RULES, rule_name
from sayward.commands.table import COMMANDS
from sayward.page.page import Page
from sayward_lm.automaton import any_words, compile_expansion, from_phrases
from sayward_lm.normalise import spoken_forms
from sayward_lm.srgs.abnf import read_expansion
from sayward_lm.walker import Walker

# Nobody says all of a longer name.
_LONGEST_NAME = 80

_RULES = FIXED_RULES | {
    "unknown": any_words(-1.5),
    "text": any_words(),
    "number": from_phrases(form for number in range(200) for form in spoken_forms(str(number))),
    **{
        rule: compile_expansion(read_expansion(phrases))
        for rule, phrases in {
            "target": "[the] $name [button | link] | [number] $number | $unknown",
            "field": "[the] $field_name [field] | $unknown",
            "value": "$option | $unknown",
            "typing": " | ".join(f"${rule_name(command)}" for command in COMMANDS),
            "browsing": " | ".join(f"${rule_name(c)}" for c in COMMANDS if c.name != "type"),
        }.items()
    },
}


def page_guide(page: Page) -> Walker:
    fields = [control for control in page.controls if control.takes_value or control.checked is not None]
    options = {option.text for field in fields for option in field.options}
    texts = {
        "name": {text for control in page.controls for text in (control.name, control.text)} | options,
        "field_name": {field.name for field in fields},
        "option": options,
    }
    rules = _RULES | {
        rule: from_phrases(form for name in names if len(name) <= _LONGEST_NAME for form in spoken_forms(name))
        for rule, names in texts.items()
    }
    return Walker(rules, "typing" if page.focused and page.focused.takes_text else "browsing")
