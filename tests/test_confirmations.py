import pytest

from sayward.commands.decision import Dialogue
from sayward.settings import OwnCommand
from sayward.speech.expectation import Alternative, Heard
from tests.support.talk import Talk

CARD = "<form><label>Card number <input id=card autocomplete=cc-number></label><button id=it>Continue</button></form>"
CHAT = "<div><textarea id=box aria-label=Message>See you</textarea><button id=it>Send</button></div>"
ROWS = "<ul><li>Tax return <button id=it>Delete</button> <a href=/open>Open</a></ul>"


@pytest.mark.parametrize(
    ("markup", "focus", "words"),
    [
        ("<button id=it>Move to trash</button>", None, "click move to trash"),
        ("<button id=it>Save and send</button>", None, "save and send"),
        ("<button id=it>Subscribe for $9 a month</button>", None, "click subscribe"),
        ("<button id=it><i class='fa fa-trash-o'></i></button>", None, "click the trash icon"),
        (CARD, None, "click continue"),
        ("<form><p>Total: £41.20</p><button id=it>Finish</button></form>", None, "click finish"),
        ("<form><textarea>Nice one</textarea><button id=it>Comment</button></form>", None, "click comment"),
        ("<div role=dialog><h2>Delete 3 files?</h2><button id=it>OK</button></div>", None, "click ok"),
        (ROWS, None, "double click delete"),
        (ROWS, "#it", "press space"),
        (ROWS, "#it", "press enter three times"),
        (ROWS, "a", "press the delete key"),
        (CARD, "#card", "press enter"),
        (CHAT, "#box", "press enter"),
        ("<textarea id=box>Dear Sir</textarea>", "#box", "press control enter"),
        ("<input id=box placeholder='Type a message' value=Hi>", "#box", "press enter"),
        ("<select aria-label=Actions><option>Choose<option>Delete selected</select>", None, "select delete selected"),
        ("<p>Draft</p><p>Trash</p>", None, "drag draft to trash"),
        (CHAT, None, "close tab"),
        (CHAT, None, "go to example dot org"),
    ],
)
def test_what_cannot_be_taken_back_waits_for_yes(markup, focus, words):
    talk = Talk(markup, focus)
    asked = talk.say(words)
    assert asked.confirm and not talk.decision.steps, asked.reply
    done = talk.say("yes")
    assert not done.confirm and done.steps == asked.steps


@pytest.mark.parametrize(
    ("markup", "focus", "words"),
    [
        ("<a href=/buy>Buy a home</a>", None, "click buy a home"),
        ("<button>Remove filters</button>", None, "click remove filters"),
        ("<form><p>Total: £41.20</p><button>Checkout</button></form>", None, "click checkout"),
        (CARD.replace("Continue", "Apply coupon"), None, "click apply coupon"),
        ("<form><textarea></textarea><button>Reply</button></form>", None, "click reply"),
        ("<div role=dialog>You can delete cookies later. Continue? <button>OK</button></div>", None, "click ok"),
        ("<form><input id=q type=search value=mugs><button>Go</button></form>", "#q", "press enter"),
        ("<textarea id=box aria-label=Notes>Milk</textarea>", "#box", "press enter"),
        (CHAT, "#box", "press shift enter"),
        (CHAT + "<a href=/help>Help</a>", None, "click help"),
        (ROWS, None, "close tab"),
    ],
)
def test_ordinary_things_do_not(markup, focus, words):
    assert Talk(markup, focus).steps(words)


@pytest.mark.parametrize("words", ["okay", "again"])
def test_only_yes_agrees(words):
    talk = Talk(ROWS)
    talk.say("click delete")
    talk.say(words)
    assert not talk.decision.steps


def test_a_yes_that_the_recogniser_only_expected_does_not_agree():
    talk = Talk(ROWS)
    talk.say("click delete")
    talk.say(Heard("Yes.", (Alternative("Yes.", -1.8, True), Alternative("Guess.", 0, False))))
    assert not talk.decision.steps


@pytest.mark.parametrize("between", ["what a day", "close the door", "how do I open it", "what can I say"])
def test_a_question_lapses_after_other_speech(between):
    talk = Talk(ROWS)
    talk.say("click delete")
    talk.say(between)
    assert all(step.selector != "#it" for step in talk.say("yes").steps)


def test_again_and_own_commands_ask_each_time():
    talk = Talk("<div role=dialog>Delete it? <button>Yes</button></div>")
    assert talk.say("yes").confirm
    talk.say("again")
    assert not talk.decision.steps
    talk = Talk(ROWS)
    own = OwnCommand(phrase="tidy up", kind="commands", value="click delete\nyes")
    talk.engine.settings.replace(talk.engine.settings.value.model_copy(update={"commands": (own,)}))
    assert talk.say("tidy up").confirm and talk.steps("yes") == [("click", "#it")]
    assert talk.say("again").confirm


