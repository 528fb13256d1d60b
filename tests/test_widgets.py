"""Widgets from MUI and IMask, and hand-made ones, in real Chromium."""

import os

import pytest

from sayward.commands import uploading
from tests.support.npm import library_page


@pytest.fixture
def kit(visit):
    return visit(library_page("widgets.jsx"))


def state_after(driver, words, name):
    print(words, "->", driver.say(words).reply)
    return driver.evaluate(f"state.{name}")


def test_dropdown(kit):
    assert kit.say("set food to pizza").reply == "Food: Pizza"
    assert state_after(kit, "select salad from food", "food") == "Salad"
    assert state_after(kit, "red curry", "food") == "Red curry"
    assert state_after(kit, "no, I said pizza", "food") == "Pizza"
    assert "is not one option" in kit.say("set food to curry").reply
    assert state_after(kit, "3", "food") == "Green curry"


def test_autocomplete(kit):
    assert state_after(kit, "set film to alien", "film") == "Alien"
    assert state_after(kit, "set film to godfather", "film") == "The Godfather"
    assert state_after(kit, "set film to toy story", "film") == "The Godfather"
    assert state_after(kit, "2", "film") == "Toy Story 3"


def test_sectioned_date(kit):
    assert state_after(kit, "set start to March third twenty twenty five", "start") == "2025-03-03"
    assert state_after(kit, "December thirty first twenty twenty six", "start") == "2026-12-31"


def test_pop_up_calendar(kit):
    assert state_after(kit, "set arrival to March thirtieth twenty twenty five", "arrival") == "2025-03-30"
    assert state_after(kit, "set arrival to December second twenty twenty four", "arrival") == "2024-12-02"


def test_one_sentence_sets_a_dropdown_and_a_suggestion(kit):
    assert state_after(kit, "set food to pizza and film to aliens", "food") == "Pizza"
    assert kit.evaluate("state.film") == "Aliens"


@pytest.mark.parametrize(
    ("name", "first", "second", "restored"),
    [
        ("food", "pizza", "salad", "Pizza"),
        ("film", "alien", "godfather", "Alien"),
        ("start", "March third 2025", "June tenth 2026", "2025-03-03"),
        ("arrival", "February third 2025", "January tenth 2025", "2025-02-03"),
    ],
)
def test_undo_puts_a_widget_back(kit, name, first, second, restored):
    kit.say(f"set {name} to {first}")
    assert state_after(kit, f"set {name} to {second}", name) != restored
    reply = kit.say("undo that").reply
    assert "Undone" in reply and kit.evaluate(f"state.{name}") == restored, reply


def test_undo_puts_back_a_day_whose_calendar_is_still_on_screen(visit):
    days = "".join(f"<button onclick='day.value = `2025-03-{n:02}`'>{n}</button>" for n in range(1, 32))
    driver = visit(f"""<label>Arrival date <input id=day readonly value=2025-03-05 onclick="month.hidden = false">
        </label><div id=month hidden><h2>March 2025</h2>{days}</div>""")
    assert driver.say("set arrival date to March tenth 2025").reply == "Arrival date: 2025-03-10"
    assert "Undone" in driver.say("undo that").reply
    assert driver.evaluate("day.value") == "2025-03-05"


def test_a_calendar_far_from_a_read_only_field_is_left_alone(visit):
    days = "".join(f"<button onclick='window.clicked = {n}'>{n}</button>" for n in range(1, 32))
    driver = visit(f"""<label>Arrival date <input readonly value=2025-03-05></label>
        <div style="margin-top: 200px"><h2>Events in March 2025</h2>{days}</div>""")
    assert "shows no calendar" in driver.say("set arrival date to March tenth 2025").reply
    assert driver.evaluate("window.clicked ?? 0") == 0


def test_undo_empties_what_it_can_and_says_what_it_cannot(kit):
    kit.say("set start to March third 2025")
    assert not state_after(kit, "undo that", "start")
    kit.say("set food to pizza")
    assert kit.say("undo that").reply.startswith("Food was empty")


def test_masked_and_controlled_inputs(kit):
    kit.say("set card number to 4242 4242 4242 4242")
    assert kit.evaluate("mask.value") == "4242 4242 4242 4242"
    assert state_after(kit, "set code to zero four two nine one seven", "code") == "042917"
    assert state_after(kit, "turn on dark mode", "code") == "042917"
    assert state_after(kit, "set backup key to one two three four five six", "digits") == list("123456")


def test_slider_switch_menu_and_dialog(kit):
    assert state_after(kit, "set volume to 40", "volume") == 40
    assert state_after(kit, "increase volume", "volume") == 50
    assert state_after(kit, "decrease volume by five", "volume") == 45
    assert state_after(kit, "turn on dark mode", "dark")
    kit.say("click account")
    assert state_after(kit, "click profile", "asking")
    assert state_after(kit, "set nickname to maple", "nickname") == "maple"
    assert not state_after(kit, "click keep", "asking")


