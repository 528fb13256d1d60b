"""Reading a page aloud, and the commands that steer the voice."""

from collections.abc import Sequence
from dataclasses import replace

from sayward.commands import close_reading
from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Handler, Situation, Slots, problem
from sayward.commands.navigating import heading_called
from sayward.commands.table_reading import cell_at
from sayward.phrasing import brief, sentences
from sayward.protocol import Place
from sayward.reading import announce
from sayward.reading.document import Block, level_of
from sayward.reading.passages import Passage
from sayward.reading.spelling import spelled
from sayward.reading.spot import Spot
from sayward.settings import FASTEST_SPEECH, SLOWEST_SPEECH
from sayward_lm.words import words_of

_RATE_STEP = 1.2


def _read(blocks: Sequence[Block], situation: Situation) -> Decision:
    document = situation.scene.document
    blocks = [block for block in blocks if document.is_in_reach(block.position)]
    passages = announce.read_out(blocks, document, situation.scene.tables)
    return Decision("", "plain", passages=passages) if passages else problem("There is nothing more to read.")


def _read_page(slots: Slots, situation: Situation) -> Decision | None:
    return _read(situation.scene.document.blocks, situation)


def _read_from_here(slots: Slots, situation: Situation) -> Decision | None:
    here = situation.place
    return _read(here.document.blocks[max(here.index + (here.node is None), 0) :], situation)


def _resume(slots: Slots, situation: Situation) -> Decision | None:
    state, document = situation.dialogue.reading, situation.scene.document
    says_what = bool({"reading", "read"} & set(words_of(situation.heard.text)))
    # Blogs have links called "Continue reading".
    if not state.is_under_way and (not says_what or situation.scene.index.named(situation.heard.text)):
        return None
    if not (state.spot and state.unread):
        here = situation.place
        return _read(document.blocks[here.index + 1 :], situation)
    old = state.spot.document
    if [b.text for b in old.blocks] == [b.text for b in document.blocks] and all(
        passage.node.id in document.ranges for passage in state.unread
    ):
        return Decision("", "plain", passages=state.unread)
    return _read_from_here(slots, situation)


def _pause(slots: Slots, situation: Situation) -> Decision | None:
    state = situation.dialogue.reading
    if len(words_of(situation.heard.text)) == 1 and not state.is_under_way:
        return None
    return Decision("Paused", "plain", dialogue=None, reading=state)


def _read_section(slots: Slots, situation: Situation) -> Decision | None:
    document = situation.scene.document
    if "words" in slots:
        heading = heading_called(slots["words"], document)
    elif (heading := document.heading_over(situation.place.position)) is None:
        return problem("The reading place is under no heading. Say “next heading”.")
    if heading is None:
        return None
    start = document.ranges[heading.id].start
    ends = (document.ranges[h.id].start for h in document.headings if level_of(h) <= level_of(heading))
    holder = document.around(heading, "main", "article", "complementary", "region")
    limit = document.ranges[holder.id].stop if holder else document.blocks[-1].position + 1
    end = min(next((position for position in ends if position > start), limit), limit)
    return _read([block for block in document.blocks if start <= block.position < end], situation)


def _read_table(slots: Slots, situation: Situation) -> Decision | None:
    tables, here = situation.scene.tables, situation.place
    found = cell_at(here, tables)
    ahead = [table for table in tables if here.document.ranges[table.node.id].start > here.position] or tables
    table = found[0] if found else next(iter(ahead), None)
    return _read(here.document.blocks_in(table.node), situation) if table else problem("There is no table here.")


def _words_at(here: Spot, situation: Situation) -> str:
    document = here.document
    if here.node and (control := situation.page.control(here.node.id)):
        return announce.control_words(control, document)
    if found := cell_at(here, situation.scene.tables):
        return announce.cell_words(found[1], found[0], document)
    return announce.block_words(document.blocks[here.index], document) if here.node and here.index >= 0 else ""


def _read_this(slots: Slots, situation: Situation) -> Decision | None:
    here, focused = situation.place, situation.page.focused
    if focused and focused.is_multiline and focused.value and not focused.node.secret:
        return Decision(focused.value, "plain", dialogue=None)
    if not (words := _words_at(here, situation)) or here.node is None:
        return _read(here.document.blocks[here.index + 1 :][:1], situation)
    return Decision("", "plain", passages=(Passage(words, here.node, here.position),))


def _where(slots: Slots, situation: Situation) -> Decision | None:
    page, here, document = situation.page, situation.place, situation.scene.document
    site = Place(url=page.view.url).site
    parts = [", ".join(filter(None, (brief(page.view.title, 100) or "Untitled page", site)))]
    if here.node:
        holders = [*document.landmarks, *document.dialogs]
        within = [node for node in holders if here.position in document.ranges[node.id]]
        parts += [f"In {announce.element_words(node, document)}" for node in within[-1:]]
        heading = document.heading_over(here.position)
        if heading and here.position not in document.ranges[heading.id]:
            parts.append(f"Under {brief(document.name(heading))}")
        parts += [f"On {brief(_words_at(here, situation), 160)}", f"Line {here.index + 1} of {len(document.blocks)}"]
    else:
        parts.append("In a dialog" if document.modal else "At the top" if here.index < 0 else "Part of the way down")
    return Decision(
        sentences(*parts), "plain", dialogue=None, reading=replace(situation.dialogue.reading, is_latest=True)
    )


