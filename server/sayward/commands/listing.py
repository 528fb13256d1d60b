"""Lists of a page's headings, links and other parts, to choose from by ear."""

from collections.abc import Sequence
from dataclasses import replace

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Intent, Mention, Situation, Slots, problem
from sayward.commands.numbers import number_in, numbers_for
from sayward.commands.offers import offer
from sayward.commands.operate import operate
from sayward.commands.parts import KINDS, sought, visit, words_for
from sayward.commands.twins import told_apart
from sayward.grounding.groups import destination
from sayward.grounding.wording import plain_words, stem
from sayward.page.controls import Control
from sayward.page.tree import Node
from sayward.phrasing import brief, counted, sentences
from sayward.reading import announce
from sayward.reading.document import Block, level_of
from sayward.scene import Scene

Item = Node | Block

_AT_A_TIME = 9
_LONGEST_LABEL = 50


def _control(item: Item, scene: Scene) -> Control | None:
    return scene.page.control(item.id) if isinstance(item, Node) else None


def _without_repeats(items: Sequence[Item], scene: Scene) -> list[Item]:
    """Links of one name to one place are listed once."""
    first: dict[object, Item] = {}
    for item in items:
        control = _control(item, scene)
        first.setdefault((control.label, place) if control and (place := destination(control)) else id(item), item)
    return list(first.values())


def _list(slots: Slots, situation: Situation) -> Decision | None:
    name, items = sought(slots, situation)
    scene, words = situation.scene, slots.get("words", "")
    if wanted := set(map(stem, plain_words(words))):
        items = [item for item in items if wanted <= set(map(stem, plain_words(words_for(item, scene))))]
    items, having = _without_repeats(items, scene), f" with “{brief(words)}”" * bool(words)
    if not items:
        # "Show pictures with dogs" may yet describe a control.
        is_vague = bool(words) and "list" not in plain_words(situation.heard.text)
        return replace(problem(f"There is no {name}{having} here."), final=not is_vague)
    return _offer(counted(len(items), name) + having, items, situation)


def _question(opening: str, has_more: bool) -> str:
    return sentences(opening, "Say a number, or “more”." if has_more else "Say a number.")


def _offer(opening: str, items: Sequence[Item], situation: Situation) -> Decision:
    now, rest = items[:_AT_A_TIME], items[_AT_A_TIME:]
    options = [(label, visit(item, situation)) for label, item in zip(_labels(now, situation.scene), now, strict=True)]
    decision = offer(_question(opening, bool(rest)), options, longest=3 * _LONGEST_LABEL)
    assert decision.dialogue
    more = (lambda: _offer(f"{len(rest)} more", rest, situation)) if rest else None
    return replace(decision, dialogue=replace(decision.dialogue, more=more))


def _labels(items: Sequence[Item], scene: Scene) -> list[str]:
    document = scene.document

    def name(control: Control) -> str:
        return brief(announce.name_of(control), _LONGEST_LABEL) or announce.control_words(control, document)

    controls = [control for item in items if (control := _control(item, scene))]
    if len(controls) == len(items):
        return told_apart(controls, scene, name)
    labels = []
    for earlier, item in zip([None, *items], items, strict=False):
        words = brief(words_for(item, scene), _LONGEST_LABEL)
        if isinstance(item, Node) and document.roles.get(item.id) == "heading":
            is_new_level = not isinstance(earlier, Node) or level_of(earlier) != level_of(item)
            words = brief(document.name(item), _LONGEST_LABEL) + f", level {level_of(item)}" * is_new_level
        elif isinstance(item, Node) and not document.name(item) and (first := _first_words(item, scene)):
            words = f"{words.removesuffix(' landmark')}, from “{brief(first, 30)}”"
        labels.append(words)
    return labels


def _first_words(node: Node, scene: Scene) -> str:
    return next((block.text for block in scene.document.blocks_in(node) if any(map(str.isalnum, block.text))), "")


def _more(slots: Slots, situation: Situation) -> Decision | None:
    if situation.dialogue.more:
        return situation.dialogue.more()
    # The page may have a "More" of its own, which is not what a person at the end of a list means.
    return problem("That is the whole list.") if situation.dialogue.offers else None


def _use(slots: Slots, situation: Situation) -> Decision | None:
    offers, number = situation.dialogue.offers, number_in(slots["listed"])
    reading = offers[number - 1].reading if number and number <= len(offers) else None
    spot = reading and reading.spot
    listed = spot.document.page.control(spot.node.id) if spot and spot.node else None
    if listed is None:
        return None
    if (control := Mention.of(listed).find(situation.page)) is None:
        return Decision("That has changed since it was listed. Ask for the list again.", "problem")
    return operate(Intent("click"), control, situation)


def _read_numbers(slots: Slots, situation: Situation) -> Decision | None:
    dialogue = situation.dialogue if situation.dialogue.numbered else numbers_for(situation.page)
    return _numbers_from(0, replace(situation, dialogue=dialogue)) if dialogue.numbered else None


def _numbers_from(start: int, situation: Situation) -> Decision:
    dialogue, end = situation.dialogue, start + _AT_A_TIME
    found = enumerate((mention.find(situation.page) for mention in dialogue.numbered[start:end]), start + 1)
    controls = {number: control for number, control in found if control}
    names = told_apart(list(controls.values()), situation.scene)
    more = (lambda: _numbers_from(end, situation)) if dialogue.numbered[end:] else None
    tips = tuple(f"{number} {name}" for number, name in zip(controls, names, strict=True))
    return Decision(_question("", bool(more)), "question", dialogue=replace(dialogue, more=more), tips=tips)


COMMANDS = (
    Command(
        "list_parts",
        "(list | show | read) [all] [the] [level $level] $parts | $parts list",
        "Hear a numbered list, and say a number or a name to move there.",
        ("list headings", "list links", "list level 2 headings"),
        _list,
        slots={"parts": " | ".join(kind.plural for name, kind in KINDS.items() if name != "item")},
    ),
    Command(
        "list_matching",
        "(list | show) [all] [the] $parts (with | about | containing) $words",
        "List only those that have some words.",
        ("list links with delivery",),
        _list,
    ),
    Command("list_more", "[show | list] more", "Hear the next part of such a list.", ("more",), _more),
    Command(
        "use_listed",
        "(click | open | follow | activate) [on] [number] $listed",
        "Use a link or button of such a list, where the number alone moves to it.",
        ("activate 2",),
        _use,
        confirms=True,
        slots={"listed": " | ".join("1 2 3 4 5 6 7 8 9 one two three four five six seven eight nine".split())},
    ),
    Command(
        "read_numbers",
        "(read | list) [out] [the] numbers",
        "Hear what each number on the page stands for.",
        ("read the numbers",),
        _read_numbers,
    ),
)
