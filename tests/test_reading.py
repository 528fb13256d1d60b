"""Reading and moving through a page, and hearing what changed."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayward.errors import UserError
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.reading.announce import control_words
from sayward.reading.document import Document
from sayward.reading.tables import data_tables
from tests.support.talk import Talk

MUSEUM = (Path(__file__).parent / "pages" / "museum.html").read_text(encoding="utf-8")


def replies(markup, *lines):
    talk = Talk(markup)
    return [talk.say(line).reply for line in lines]


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("next heading|next heading", "Your visit, heading level 2"),
        ("next heading level three", "Hours, heading level 3"),
        ("last heading|previous heading level 2", "Your visit, heading level 2"),
        ("last heading|next heading", "No next heading on this page."),
        ("next landmark|next landmark", "Site, navigation landmark. Visit, link"),
        ("go to main content|next link", "opening hours, link"),
        ("next image", "A red lighthouse, image"),
        ("go to heading your visit|next paragraph", "Most people stay for two hours."),
        ("jump to your visit|next list|next item", "Dogs must stay outside"),
        ("jump to your visit|next list|skip this list", "Hours, heading level 3"),
        ("next field", "Surname, edit, blank, required"),
        ("next field|next field", "Tour, combo box, Morning. Options: Morning; Evening"),
        ("next radio button|next radio button", "Child, radio button, not checked, 2 of 2"),
        ("next button|previous checkbox", "Audio guide, check box, not checked"),
        ("next table|last row|next column", "Opens, 11 am, column 2"),
        ("next table|last column|next row", "Saturday, 6 pm, row 2"),
        ("next table|go to row 3|read row", "Day: Sunday; Opens: 11 am; Closes: 4 pm"),
        ("next table|previous row", "Edge of table."),
        ("next edit field|next combo box", "Tour, combo box, Morning. Options: Morning; Evening"),
        ("last heading|first link", "Visit, link"),
        ("jump to your visit|next sentence", "Most people stay for two hours."),
        ("jump to your visit|next paragraph|next word|next word", "people"),
        ("jump to your visit|next paragraph|next word|next word|previous word|spell it", "cap M, O, S, T"),
        ("jump to your visit|next paragraph|next word|previous word", "visit"),
        ("go to main content|next link|next word", "opening"),
        ("next heading|next letter|next letter", "A"),
        ("go to main content|next link|what is this link", "opening hours, to a place on this page"),
        ("read the title", "Harbour Museum"),
        ("list links with hours", "1 link with “hours”. Say a number. 1 opening hours"),
        ("list buttons|click 1|yes", "Clicked Reserve"),
        ("list headings|more", "That is the whole list."),
        ("fill in this form|next field|previous field|previous field", "There is no field before this one."),
        ("list headings|hours", "Hours, heading level 3"),
        ("list headings|harbour", "Harbour Museum, heading level 1"),
        ("list links|opening hours", "opening hours, link"),
        ("list headings|3", "Hours, heading level 3"),
        ("next link|spell it", "cap V, I, S, I, T"),
        ("next heading|repeat", "Harbour Museum, heading level 1"),
        ("next heading|again", "Your visit, heading level 2"),
        ("next button|click it|yes", "Clicked Reserve"),
        ("last heading|go to top|next heading", "Harbour Museum, heading level 1"),
    ],
)
def test_moving(lines, last):
    talk = Talk(MUSEUM)
    for line in lines.split("|"):
        reply = talk.say(line).reply
        if talk.decision.tone != "problem":
            talk.dialogue = talk.dialogue.having_said(reply)
    assert reply == last


def test_where_am_i_gives_the_page_the_part_and_the_thing():
    reply = replies(MUSEUM, "next table", "last row", "last column", "where am I")[-1]
    assert reply.startswith("Harbour Museum. In main landmark. Under Hours. On Sunday, Closes, 4 pm, row 3, column 3.")


def test_a_section_is_read_to_the_next_heading_of_its_level():
    [reply] = replies(MUSEUM, "read the your visit section")
    assert reply.startswith("Your visit, heading level 2. Most people") and reply.endswith("Opens, 11 am. Closes, 4 pm")


def test_reading_leaves_out_what_is_hidden_and_never_gives_a_secret(visit):
    markup = """<p>Shown</p><p hidden>One</p><p aria-hidden=true>Two</p><script>three</script>
        <details><summary>More</summary>Four</details><label>Password <input type=password value=hunter2></label>"""
    reply = visit(markup).say("read page").reply
    assert reply == "Shown. More, button, collapsed. Password, password field, filled in"


def test_a_long_list_comes_a_part_at_a_time():
    markup = "".join(f"<p><a href=/{n}>Story {n}</a>" for n in range(1, 13))
    first, second, third = replies(markup, "list links", "more", "2")
    assert first.startswith("12 links. Say a number, or “more”. 1 Story 1;") and second.endswith("3 Story 12")
    assert third == "Story 11, link"


def test_a_list_tells_twins_apart_and_leaves_out_repeats():
    markup = """<a href=/>Home</a><h2>Tea</h2><a href=/tea>Details</a><h2>Coffee</h2><a href=/coffee>Details</a>
        <a href=/shop/gift-cards.html?key=abc><i>\uf06b</i></a><a href=/>Home</a>"""
    assert replies(markup, "list links") == [
        "4 links. Say a number. 1 Home; 2 Details, under “Tea”; 3 Details, under “Coffee”; "
        "4 unlabelled, link, to gift cards on this site"
    ]


def test_a_question_about_twins_can_be_answered_unseen():
    markup = "<ul><li>Milk <button>Edit</button><li>Bread <button>Edit</button></ul>"
    [question] = replies(markup, "click edit")
    assert "Edit, in “Milk”" in question and "Edit, in “Bread”" in question


def test_numbers_can_be_heard_and_still_be_used():
    talk = Talk("".join(f"<p><button id=b{n}>Choice {chr(64 + n)}</button>" for n in range(1, 12)))
    assert talk.say("read the numbers").reply.startswith("Say a number, or “more”. 1 Choice A; 2 Choice B;")
    assert talk.say("more").reply == "Say a number. 10 Choice J; 11 Choice K"
    assert talk.steps("11") == [("click", "#b11")]


@pytest.mark.parametrize(
    ("href", "words"),
    [
        ("https://ann:secret@www.example.org/a/fare_table.PDF?code=1", "to the PDF file fare table on example.org"),
        ("/", "to the home page on this site"),
        ("mailto:desk@example.org?subject=Hi", "writes to desk@example.org"),
        ("javascript:go()", "which does not say where it leads"),
        ("http://[broken", "which does not say where it leads"),
    ],
)
def test_where_a_link_leads(href, words):
    assert replies(f"<a href='{href}'>Go</a>", "next link", "where does it go")[1] == f"Go, {words}"


def test_a_link_that_opens_a_tab_says_so():
    said = replies("<a href=https://example.org target=_blank>Go</a>", "next link", "where does it go")
    assert said[1] == "Go, to example.org, in a new tab"


@pytest.mark.parametrize("words", ["next row", "next word", "next sentence", "what is this link"])
def test_reading_words_never_follow_a_link(words):
    assert not Talk("<p>Old posts <a href=/2 rel=next>Next page</a>").steps(words)


def test_a_link_called_continue_reading_is_followed():
    assert Talk("<p>It began. <a id=on href=/2>Continue reading</a>").steps("continue reading") == [("click", "#on")]


def test_with_no_voice_to_be_had_a_page_is_read_in_the_caption(visit, monkeypatch, caplog):
    tries = []

    def fail(*_):
        tries.append(1)
        raise UserError("Cannot download the voice.")

    driver = visit("<p>One.<p>Two.")
    monkeypatch.setattr("sayward.live.announcer.synthesise", fail)
    monkeypatch.setattr("sayward.live.screen_reader.is_running", lambda: False)
    monkeypatch.setattr(driver.session.announcer, "audible", True)
    for _ in range(2):
        driver.say("read page")
        driver.wait_until(lambda: driver.session.presenter.shown.reply == "Two.")
    assert len(tries) == len(caplog.messages) == 1


def test_reading_stays_inside_a_modal_dialog():
    markup = "<h1>Shop</h1><div role=dialog aria-modal=true><h2>Cookies</h2><button>Accept</button></div><h2>News</h2>"
    assert replies(markup, "next heading", "next heading") == [
        "Cookies, heading level 2",
        "No next heading in this dialog.",
    ]


def test_a_table_that_only_places_things_is_not_a_table():
    markup = "<table><tr><td><h1>Title</h1><td>Menu<tr><td>Text<td>More</table>"
    assert replies(markup, "next table") == ["There is no table on this page."]


def test_a_question_that_is_repeated_stays_open(visit):
    driver = visit("<button onclick='this.remove()'>Delete account</button>")
    question = driver.say("click delete account").reply
    assert driver.say("say that again").reply == question
    assert [step.action for step in driver.say("yes").steps] == ["click"]


TAGS = "div p span a h2 ul li table tr td th button label section nav".split()
MARKUP = st.recursive(
    st.integers(0, 999).map(lambda n: f" w{n} "),
    lambda inner: st.tuples(st.sampled_from(TAGS), st.lists(inner, max_size=4)).map(
        lambda made: f"<{made[0]} href=/x colspan=2>{''.join(made[1])}</{made[0]}>"
    ),
)


@given(MARKUP)
def test_every_word_is_read_once_and_in_order(markup):
    page = Page(parse_html(f"<body>{markup}"))
    document = Document(page)
    if "<label" not in markup:
        assert " ".join(block.text for block in document.blocks).split() == page.text.split()
    assert [block.position for block in document.blocks] == sorted({block.position for block in document.blocks})
    assert all(set(table.at.values()) <= set(table.cells.values()) for table in data_tables(document))


def test_the_place_is_kept_on_a_page_that_keeps_rebuilding(visit):
    driver = visit("""<main id=all></main><script>
        let round = 0;
        const draw = () => all.innerHTML = `<p>Update ${round++}</p>`.repeat(1 + round % 3) +
            ['One', 'Two', 'Same', 'Same', 'Five'].map((name) => `<h2>${name}</h2><p>About ${name}</p>`).join('');
        draw(); setInterval(draw, 250)</script>""")
    heard = []
    for _ in range(5):
        heard.append(driver.say("next heading").reply.partition(",")[0])
        driver.wait(0.3)
    assert heard == ["One", "Two", "Same", "Same", "Five"]


def test_real_focus_follows_and_leaves_no_trace(visit):
    driver = visit(MUSEUM)
    driver.say("next heading")
    assert driver.evaluate("document.activeElement.tagName") == "H1"
    driver.say("next link")
    assert driver.evaluate("[document.activeElement.hash, document.querySelectorAll('[tabindex]').length]") == [
        "#hours",
        0,
    ]


def test_an_endless_page_tells_what_it_added_and_keeps_the_place(visit):
    driver = visit("""<main id=feed></main><script>
        const grow = () => { for (let n = 0; n < 10; n++) feed.insertAdjacentHTML('beforeend',
            `<article style="height: 300px"><h2>Story ${feed.children.length + 1}</h2></article>`) };
        grow();
        onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && setTimeout(grow, 300)</script>""")
    driver.say("next heading")
    assert driver.say("go to bottom").reply == "Scrolled to the bottom. 10 articles added, starting with Story 11"
    assert driver.say("next heading").reply == "Story 2, heading level 2"


def test_an_action_is_followed_by_what_it_changed(visit):
    driver = visit("""<button onclick="ask.showModal()">Leave</button>
        <button aria-expanded=false onclick="this.ariaExpanded = true; fees.hidden = false">Fees</button>
        <p id=fees hidden>Postage is free.</p><ul id=list></ul><p role=status id=note></p>
        <button onclick="list.innerHTML += '<li>Milk'; note.textContent = 'List saved'">Add</button>
        <dialog id=ask aria-label="Leave now">
        <form method=dialog><p>Your basket is kept</p><button>Stay</button></form>""")
    assert driver.say("click fees").reply == "Clicked Fees. Expanded. New: Postage is free."
    assert driver.say("click add").reply == "Clicked Add. List saved. 1 item added: Milk"
    assert driver.say("click leave").reply == "Clicked Leave. Leave now, dialog. Your basket is kept. It has Stay."
    assert driver.say("click stay").reply == "Clicked Stay. Dialog closed"


def test_words_that_appear_beside_the_control_are_told(visit):
    driver = visit("<p><button onclick=\"note.textContent = 'Welcome'\">Enter</button> <span id=note></span>")
    assert driver.say("click enter").reply == "Clicked Enter. New: Welcome"


def test_a_control_that_changed_since_it_was_read_is_not_pressed(visit):
    driver = visit("<button id=go onclick='window.pressed = true'>Edit</button>")
    driver.say("next button")
    driver.evaluate("go.textContent = 'Archive'")
    driver.page()
    assert not driver.say("click it").steps and not driver.evaluate("window.pressed")


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<div role=slider aria-label=Day aria-valuenow=2 aria-valuetext=Tuesday></div>", "Day, slider, Tuesday"),
        ("<a href=/pay aria-current=step>Pay</a>", "Pay, link, current step"),
        ("<button aria-pressed=mixed aria-description=Bolder>B</button>", "B, button, partly pressed, Bolder"),
        ("<input aria-label=Code value=7 aria-readonly=true>", "Code, edit, 7, read only"),
    ],
)
def test_aria_values_and_states_are_said(markup, words):
    document = Document(Page(parse_html(markup)))
    assert control_words(document.page.controls[0], document) == words
