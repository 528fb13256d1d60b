from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayward.grounding.features import place_named
from sayward.grounding.memory import Lesson, Memory, mark_of, site_of
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.speech.expectation import Alternative, Heard
from tests.support.talk import Talk

FORUM = (Path(__file__).parent / "pages" / "forum.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("log me in", "#in"),
        ("I forgot my password", "#reset"),
        ("are they hiring", "#jobs"),
        ("the third post", "#p3"),
        ("click the last reply button", "#r4"),
        ("reply to the post about batteries", "#r2"),
        ("the magnifying glass", "#find"),
        ("what's in my basket", "#cart"),
        ("click help in the footer", "#help-foot"),
        ("Select Billing from the menu on the left", "#billing"),
        ("Enter your name in the box under Name", "#name"),
        ("go to the shop", "#shop"),
    ],
)
def test_descriptions_find_their_control(words, target):
    [step] = Talk(FORUM).steps(words)
    assert step[1] == target and step[0] in ("click", "focus")


@pytest.mark.parametrize(
    "words",
    ["download the android app", "click weather forecast", "he said that it would rain all week", "put the kettle on"],
)
def test_nothing_is_done_when_nothing_fits(words):
    assert Talk(FORUM).steps(words) == []


@pytest.mark.parametrize(
    ("answer", "target"), [("two", "#r2"), ("the last one", "#r4"), ("the one about the saddle", "#r4")]
)
def test_twins_are_asked_about_and_chosen_by_number_or_description(answer, target):
    talk = Talk(FORUM)
    assert talk.say("click reply").choices == ["#r1", "#r2", "#r3", "#r4"]
    assert talk.steps(answer) == [("click", target)]


def first_pick(words):
    result = Talk(FORUM).say(words)
    return [*(step.selector for step in result.steps), *result.choices, None][0]


def test_a_headline_is_found_from_a_summary():
    assert first_pick("open the story about the bike path by the river") == "#p3"


def test_a_misheard_name_is_found_through_another_reading():
    readings = (Alternative("Click pie receive.", 0.0, False), Alternative("Click privacy.", -0.7, False))
    assert first_pick(readings[0].text) != "#privacy"
    assert first_pick(Heard(readings[0].text, readings)) == "#privacy"


def test_a_focused_field_neither_swallows_a_clear_request_nor_loses_a_value():
    assert Talk(FORUM, focus="#name").steps("I forgot my password") == [("click", "#reset")]
    assert Talk(FORUM, focus="#query").steps("open shop hours") == [("fill", "#query", "open shop hours")]


def test_the_ranking_is_explained():
    assert "“batteries” in the" in Talk(FORUM).say("reply to the post about batteries").as_text()


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("the second result", 2),
        ("the twenty first row", 21),
        ("3 rd link", 3),
        ("result number four", 4),
        ("second to last one", -2),
        ("the top story", 1),
        ("help at the top", None),
    ],
)
def test_places_in_a_list(words, place):
    assert place_named(words.split()) == place


TALK = Talk(FORUM)


@given(
    st.lists(st.sampled_from("the first 0th 99th last under one click reply , ? é".split()) | st.text(), max_size=40)
)
def test_any_description_gets_a_reply(words):
    assert TALK.say(" ".join(words)).reply


def test_position_on_a_live_page(visit):
    spots = {
        "a": "top: 0; left: 0",
        "b": "bottom: 0; right: 0",
        "c": "top: 0; right: 0",
        "d": "top: 330px; left: 400px",
    }
    buttons = "".join(
        f"<button id={name} style='position: fixed; {spot}'>Details</button>" for name, spot in spots.items()
    )
    driver = visit(f"{buttons}<p style='position: fixed; top: 280px; left: 400px'>Price: 12</p>")
    for words, target in (("click details at the top right", "#c"), ("the details button below the price", "#d")):
        assert [step.selector for step in driver.say(words).steps] == [target]


def test_the_other_one_goes_back_corrects_and_is_remembered(visit, publish):
    pages = [publish(f"<title>{title}</title>") for title in ("Old", "New")]
    driver = visit(f"<title>Home</title><a href={pages[0]}>Contact us</a> <a href={pages[1]}>Customer service desk</a>")
    assert driver.say("get in touch with us").reply.endswith("Now on Old")
    assert driver.say("no, the other one").reply.endswith("Now on New")
    driver.say("go back")
    assert driver.say("get in touch with us").reply.endswith("Now on New")


def test_choices_are_kept_for_their_site_and_a_damaged_file_is_left_alone(tmp_path, caplog):
    here, elsewhere = (Page(parse_html("<a href=/b>Bills</a>", url=f"https://{h}/x")) for h in ("a.test", "b.test"))
    lesson = Lesson(site_of(here), "money", mark_of(here.controls[0]))
    Memory(tmp_path).learn(lesson)
    assert Memory(tmp_path).recall(here, "money") is here.controls[0]
    assert Memory(tmp_path).recall(elsewhere, "money") is None
    (tmp_path / "choices.json").write_text('{"version": 2}')
    Memory(tmp_path).learn(lesson)
    assert (tmp_path / "choices.json").read_text() == '{"version": 2}' and "newer Sayward" in caplog.text
