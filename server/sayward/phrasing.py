"""The small pieces that replies are made of."""

from itertools import groupby
from textwrap import shorten

from sayward.grounding.wording import markup_words
from sayward.page.controls import Control

_ROLE_WORDS = {"textbox": "text field", "searchbox": "search field", "combobox": "drop-down"}


def brief(text: str, width: int = 60) -> str:
    short = shorten(text[: 4 * width], width, placeholder="…")
    return text[:width] + "…" if short == "…" else short


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"


def called(control: Control) -> str:
    words = (control.label or control.text).strip(" :*")
    # With no name, its markup is the best hint that there is.
    markup = f"{control.node.attr('id')} {control.node.attr('href')[-40:]} {control.node.attr('class')}"
    hints = [] if control.is_bare_slider else markup_words(f"{markup} {control.node.picture}")[:2]
    return brief(words) or " ".join(["the", *hints, _ROLE_WORDS.get(control.role, control.role)])


def sentences(*parts: str) -> str:
    *earlier, last = [part for part, _ in groupby(parts) if part] or [""]
    return " ".join([*(part if part.rstrip("”")[-1] in ".?!:" else f"{part}." for part in earlier), last])