@pytest.mark.parametrize("words", ["close the door", "take me to the hospital", "put it down over there"])
def test_talk_in_the_room_is_not_acted_on(words):
    talk = Talk("<button aria-expanded=false>Menu</button><input aria-label=Query><button>Close</button>")
    result = talk.say(words)
    assert not result.steps or result.confirm


@pytest.mark.parametrize(
    "words", ["wake up, you'll be late", "time to wake up", "yes", "stop", "click delete and wake up", "tidy up"]
)
def test_asleep_only_the_wake_phrase_alone_counts(words):
    talk = Talk(ROWS)
    own = OwnCommand(phrase="tidy up", kind="commands", value="wake up\nclick open")
    talk.engine.settings.replace(talk.engine.settings.value.model_copy(update={"commands": (own,)}))
    talk.dialogue = Dialogue(asleep=True)
    assert not talk.say(words).steps and talk.dialogue.asleep and talk.decision.ignored
    talk.say(Heard("Wake up.", (Alternative("Wake up.", -1.8, True), Alternative("Make-up.", 0, False))))
    assert talk.dialogue.asleep
    talk.say("wake up")
    assert not talk.dialogue.asleep


ORDER = """<body style="margin:0"><form onsubmit="window.paid = true; return false">
<p>Total: <b id=sum>$20.00</b></p><p><span id=item>Lamp</span> <span id=clock>9:59</span>
<button id=pay style="position:fixed; left:40vw; top:40vh; width:20vw; height:20vh">Place order</button></p></form>"""


@pytest.mark.parametrize(
    ("change", "pays"),
    [
        ("clock.textContent = '9:55'", True),
        ("sum.textContent = '$200.00'", False),
        ("item.textContent = 'Sofa'", False),
        ("pay.textContent = 'Place 2 orders'", False),
        ("pay.replaceWith(pay.cloneNode(true))", False),
        ("history.pushState({}, '', '?order=2')", False),
    ],
)
def test_it_does_not_act_on_what_has_changed(visit, change, pays):
    driver = visit(ORDER)
    assert driver.say("click place order").confirm
    driver.evaluate(change)
    driver.page()
    driver.say("yes")
    assert driver.evaluate("Boolean(window.paid)") == pays


@pytest.mark.parametrize("words", [("show grid", "click 5"), ("show numbers", "1")])
def test_the_grid_and_numbers_ask_too(visit, words):
    driver = visit(ORDER)
    asked = [driver.say(each) for each in words][-1]
    assert "Place order" in asked.reply and not driver.evaluate("window.paid")
    driver.say("yes")
    assert driver.evaluate("window.paid")


def test_a_pages_own_confirm_needs_yes(visit):
    driver = visit("""<button onclick="window.gone = confirm('Really delete 3 files?')">Tidy</button>""")
    assert "Say yes or no" in driver.say("click tidy").reply
    assert not driver.say("okay").steps
    driver.say("yes")
    assert driver.evaluate("window.gone")


def test_leaving_a_dictated_message_asks(visit, publish):
    driver = visit(f"<textarea aria-label=Note></textarea><a href={publish('<title>Away</title>')}>Away</a>")
    for words in ("focus note", "type see you soon"):
        driver.say(words)
    for words in ("click away", "go back", "reload", "close tab"):
        assert "would be lost" in driver.say(words).reply
        driver.say("no")
    driver.say("click away")
    assert "Now on Away" in driver.say("yes").reply


def test_undo_takes_back_the_latest_action(visit, publish):
    driver = visit(
        f"""<title>Here</title><label>Town <input id=town></label><label><input type=checkbox id=gift>Gift</label>
        <a href={publish("<title>Away</title>")}>Away</a><button>Delete</button><button>Shuffle</button>
        <p style="height:5000px">"""
    )
    state = "[town.value, gift.checked, Math.round(scrollY), devicePixelRatio]"
    before = driver.evaluate(state)
    for words in ("set town to York", "check gift", "click gift", "scroll down", "go to the bottom", "zoom in"):
        driver.say(words)
        driver.wait_until(lambda: driver.evaluate(state) != before)
        driver.say("undo")
        driver.wait_until(lambda: driver.evaluate(state) == before, seconds=5)
    driver.say("click away")
    assert "Now on Here" in driver.say("undo").reply
    for words in ("set town to York", "click delete", "yes"):
        driver.say(words)
    refusal = driver.say("undo")
    assert not refusal.steps and "cannot undo this: Clicked Delete" in refusal.reply
    driver.say("click shuffle")
    assert "cannot undo" in driver.say("undo").reply
    for words in ("duplicate tab", "close tab"):
        driver.say(words)
    assert driver.say("undo").reply.startswith("Reopened the tab")
