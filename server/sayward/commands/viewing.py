"""Zoom, finding words on the page, continuous scrolling, and players."""

from dataclasses import replace

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Dialogue, Situation, Slots, problem
from sayward.commands.replies import carry_out
from sayward.commands.tabs import browser_step
from sayward.filling.texts import without_full_stop
from sayward.phrasing import brief
from sayward.protocol import Step
from sayward_lm.words import words_of

# Screens a second.
_READING_SPEED, _FASTER = 0.1, 1.8
# Each with its phrases, its reply and its help.
_MEDIA = {
    "play": ("play | resume", "Playing", "Play the page's video or audio."),
    "pause": ("pause", "Paused", "Pause the player."),
    "mute": ("mute", "Muted", "Turn the player's sound off."),
    "unmute": ("unmute | un mute", "Unmuted", "Turn the player's sound on again."),
    "ahead": ("fast forward | skip (ahead | forward)", "Skipped ahead 10 seconds", "Skip ahead 10 seconds."),
    "behind": ("rewind | skip back", "Went back 10 seconds", "Go back 10 seconds."),
    "louder": ("volume up | louder", "Louder", "Make the player louder."),
    "quieter": ("volume down | quieter", "Quieter", "Make the player quieter."),
}


def _find(slots: Slots, situation: Situation) -> Decision | None:
    words = without_full_stop(slots["words"])
    step = Step(
        action="find", value=words, says=f"Found “{brief(words)}”", if_not=f"“{brief(words)}” is not on this page."
    )
    return replace(carry_out(situation.page, step), wait="usual")


def _find_again(slots: Slots, situation: Situation) -> Decision | None:
    backwards = "previous" in words_of(situation.heard.text)
    if_not = "Say “find” and some words “on this page” first."
    return carry_out(situation.page, Step(action="find_previous" if backwards else "find", says="Found", if_not=if_not))


def _start_scrolling(slots: Slots, situation: Situation) -> Decision | None:
    direction = slots.get("direction", "down").lower()
    step = Step(
        action="scroll", value=direction, screens=0.02, says=f"Scrolling {direction}. Say stop, faster or slower"
    )
    return replace(carry_out(situation.page, step), dialogue=Dialogue(scrolling=(direction, _READING_SPEED)))


def _change_speed(slots: Slots, situation: Situation) -> Decision | None:
    if situation.dialogue.scrolling is None:
        return None
    direction, speed = situation.dialogue.scrolling
    is_faster = "faster" in words_of(situation.heard.text)
    speed = min(max(speed * _FASTER ** (1 if is_faster else -1), 0.02), 3)
    return Decision("Faster" if is_faster else "Slower", dialogue=Dialogue(scrolling=(direction, speed)))


def _media_command(name: str) -> Command:
    phrases, says, help_text = _MEDIA[name]
    step = Step(action="media", value=name, says=says, if_not="There is no video or audio here.")

    def handle(slots: Slots, situation: Situation) -> Decision | None:
        if any(node.tag in ("video", "audio") for node in situation.page.outline.order):
            return carry_out(situation.page, step)
        return replace(problem(step.if_not), final=False)

    example = phrases.split(" | ")[0]
    return Command(
        f"media_{name}",
        f"({phrases}) [[the] (video | audio | music | sound)]",
        help_text,
        (example,),
        handle,
        repeats=True,
    )


COMMANDS = (
    Command(
        "zoom_in",
        "zoom in | make [it] bigger",
        "Enlarge the page.",
        ("zoom in",),
        browser_step("zoom", "Zoomed in", "in", "That is the largest size."),
        "browser",
        repeats=True,
    ),
    Command(
        "zoom_out",
        "zoom out | make [it] smaller",
        "Shrink the page.",
        ("zoom out",),
        browser_step("zoom", "Zoomed out", "out", "That is the smallest size."),
        "browser",
        repeats=True,
    ),
    Command(
        "zoom_reset",
        "reset [the] zoom | zoom reset | actual size",
        "Return to the usual size.",
        ("reset zoom",),
        browser_step("zoom", "Zoom reset", "reset"),
        "browser",
    ),
    Command(
        "find_again",
        "(find | hunt) (next | previous | again)",
        "Go to the next or previous place with those words.",
        ("find next",),
        _find_again,
        repeats=True,
    ),
    Command(
        "find",
        "find $words (on | in) [this | the] page | (find on page | hunt this | search text) $words",
        "Select some words on the page, and scroll to them.",
        ("find opening hours on this page",),
        _find,
    ),
    Command(
        "start_scrolling",
        "(start | keep) scrolling [$direction]",
        "Scroll steadily until “stop”.",
        ("start scrolling down",),
        _start_scrolling,
    ),
    Command(
        "scroll_speed",
        "[scroll | go] (faster | slower)",
        "Change the speed of steady scrolling.",
        ("faster",),
        _change_speed,
    ),
    *map(_media_command, _MEDIA),
)
