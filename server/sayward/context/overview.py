"""What a page is and what can be done on it, in a few words."""

from sayward.context.account import account_for
from sayward.context.article import clutter_of, is_prose, main_heading, main_text
from sayward.page.controls import Control
from sayward.page.tree import Node
from sayward.phrasing import brief, counted, sentences
from sayward.reading.document import Block, Document, level_of
from sayward.reading.passages import sentences_in
from sayward.scene import Scene
from sayward_lm.words import match_key

_MOST_WORDS = 60
_WEIGHED = 60
# In characters.
_TITLE, _HEADING, _OPENING, _NAME = 70, 36, 130, 36
_SEARCH = "search for something"


def overview(scene: Scene) -> str:
    """Its lists lose their last items until it is short enough."""
    document = scene.document
    heading = main_heading(document)
    title = brief(scene.page.view.title or (document.name(heading) if heading else ""), _TITLE) or "Untitled page"
    dialog = document.modal or next(iter(document.dialogs), None)
    start = [_dialog_words(dialog, document) if dialog else "", title, _counts(scene)]
    if document.modal:
        return sentences(*start, _series("You can say", things_to_say(scene)[:3]))
    opening = _first_sentence([block for block in main_text(document) if not document.around(block.node, "heading")])
    headings, actions = _main_headings(document, title)[:4], things_to_say(scene)[:3]
    while True:
        parts = (_series("Headings", headings), opening and f"It begins: “{opening}”", _series("You can say", actions))
        said = sentences(*start, *parts)
        if len(said.split()) <= _MOST_WORDS or not (opening or headings or actions):
            return said
        if len(headings) + len(actions) > 2 or not opening:
            max(headings, actions, key=len).pop()
        else:
            opening = ""


def things_to_say(scene: Scene) -> list[str]:
    """A command for each of the page's main controls, the likeliest first."""
    document = scene.document
    controls = account_for(scene, "").controls
    if document.modal:
        inside = [control for block in document.blocks_in(document.modal) for control in block.controls]
        controls = [*(control for control in controls if control in inside), *inside]
    sayable = (c for c in controls if not c.disabled and any(map(str.isalpha, c.label)) and len(c.label) <= _NAME)
    commands = list(dict.fromkeys(_command_for(control, scene) for control in sayable))
    return [words for words in commands if not (_SEARCH in commands and words.lower().startswith("click search"))]


def _command_for(control: Control, scene: Scene) -> str:
    name, model = control.label.strip(" :*.…"), scene.forms.model_of(control.id)
    if model and model.type == "search" and control.takes_text:
        return _SEARCH
    if control.checked is not None:
        return f"{'select' if control.role == 'radio' else 'uncheck' if control.checked else 'check'} {name}"
    return f"{'focus' if control.takes_value else 'click'} {name}"


def _series(name: str, items: list[str]) -> str:
    return f"{name}: {'; '.join(items).rstrip('.')}." if items else ""


def _first_sentence(blocks: list[Block]) -> str:
    first = next(filter(is_prose, blocks), None)
    return brief(sentences_in(first.text)[0], _OPENING) if first else ""


def _dialog_words(dialog: Node, document: Document) -> str:
    blocks = document.blocks_in(dialog)
    name = brief(document.name(dialog) or blocks[0].text, _TITLE)
    opening = _first_sentence([block for block in blocks[not document.name(dialog) :] if dialog is document.modal])
    return sentences(f"A dialog is open: {name}", opening)


def _counts(scene: Scene) -> str:
    document = scene.document
    forms = {model.field.form for model in scene.forms.models}
    counts = {
        "heading": len(document.headings),
        "link": len(document.with_roles("link")),
        "form": len(forms),
        "table": len(scene.tables),
    }
    listing = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"{listing or 'No headings, links or forms'}."


def _main_headings(document: Document, title: str) -> list[str]:
    """Those of the highest level in the main content, which the title has not already said."""
    main = main_heading(document)
    start = document.ranges[main.id].start if main else 0
    clutter = clutter_of(document)
    later = (heading for heading in document.headings if document.ranges[heading.id].start >= start)
    inside = [heading for heading in later if clutter.isdisjoint(document.blocks_in(heading))]
    said = match_key(title)
    new = [heading for heading in inside[:_WEIGHED] if match_key(brief(document.name(heading), _HEADING)) not in said]
    level = min((level_of(heading) for heading in new if heading is not main), default=0)
    names = (brief(document.name(h), _HEADING).strip(" :") for h in new if h is main or level_of(h) == level)
    return list({name.lower(): name for name in names if name}.values())
