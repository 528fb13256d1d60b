import re

import pytest

from sayward.context.account import FLOOR, account_by, account_for
from sayward.context.selector import UNTRAINED, Clues
from tests.support.talk import Talk

ANIMALS = "otter badger heron lynx marten osprey puffin stoat toad vole weasel wren adder bittern curlew".split()
LINKS = "".join(f'<li><a href="/{a}/{n}">All about the {a}, part {n}</a></li>' for a in ANIMALS for n in (1, 2, 3))
FORM = """<form>
  <label>Town <input id="town"></label> <label>Postcode <input id="postcode" required></label>
  <label><input type="checkbox" id="news" checked> Newsletter</label>
  <button type="reset">Start again</button> <button id="go">Onwards</button></form>"""


def account(markup, task, history=(), focus=None):
    return account_for(Talk(markup, focus).prepared.scene, task, history)


def ids(found):
    return [control.node.attr("id") for control in found.controls]


def test_it_keeps_the_target_within_a_tenth_of_the_page():
    talk = Talk(f'<ul>{LINKS}</ul><p>{"Rivers run to the sea. " * 300}</p><a id="jobs" href="/jobs">Careers</a>')
    found = account_for(talk.prepared.scene, "open careers")
    assert ids(found)[0] == "jobs"
    assert len(found.text) <= len(talk.prepared.scene.page.text) / 10
    assert re.findall(r"^\[(\d+)\]", found.text, re.M) == [str(n + 1) for n in range(len(found.controls))]


def test_a_tiny_page_keeps_every_control_and_says_what_each_does():
    found = account(FORM, "set the town")
    assert len(found.controls) == 5
    assert len(found.text) <= FLOOR
    for line in ("Postcode, field, required", "Newsletter, checkbox, checked", "Onwards, button, submits the form"):
        assert line in found.text
    assert "Start again, button, clears the form" in found.text


def test_twins_are_told_apart():
    rows = "".join(f"<tr><td>{name}</td><td><button>Remove</button></td></tr>" for name in ("Teapot", "Kettle"))
    lines = [part.line for part in account(f"<table>{rows}</table>", "remove the kettle").parts if part.control]
    assert sorted(lines) == ["Remove, button, in “Kettle”", "Remove, button, in “Teapot”"]


@pytest.mark.parametrize("task", ["", "password card number reset link", "what is the security code 9876 swordfish"])
def test_secrets_never_appear(task):
    talk = Talk("""<form><label>Name <input value="Robin"></label><label>Password <input type="password"></label>
      <label>Card number <input value="4111111111111111"></label>
      <div contenteditable role="textbox" aria-label="Security code">9876</div><button>Pay</button></form>
      <a href="/reset?token=swordfish"><img src="key.png"></a>
      <a href="https://me:swordfish@example.org?token=swordfish">Reset link</a>""")
    text = account_for(talk.prepared.scene, task).text
    assert "holds “Robin”" in text
    assert "Card number, field, filled in" in text
    assert not re.search("4111|9876|swordfish", text)


def test_the_form_in_hand_brings_its_button_and_empty_fields():
    assert {"town", "postcode", "go"} <= {*ids(account(f"<ul>{LINKS}</ul>{FORM}", "set the town"))}


@pytest.mark.parametrize(
    "closed",
    [
        '<button id="opener" aria-expanded="false" aria-controls="m">Zed</button><p id=m hidden>Invoices</p>',
        '<details><summary id="opener">Zed</summary><a href="/i">Invoices</a></details>',
        '<div role="tab" id="opener" aria-selected="false">Zed</div>',
    ],
)
def test_what_may_hide_the_target_is_kept(closed):
    found = account(f"<ul>{LINKS}</ul>{closed}", "download my invoices")
    assert "opener" in ids(found)
    assert re.search("Zed, .*opens a", found.text)


def test_what_is_done_comes_later():
    task = "set the town and the postcode"
    assert ids(account(FORM, task, ["Town: Leeds"]))[0] == "postcode"
    assert ids(account(FORM, task, ["Postcode: LS1 4AP"]))[0] == "town"


def test_with_no_task_the_main_things_come_before_the_footer():
    found = account(f"<main>{FORM}</main><footer><ul>{LINKS}</ul></footer>", " ")
    assert {"town", "postcode", "go"} <= {*ids(found)[:5]}


def test_only_a_modal_dialog_is_offered_while_it_is_open():
    dialog = '<div role="dialog" aria-modal="true" aria-label="Cookies"><button id="ok">Accept</button></div>'
    assert ids(account(FORM + dialog, "set the town")) == ["ok"]


@pytest.mark.parametrize("task", ["", "?!", "the third one"])
def test_an_empty_page_has_an_empty_account(task):
    assert account("<p></p>", task).text == ""


def test_a_question_brings_the_words_that_answer_it():
    found = account(f"<ul>{LINKS}</ul><p>We close at 4 pm on Sunday.</p>", "when do you close on sunday")
    assert [part.passage.text for part in found.parts if part.passage] == ["We close at 4 pm on Sunday."]
    assert "“We close at 4 pm on Sunday.”" in found.text.splitlines()


def test_training_chooses_by_meaning_where_word_overlap_cannot():
    scene = Talk(f'<ul>{LINKS}</ul><a id="jobs" href="/c">Careers</a>').prepared.scene
    assert "jobs" not in ids(account_by(UNTRAINED, Clues(scene, "are they hiring"), FLOOR))
    assert ids(account_for(scene, "are they hiring"))[0] == "jobs"
