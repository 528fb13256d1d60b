"""What the README and the practice page tell a newcomer to say."""

from datetime import date

import pytest

from benchmarks.voices import speak
from sayward.resources import PACKAGE
from tests.support.talk import Talk


@pytest.mark.parametrize("field", ["<input id=f type=date>", "<select id=f><option>January<option>March</select>"])
def test_yes_and_wake_up_are_heard_whichever_field_has_the_focus(recogniser, field):
    talk = Talk(f"<label>When {field}</label><button>Delete account</button>", "#f", recogniser)
    assert talk.say("click delete account").confirm
    assert [step[0] for step in talk.steps(speak("Yes"))] == ["click"]
    talk.say("go to sleep")
    assert talk.say(speak("Wake up")).reply == "Awake"


def test_the_practice_page_does_what_it_says(visit):
    driver = visit((PACKAGE / "pages" / "index.html").read_text(encoding="utf-8"))
    driver.say("next heading")
    assert "Say more at once" in driver.say("next heading").reply
    driver.say("go to top")
    for words in ("select February", "check remember me", "show numbers", "eight", "focus town", "scroll down"):
        driver.say(words)
        assert driver.session.presenter.shown.tone != "problem"
    assert driver.evaluate("[choice.month.value, remember.checked]") == ["February", True]
    trip = "[...trip.elements].slice(0, 3).map((field) => field.value)"
    driver.say("from Boston to Denver next Friday")
    start, end, day = driver.evaluate(trip)
    assert (start, end, date.fromisoformat(day).strftime("%a")) == ("Boston", "Denver", "Fri")
    assert driver.say("click delete trip").confirm
    driver.say("yes")
    assert driver.evaluate(trip) == ["", "", ""]


def test_a_sentence_fills_the_one_form_that_it_fits_wherever_the_focus_is():
    form = "<form><label>From <input></label><label>To <input></label></form>"
    assert [step[-1] for step in Talk(form).steps("from Boston to Denver")] == ["Boston", "Denver"]
    assert not Talk(form * 2).steps("from Boston to Denver")
    assert not Talk(form).steps("we drove from Boston to Denver in the rain")


def test_a_name_that_is_not_found_is_quoted_without_the_recognisers_full_stop():
    assert "“partner”." in Talk("<button>Sign in</button>").say("Click partner.").reply


def test_going_back_returns_to_each_page_that_was_only_looked_at(visit, publish):
    driver = visit("<title>Home</title>")
    driver.say("new tab")
    for title in ("Weather", "News"):
        driver.say(f"go to {publish(f'<title>{title}</title>')}")
    assert driver.say("go back").reply.endswith("Weather")
    assert driver.say("go back").reply.endswith("New tab")
