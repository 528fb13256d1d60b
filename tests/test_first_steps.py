"""What the README and the practice page tell a newcomer to say."""

import pytest

from benchmarks.voices import speak
from tests.support.talk import Talk


@pytest.mark.parametrize("field", ["<input id=f type=date>", "<select id=f><option>January<option>March</select>"])
def test_yes_and_wake_up_are_heard_whichever_field_has_the_focus(recogniser, field):
    talk = Talk(f"<label>When {field}</label><button>Delete account</button>", "#f", recogniser)
    assert talk.say("click delete account").confirm
    assert [step[0] for step in talk.steps(speak("Yes"))] == ["click"]
    talk.say("go to sleep")
    assert talk.say(speak("Wake up")).reply == "Awake"