def _say_again(slots: Slots, situation: Situation) -> Decision | None:
    dialogue = situation.dialogue
    # After an action, a plain "repeat" does it again.
    is_plain = set(words_of(situation.heard.text)) <= {"repeat", "that", "please"}
    if is_plain and not (dialogue.reading.is_latest or dialogue.is_waiting):
        return None
    if dialogue.reading.is_under_way:
        return Decision("", "plain", passages=dialogue.reading.unread)
    # A question that is heard again is still open.
    words = dialogue.last_reply or "Nothing has been said yet."
    return Decision(words, "question" if dialogue.is_waiting else "plain", dialogue=dialogue, reading=dialogue.reading)


def _spell(slots: Slots, situation: Situation) -> Decision | None:
    here, state = situation.place, situation.dialogue.reading
    control = situation.page.control(here.node.id) if here.node else None
    # In a text field, "spell that" otherwise asks to spell the last words afresh.
    is_for_typing = control and control.takes_text and not state.is_latest
    if here.node is None or here.index < 0 or (is_for_typing and "out" not in words_of(situation.heard.text)):
        return None
    if control and control.node.secret and control.value:
        return problem("That is a secret, which Sayward cannot read.")
    text = (control.value or control.label) if control else here.text
    return Decision(spelled(close_reading.stretch_read(situation) or text), "plain", reading=state)


def _change_rate(slots: Slots, situation: Situation) -> Decision | None:
    words, state = words_of(situation.heard.text), situation.dialogue.reading
    if situation.dialogue.scrolling or (len(words) == 1 and not state.is_latest):
        return None
    is_faster = bool({"faster", "up"} & set(words))
    rate = situation.settings.speech_rate * _RATE_STEP ** (1 if is_faster else -1)
    if not SLOWEST_SPEECH <= rate <= FASTEST_SPEECH:
        return problem(f"That is as {'fast' if is_faster else 'slow'} as it goes.")
    going_on = _resume(slots, situation) if state.is_under_way and situation.speaking else None
    passages = going_on.passages if going_on else ()
    reply = "Faster" if is_faster else "Slower"
    settings = {"speech_rate": round(rate, 2)}
    return Decision(reply, "plain", passages=passages, reading=None if passages else state, settings=settings)


def _set_output(output: str, reply: str) -> Handler:
    return lambda slots, situation: Decision(reply, settings={"output": output})


COMMANDS = (
    Command(
        "read_page",
        "read [this | the] [whole] page [to me | aloud] | read (all | everything) | read from the (top | start)",
        "Read everything, with each part's role.",
        ("read page",),
        _read_page,
        tip=always("read page"),
    ),
    Command(
        "read_from_here",
        "(read | start reading) from here | start reading | say all",
        "Read onward from the reading place.",
        ("read from here",),
        _read_from_here,
    ),
    Command("pause_reading", "pause [reading] | stop reading", "Stop reading, and keep the place.", ("pause",), _pause),
    Command(
        "resume_reading",
        "(resume | continue) [reading] | keep reading | read on | go on | carry on",
        "Go on from where reading stopped.",
        ("resume", "read on"),
        _resume,
    ),
    Command(
        "read_this",
        "read (this | that | it) [again | back] | read [this | the] (line | paragraph | field | item)",
        "Read what is at the reading place.",
        ("read this",),
        _read_this,
    ),
    *close_reading.COMMANDS,
    Command("read_table", "read [this | the] table", "Read a table, with its headers.", ("read table",), _read_table),
    Command(
        "read_section",
        "read [this | the] section | read [the] $words section | read [the] section $words",
        "Read from a heading to the next of its level.",
        ("read this section", "read the delivery section"),
        _read_section,
    ),
    Command(
        "where_am_i",
        "where am i [now] | (what | which) page (is this | am i on) | what has [the] focus | what is focused",
        "Hear the page, the part of it, and what is at the reading place.",
        ("where am I",),
        _where,
        tip=always("where am I"),
    ),
    Command(
        "say_again",
        "repeat [that] | say (that | it) again | what did you say | pardon | repeat the question",
        "Hear the last words again. After an action, a plain “repeat” does the action again.",
        ("say that again",),
        _say_again,
        "always",
    ),
    Command(
        "spell_out",
        "spell [it | this | that | (this | that) word] [out]",
        "Spell what is at the reading place.",
        ("spell it",),
        _spell,
    ),
    Command(
        "speech_rate",
        "[speak | read | talk] (faster | slower) | speed up | slow down",
        "Change the speed of reading.",
        ("speak faster",),
        _change_rate,
        "browser",
    ),
    Command(
        "voice_off",
        "[turn [the]] (voice | speech) off | turn off [the] (voice | speech) | captions only",
        "Keep replies in the caption. Pages are still read when you ask.",
        ("voice off",),
        _set_output("caption", "Replies are no longer spoken. Say “voice on” to hear them."),
        "browser",
    ),
    Command(
        "voice_on",
        "[turn [the]] (voice | speech) on | turn on [the] (voice | speech)",
        "Speak replies, through a screen reader if one is running.",
        ("voice on",),
        _set_output("auto", "Replies are spoken."),
        "browser",
    ),
)
