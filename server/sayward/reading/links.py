"""Where a link leads, in words that can be listened to."""

import re
from urllib.parse import unquote, urljoin, urlsplit

from sayward.page.controls import Control
from sayward.page.page import Page

_SCHEMES = {"mailto": "writes to", "tel": "calls", "sms": "texts"}
_DOWNLOADS = frozenset("pdf zip gz doc docx xls xlsx ppt pptx csv epub exe msi dmg apk mp3 mp4 jpg jpeg png".split())
_MOST_WORDS = 6


def leads_to(control: Control, page: Page) -> str:
    """Empty where only the page's script knows. A query may hold a secret, and is never given."""
    href = control.node.attr("href").strip()
    if not href.strip("#!"):
        return ""
    try:
        here, there = urlsplit(page.view.url), urlsplit(urljoin(page.view.url, href))
    except ValueError:
        return ""
    if there.scheme in _SCHEMES:
        return f"{_SCHEMES[there.scheme]} {unquote(there.path)[:80] or 'someone'}"
    if there.scheme not in ("", "http", "https", "file"):
        return ""
    if there.fragment and there[:4] == here[:4]:
        return "to a place on this page"
    name, _, ending = unquote(there.path).rstrip("/").rpartition("/")[2].partition(".")
    ending = ending.rpartition(".")[2].lower()
    words = " ".join([word for word in re.split(r"[\W_]+", name) if re.fullmatch(r"\D+|\d{1,4}", word)][:_MOST_WORDS])
    what = f"the {ending.upper()} file {words}".strip() if ending in _DOWNLOADS else words
    site = (there.hostname or "").removeprefix("www.") if there.hostname != here.hostname else ""
    if site:
        return f"to {what} on {site}" if what else f"to {site}"
    return f"to {what or ('another page' if there.path.strip('/') or there.query else 'the home page')} on this site"
