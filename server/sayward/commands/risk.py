"""Which clicks cannot be taken back, and so wait for a "yes"."""

import re

from sayward.grounding.wording import markup_words
from sayward.page.controls import Control
from sayward_lm.words import terms

_DESTROYS = r"(permanently )?(delete|erase|destroy|discard|deactivate|empty (the )?(trash|bin))"
_ENDS = r"(close|cancel|remove) (my |your |this |the )?(account|order|subscription|booking|membership)"
_COMMITS = (
    r"pay|buy|purchase|donate|send|transfer|publish|order now|book now"
    r"|(place|submit|confirm|complete|make) (and |my |your |the |a )?(order|pay|payment|purchase|booking|transfer)"
)
_ANYWHERE = re.compile(rf"(yes )?({_DESTROYS}|{_ENDS})\b")
_ON_BUTTONS = re.compile(rf"(yes )?({_COMMITS})\b")
_RISKY_ICONS = frozenset("delete trash bin send pay buy".split())
# Longer names are headlines that merely begin with such a word.
_MOST_LINK_WORDS = 4


def is_risky(control: Control) -> bool:
    if control.takes_value or control.checked is not None or control.role == "tab":
        return False
    href = control.node.attr("href")
    leads_to_page = control.role == "link" and not href.startswith(("#", "javascript:")) and bool(href)
    markup = markup_words(f"{control.node.attr('id')} {control.node.attr('class')}") if not control.label else ()
    if _RISKY_ICONS.intersection(markup):
        return True
    for words in (terms(control.name), terms(control.text)):
        name = " ".join(words)
        if leads_to_page and len(words) > _MOST_LINK_WORDS:
            continue
        if _ANYWHERE.match(name) or (_ON_BUTTONS.match(name) and not leads_to_page):
            return True
    return False


def is_risky_wording(text: str) -> bool:
    name = " ".join(terms(text))
    return bool(_ANYWHERE.match(name) or _ON_BUTTONS.match(name))