def test_a_number_opens_a_custom_element_and_a_refused_choice_is_reported(visit):
    driver = visit("""<x-list role=combobox aria-label=Food tabindex=0 onclick="list.hidden = false">None</x-list>
        <ul id=list role=listbox hidden onclick="this.hidden = true"><li role=option>Soup<li role=option>Pie</ul>""")
    driver.say("show numbers")
    driver.say("1")
    assert driver.say("2").reply == "Clicked Pie"
    assert driver.say("set food to soup").reply == "The page did not take that. Food: None"


def test_an_option_that_deletes_waits_for_a_yes(visit):
    driver = visit("""<p id=a role=combobox aria-label=Action tabindex=0 onclick="list.hidden = false">None</p>
        <p id=list hidden onclick="a.textContent = 'Delete all'; this.hidden = true"><b role=option>Delete all</b>""")
    driver.say("set action to delete all")
    assert driver.evaluate("a.textContent") == "None"
    assert driver.say("yes").reply == "Action: Delete all"


def test_aria_slider(visit):
    driver = visit("""<div id=s role=slider tabindex=0 aria-label=Heat aria-valuenow=10 aria-valuemax=50 onkeydown="
        this.ariaValueNow -= {ArrowLeft: 1, ArrowRight: -1, PageDown: 10, PageUp: -10}[event.key] ?? 0">o</div>""")
    assert driver.say("set heat to 37").reply == "Heat: 37"
    assert driver.say("lower heat").reply == "Heat: 32"
    assert "most allowed is 50" in driver.say("set heat to 60").reply
    assert driver.evaluate("s.ariaValueNow") == "32"
    assert driver.say("undo that").reply == "Undone. Heat: 37"


def test_a_mask_that_takes_only_keys_and_the_change_event(visit):
    driver = visit("""<label>Phone <input id=p type=tel onchange="window.changed = this.value"></label>
        <script>p.addEventListener('beforeinput', (e) => e.data?.length > 1 && e.preventDefault())</script>""")
    assert driver.say("set phone to 617 555 0123").reply == "Phone: 6175550123"
    assert driver.evaluate("changed") == "6175550123"


def test_script_clickables_and_closed_details(visit):
    driver = visit("""<div id=v style="cursor: pointer">View replies</div>
        <details><summary>Caches</summary><a href=#a>Purge</a></details>
        <script>let runs = 0; document.addEventListener('click', (e) => runs += e.target === v)</script>""")
    driver.say("click view replies")
    assert driver.evaluate("runs") == 1
    assert len(driver.say("show numbers").choices) == 2
    driver.say("click caches")
    assert len(driver.say("show numbers").choices) == 3


@pytest.fixture
def files(tmp_path, monkeypatch):
    for age, name in enumerate(
        [".hidden", "photo.png", "tax_return.pdf", *(f"old {n}.txt" for n in range(12)), "cv.txt"]
    ):
        (tmp_path / name).write_text(name)
        os.utime(tmp_path / name, (1e9 - age, 1e9 - age))
    monkeypatch.setattr(uploading, "folders", lambda: [tmp_path, tmp_path / "missing"])


UPLOAD = """<button onclick="const f = document.createElement('input'); f.type = 'file';
    f.onchange = async () => top.postMessage(await f.files[0].text(), '*'); f.click()">Upload</button>"""
RECEIVER = "<script>const got = []; onmessage = (event) => got.push(event.data)</script>"


def test_upload_gives_only_the_chosen_file(visit, files):
    driver = visit(UPLOAD + RECEIVER)
    assert "1 photo.png" in driver.say("click upload").reply
    driver.say("cancel")
    assert not driver.say("1").steps
    for answers in (["1"], ["tax return"], ["upload cv", "1"]):
        driver.say("click upload")
        assert [driver.say(words).reply for words in answers][-1].startswith("Gave")
    driver.wait_until(lambda: driver.evaluate("got.length") >= 3, 5)
    assert driver.evaluate("got") == ["photo.png", "tax_return.pdf", "cv.txt"]


def test_upload_through_a_label(visit, files):
    driver = visit("<label for=f>Portrait</label><input id=f type=file hidden>")
    driver.say("click portrait")
    driver.say("upload photo")
    assert driver.evaluate("f.files[0].name") == "photo.png"


def test_upload_in_a_frame_from_another_site(visit, publish, files):
    driver = visit(f"<iframe src={publish(UPLOAD).replace('127.0.0.1', 'localhost')}></iframe>{RECEIVER}")
    assert "Which file?" in driver.say("click upload").reply
    driver.say("2")
    driver.wait_until(lambda: driver.evaluate("got") == ["tax_return.pdf"], 5)
