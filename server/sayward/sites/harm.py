"""Tells the controls and addresses that may change something, which a search must leave alone."""

import re
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from sayward.grounding.wording import hidden_words, markup_words, plain_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node

_NEVER = (
    r"delete|remove|erase|destroy|discard|deactivate|trash|unsubscribe|subscribe|(log|sign) ?(out|off)|buy|pay|"
    r"check ?out|donate|submit|confirm|revoke|disconnect|unfollow|(up|down)vote|add ?to"
)
# Most of these are also nouns or name a page with a form, so only their place at the start of a name counts.
_VERBS = (
    r"send|resend|save|apply|accept|agree|allow|approve|decline|reject|deny|cancel|close|dismiss|clear|empty|reset|"
    r"add|publish|post|like|dislike|follow|vote|flag|block|mute|unmute|mark|star|pin|archive|enable|disable|turn|"
    r"activate|switch|start|stop|leave|join|install|download|upgrade|renew|transfer|purchase|place|redeem|claim|"
    r"(order|book) now|retweet|repost|restore|undo|set|make|move|copy|duplicate|run|continue|finish|done|ok|yes|no|hide"
)
# "Download history" is a place, where "Clear history" and "Save settings" are deeds.
_NOUN_FIRST = "(download|purchase|transfer|post|claim) (history|settings|options|preferences)$"
_ACTS = re.compile(rf"\b({_NEVER})\b|^(?!{_NOUN_FIRST})({_VERBS})\b")
_ACTING_ADDRESS = re.compile(rf"\b({_NEVER}|toggle|cancel|like|follow|vote|accept|approve|mark|download)\b")
_ACTING_PARAMETER = re.compile(r"action|token|nonce|csrf|sesskey|auth|cmd|^(do|op|act|set\w*|add\w*|lang|currency)$")
_PAGE_ENDING = re.compile(r"(\.(html?|php|aspx?|jsp|cfm|do|\d+)|/[^./]*|^[^./]*)$", re.I)
_STATES = frozenset({"aria-pressed", "aria-checked"})


def may_act(control: Control, name: str, page: Page) -> bool:
    """Whatever else is known of it, something says that it changes things."""
    node, words = control.node, " ".join(plain_words(name))
    if control.is_field or control.disabled or control.checked is not None or control.role == "option":
        return True
    if _submits(node, page) or node.input_type == "file" or not _STATES.isdisjoint(node.attrs):
        return True
    href = node.attr("href").lower()
    if href and not (href in ("#/", "#!") or re.match("#(?![/!])|javascript:", href) or plain_address(control, page)):
        return True
    if re.search(r"https?:|window\.open|\.submit\(", node.attr("onclick") + href * href.startswith("javascript:")):
        return True
    if node.tag == "summary" or control.role == "tab":
        return False
    script = " ".join(markup_words(node.attr("onclick") + href * href.startswith("javascript:")))
    markup = "" if control.text else " ".join(hidden_words(control, page))
    # "Wrong details? Clear the form" says what it does after its question.
    answer = " ".join(plain_words(name.rpartition("? ")[2]))
    return any(_ACTS.search(text) for text in (words, answer, " ".join(plain_words(control.text)), script, markup))


def plain_address(control: Control, page: Page) -> str:
    """Where a link leads, if it only fetches another page of this site."""
    href = control.node.attr("href")
    if not href.strip("#!/ ") and href != "/":
        return ""
    try:
        address = urljoin(page.view.url, href)
        here, there = urlsplit(page.view.url), urlsplit(address)
    except ValueError:
        return ""
    if (there.scheme, there.netloc.removeprefix("www.")) != (here.scheme, here.netloc.removeprefix("www.")):
        return ""
    if href.startswith("#") and not href.startswith(("#/", "#!")):
        return ""
    rest = " ".join(plain_words(unquote(f"{there.path} {there.query} {there.fragment}")))
    acts = _ACTING_ADDRESS.search(rest) or any(_ACTING_PARAMETER.search(k.lower()) for k, _ in parse_qsl(there.query))
    # Frameworks mark the links that they turn into a POST or DELETE as "nofollow".
    return "" if acts or "nofollow" in control.node.attr("rel") or not _PAGE_ENDING.search(there.path) else address


def _submits(node: Node, page: Page) -> bool:
    kind = node.input_type or (node.attr("type").lower() or "submit" if node.tag == "button" else "")
    in_form = "form" in node.attrs or any(outer.tag == "form" for outer in page.outline.ancestors(node))
    # Inside a form, a script's opener often forgets to say that it is no submit button. It is still not tried.
    return kind in ("submit", "image", "reset") and (in_form or node.tag == "input")
