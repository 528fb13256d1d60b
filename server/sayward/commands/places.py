"""Going places: addresses, searches, bookmarks and history."""

import re
from dataclasses import replace

from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Dialogue, Situation, Slots, problem
from sayward.commands.offers import offer
from sayward.commands.replies import carry_out
from sayward.commands.tabs import browser_step, places_like
from sayward.filling.entry import fill
from sayward.filling.texts import without_full_stop
from sayward.grounding.target import among
from sayward.phrasing import brief
from sayward.protocol import Place, Step
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from sayward_lm.words import match_key

_ADDRESS = re.compile(r"(https?://)?(([a-z\d-]+\.)+[a-z]{2,}|localhost|127\.0\.0\.1)(:\d+)?(/\S*)?")
# "Open report.pdf" means something on the page, and its name should not go out to the network.
_FILE_NAME = re.compile(
    r"https://[^/]+\.(pdf|docx?|xlsx?|pptx?|od[pst]|rtf|txt|csv|json|html?|png|jpe?g|gif|svg|mp[34])", re.I
)


def address_in(phrase: str) -> str | None:
    written = without_full_stop(phrase)
    if not _ADDRESS.fullmatch(written.lower()):
        matches = (
            Parser(grammar_rules(), written[:200]).whole("url.gram") if re.search(r"\bdot\b|\w\.\w", written) else []
        )
        written = re.sub(r"[\s,]", "", str(matches[0].value)).lower() if matches else ""
    if not (found := _ADDRESS.fullmatch(written.lower())):
        return None
    return written if found[1] else f"{'http' if found[2] in ('localhost', '127.0.0.1') else 'https'}://{written}"


def opening(url: str, name: str, situation: Situation) -> Decision:
    step = Step(action="open", value=url, says=f"Opened {brief(name)}")
    return replace(carry_out(situation.page, step), wait="usual")


def _choose(question: str, places: list[Place], situation: Situation) -> Decision:
    return offer(question, [(place.title or place.site, opening(place.url, place.site, situation)) for place in places])


def _go(slots: Slots, situation: Situation) -> Decision | None:
    """Only an address or a known site counts, since "go to" also names links."""
    phrase, known = slots["words"], (*situation.browser.bookmarks, *situation.browser.history)
    if situation.scene.index.named(phrase):
        return None
    if url := address_in(phrase):
        return None if _FILE_NAME.fullmatch(url) else opening(url, Place(url=url).site, situation)
    name = match_key(re.sub(r"^the\s+|\s+(web ?)?site\W*$", "", phrase, flags=re.I))
    for place in known:
        if (
            name in place.site.replace("-", "").split(".")[:-1]
            and len(name) > 2
            and place.site not in situation.page.view.url
        ):
            return opening("/".join(place.url.split("/")[:3]), place.site, situation)
    if situation.page.controls:
        return None
    # With no link to mean, a search is the best guess. But stray words must not reach a search engine unasked.
    words = without_full_stop(phrase)
    search = carry_out(situation.page, _searching(words))
    return Decision(
        f"Search the web for {brief(words)}? Say yes or no.",
        "question",
        dialogue=Dialogue(proposed=search),
        wait="usual",
    )


def _searching(words: str) -> Step:
    return Step(action="search", value=words, says=f"Searched the web for {brief(words)}")


def _search_web(slots: Slots, situation: Situation) -> Decision | None:
    step = _searching(without_full_stop(slots["words"]))
    return replace(carry_out(situation.page, step), wait="usual")


def _search_site(slots: Slots, situation: Situation) -> Decision | None:
    page, words = situation.page, without_full_stop(slots["words"])
    if page.focused and page.focused.is_multiline:
        return None
    models = situation.scene.forms.models
    boxes = [m.field.controls[0] for m in models if m.type == "search" and m.field.shape == "text"]
    if boxes:
        box = page.focused if page.focused and page.focused in boxes else among(boxes, page, exact=True).controls[0]
        writing = fill(box, words)
        if writing.refusal:
            return problem(f"The search box is unchanged. {writing.refusal}")
        enter = Step(action="press", value="Enter", says=f"Searched for {brief(words)}")
        return replace(carry_out(page, *writing.steps, enter), reply=enter.says, wait="usual")
    site = Place(url=page.view.url).site
    is_of_site = re.search(r"\b(site|here)\b", situation.heard.text.removesuffix(slots["words"]), re.I)
    return _search_web({"words": f"{words} site:{site}"} if is_of_site and site else slots, situation)


def _bookmarks(slots: Slots, situation: Situation) -> Decision | None:
    return _open_one_of(situation.browser.bookmarks, "bookmarks", slots, situation)


def _history(slots: Slots, situation: Situation) -> Decision | None:
    earlier = tuple(place for place in situation.browser.history if place.url != situation.page.view.url)
    return _open_one_of(earlier, "history", slots, situation)


def _open_one_of(places: tuple[Place, ...], what: str, slots: Slots, situation: Situation) -> Decision:
    found = places_like(slots["words"], places) if "words" in slots else list(places)
    if not found:
        return problem(f"There is nothing {'like that ' * ('words' in slots)}in your {what}.")
    if len(found) == 1 and "words" in slots:
        return opening(found[0].url, found[0].site, situation)
    return _choose(f"From your {what}:", found, situation)


COMMANDS = (
    Command(
        "reload",
        "(reload | refresh) [[this | the] page] | tab reload",
        "Load this page again.",
        ("reload",),
        browser_step("reload", "Reloaded"),
        "browser",
    ),
    Command(
        "bookmark",
        "bookmark (this [page] | [the] page) | add [a] bookmark",
        "Bookmark this page.",
        ("bookmark this page",),
        browser_step("bookmark", "Bookmarked", if_not="It is bookmarked already."),
        "browser",
    ),
    Command(
        "bookmarks",
        "(show | list) [my] bookmarks | (open | go to) [the] bookmark $words",
        "List your bookmarks, or open one by its title.",
        ("show bookmarks", "open bookmark recipes"),
        _bookmarks,
        "browser",
    ),
    Command(
        "history",
        "show [my] history | search [my] history for $words",
        "List the pages that you visited last, or find one.",
        ("show history", "search history for trains"),
        _history,
        "browser",
    ),
    Command(
        "search_web",
        "search (the (web | internet) | google | online) for $words | web search [for] $words",
        "Search with the browser's search engine.",
        ("search the web for train times",),
        _search_web,
        "browser",
        tip=always("search the web for …"),
    ),
    Command(
        "search_site",
        "search [[this | the] site | here] for $words",
        "Search with the page's own search box, or else the web.",
        ("search for red shoes",),
        _search_site,
        "browser",
    ),
    Command(
        "go_to_site",
        "(go to | open | visit | navigate to) $words",
        "Open an address, or a site from your bookmarks or history.",
        ("go to example dot org",),
        _go,
        "browser",
        tip=always("go to … dot com"),
    ),
)
