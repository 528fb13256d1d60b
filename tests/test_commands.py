import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayward.commands.grammar import readings
from sayward.commands.table import COMMANDS
from scripts.generate import generated_files
from tests.support.talk import Talk

SHOP = """
<a id=in href=/in>Sign in</a> <a id=help href=/help>Help centre</a> <a href=/help>Help centre</a>
<a id=cart class=cartIcon href=/c><img src=x.png></a> <a id=two href=?p=2>Page 2</a>
<label>Town <input id=town></label> <label>Ship to <input id=ship autocomplete=name></label>
<label>Ship to address <input id=address></label> <label>Note <textarea id=note>Hi</textarea></label>
<label>Password <input id=secret type=password></label> <label>Code <input id=code maxlength=3></label>
<label>Month <select id=month><option>January<option>February</select></label>
<label><input id=keep type=checkbox> Remember me</label> <label><input id=news type=checkbox checked> Newsletter</label>
<button id=e1>Edit</button> <button id=e2>Edit</button> <button id=off disabled>Save</button>
<button id=delete>Delete account</button> <button id=close aria-label="Close panel">Done</button>
"""


@pytest.mark.parametrize(("command", "example"), [(c, e) for c in COMMANDS for e in c.examples])
def test_each_example_reaches_its_own_command(command, example):
    # The grid's words count only while it shows.
    reached = [found.name for found, _ in readings(example) if found.name != "in_grid" or command is found]
    # These take any words, and their handlers decide whether the words are theirs.
    catch_alls = ["number", "name", "answer", "describe"]
    # These step aside unless their words are a key or an address, or there is text to edit.
    choosy = {"press", "go_to_site", "select_text", "edit_history"}
    # These step aside during a walk through a form, or unless something is being read.
    choosy = (choosy | {"next_part", "spell_out", "speech_rate", "pause_reading"}) - {command.name}
    reached = [name for name in reached if name not in choosy]
    assert reached == catch_alls if command.name in catch_alls else reached[0] == command.name


@pytest.mark.parametrize(
    "said", ['"Dictation mode"', "Scroll down three-times!", "Next check-box.", "Next radio. Button.", "Scroll (down)"]
)
def test_marks_among_a_commands_words_change_nothing(said):
    marked, plain = (Talk(SHOP).say(words) for words in (said, " ".join(re.findall(r"\w+", said))))
    assert (marked.steps, marked.reply) == (plain.steps, plain.reply)


def test_generated_files_are_current():
    for path, text in generated_files().items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m scripts.generate"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Click, sign-in.", ("click", "#in")),
        ("sign in", ("click", "#in")),
        ("please click on the signin link", ("click", "#in")),
        ("click help", ("click", "#help")),
        ("click help center", ("click", "#help")),
        ("click cart", ("click", "#cart")),
        ("click page two", ("click", "#two")),
        ("click done", ("click", "#close")),
        ("click close panel", ("click", "#close")),
        ("Set town to Maple Falls.", ("fill", "#town", "Maple Falls")),
        ("set ship to address to Lane End", ("fill", "#address", "Lane End")),
        ("set ship to to Mum", ("fill", "#ship", "Mum")),
        ("type York into the town field", ("fill", "#town", "York")),
        ("town", ("focus", "#town")),
        ("set month to february", ("select", "#month", "February")),
        ("select february", ("select", "#month", "February")),
        ("check remember me", ("check", "#keep")),
        ("set remember me to yes", ("check", "#keep")),
        ("untick newsletter", ("uncheck", "#news")),
        ("scroll down", ("scroll", "down")),
        ("go to the top", ("scroll", "top")),
        ("back", ("back",)),
        ("check newsletter", None),
        ("click save", None),
        ("click weather forecast", None),
        ("set month to tuesday", None),
        ("set code to 12345", None),
        ("type hello", None),
        ("I think we should sign in later", None),
    ],
)
def test_words_become_steps(words, step):
    assert Talk(SHOP).steps(words) == ([step] if step else [])


def test_typing_adds_to_the_text_and_keeps_every_word():
    talk = Talk(SHOP, focus="#note")
    assert talk.steps("type see you in town") == [("fill", "#note", "Hi see you in town")]
    assert talk.steps("type call me please") == [("fill", "#note", "Hi call me please")]


def test_twins_are_numbered_and_chosen():
    talk = Talk(SHOP)
    assert talk.say("click edit").choices == ["#e1", "#e2"]
    assert "1 to 2" in talk.say("seven").reply
    assert talk.steps("To.") == [("click", "#e2")]
    assert talk.steps("two") == []


def test_a_choice_keeps_the_spoken_value():
    talk = Talk("<label>Home phone <input id=a></label><label>Work phone <input id=b></label>")
    assert talk.say("set phone to 5550100").choices == ["#a", "#b"]
    assert talk.steps("work phone") == [("fill", "#b", "5550100")]


def test_a_name_that_only_sounds_alike_is_asked_about():
    talk = Talk("<button id=k>Eyez Kreem</button>")
    assert talk.say("click ice cream").choices == ["#k"]
    assert talk.steps("yes") == [("click", "#k")]


def test_a_number_never_reaches_a_reused_element():
    talk = Talk("<button>Edit</button>")
    talk.say("show numbers")
    talk.replace_page("<button>Archive</button>")
    assert talk.steps("one") == []


def test_deleting_waits_for_a_yes_that_follows_at_once():
    talk = Talk(SHOP)
    assert talk.say("click delete account").confirm
    assert talk.steps("yes") == [("click", "#delete")]
    for interruption in ("no", "stop", "okay", "what lovely weather"):
        talk.say("click delete account")
        talk.say(interruption)
        assert talk.steps("yes") == []


def test_asleep_only_the_wake_phrase_counts():
    talk = Talk(SHOP)
    talk.say("go to sleep")
    for words in ("click sign in", "stop", "did you wake up early", "click sign in"):
        assert talk.steps(words) == []
    talk.say("Wake up!")
    assert talk.steps("click sign in") == [("click", "#in")]


def test_a_lone_word_prefers_the_pages_button_except_in_mid_task():
    talk = Talk("<button id=b>Back</button><button id=s>Stop</button>")
    assert talk.steps("back") == [("click", "#b")]
    assert talk.steps("go back") == [("back",)]
    talk.say("show numbers")
    assert talk.steps("stop") == []


def test_a_command_that_fails_is_not_typed():
    assert Talk(SHOP, focus="#secret").steps("undo that") == []


def test_a_spoken_password_is_not_shown():
    talk = Talk(SHOP)
    assert "tulip" not in talk.say("set password to tulip").reply
    assert talk.decision.secret


def test_help_names_this_pages_controls_and_each_tip_works():
    talk = Talk(SHOP)
    talk.say("what can I say")
    tips = talk.decision.tips
    assert {"click sign in", "check remember me"} <= set(tips)
    for tip in tips:
        assert Talk(SHOP).say(tip.replace("…", "York")).reply != Talk(SHOP).say("mumble mumble").reply


FUZZED = Talk(SHOP, focus="#town")


@given(st.lists(st.sampled_from(["set", "to", "click", "type", "in", "town", "2", "yes", ",", "é"]) | st.text()))
def test_any_words_get_a_reply(words):
    assert FUZZED.say(" ".join(words)).reply
