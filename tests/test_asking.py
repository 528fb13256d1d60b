from pathlib import Path

import pytest

from sayward.commands.asking import NOT_FOUND, NOT_SAID
from sayward.context.answers import ANSWERS, relevant_passages
from sayward.grounding.keywords import days_in
from tests.support.talk import Talk

PIZZERIA = """<title>Luigi's Pizzeria</title>
<header><nav><a href="/">Home</a> <a href="/jobs">Jobs</a> <a href="/reset">Reset your password</a></nav>
<form role="search"><input id="q" type="search" aria-label="Search"><button>Go</button></form></header>
<main><h1>Luigi's Pizzeria</h1>
<p>We have baked pizza in a wood oven since 1987. Dogs are welcome on the terrace. We ship our sauce to Canada.</p>
<h2>Menu</h2>
<table><tr><th>Pizza<th>Small<th>Large<tr><th>Margherita<td>$9<td>$14<tr><th>Funghi<td>$10<td>$16</table>
<h2>Opening hours</h2>
<table><tr><td>Mon-Fri<td>11am to 10pm<tr><td>Weekends<td>noon to 8pm</table>
<h2>Our dough</h2><dl><dt>Flour<dd>Stone-ground spelt<dt>Proving time<dd>48 hours</dl>
<h3>Toppings</h3><ul><li>Olives<li>Capers<li>Basil</ul>
<label>Your message <textarea id="message"></textarea></label><button>Book a table</button></main>
<footer><p>12 Mill Street, Springfield</p><p>Call 617-555-0134</p></footer>"""

STORY = [
    "Otters return to the river",
    "Otters have been seen below the weir for the first time in forty years, the river trust said on Monday.",
    "Volunteers found tracks in the mud last spring, and a camera has since filmed a mother with two cubs.",
    "What happens next",
    "Fences will go up",
    "The trust asks walkers to keep dogs on a lead along the bank until the cubs are old enough to swim.",
]
NEWS = """<title>Otters return to the river | Valley News</title>
<div class="cookie-notice">We use cookies to remember your choices and to measure how this site is used.</div>
<{nav}><a href="/a">News</a> <a href="/b">Sport</a></{nav}>
<{main} class="has-sidebar"><h1>{0}</h1><div>By Ann Reed</div><div>3 March 2027</div>
<div class="share-bar"><a href="/f">Share</a> this story with all of your friends and family on any network</div>
<p>{1}</p><div class="ad">Buy two garden sheds this week and take a third one home for nothing at all.</div>
<p>{2}</p><h2>{3}</h2><ul><li>{4}</ul><p>{5}</p>
<ul><li><a href="/c">Herons nest on the old mill chimney for the third year running</a></ul>
<div id="comments"><p>By Tom Hill</p>{comments}</div></{main}>
<{footer}>Valley News is printed every week and belongs to the people who read it.</{footer}>"""
COMMENTS = "<p>I walk there every single morning and I have never seen so much as a whisker of one.</p>" * 20


def news(landmarks=True):
    tags = {tag: tag if landmarks else "div" for tag in ("nav", "main", "footer")}
    return Talk(NEWS.format(*STORY, comments=COMMENTS, **tags))


def told(talk, words):
    """All that is announced. Nothing may be pressed."""
    assert not talk.say(words).steps
    return " ".join(filter(None, [talk.decision.reply, *(passage.text for passage in talk.decision.passages)]))


@pytest.fixture
def talk():
    return Talk(PIZZERIA)


def test_relevant_passages_come_best_first(talk):
    (best, score), *others = relevant_passages(talk.prepared.scene, "how much is the large funghi")
    assert best.text == "Funghi, Large: $16"
    assert score >= ANSWERS
    assert others
    assert all(other <= score for _, other in others)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When does it close on Sunday?", "Weekends: noon to 8pm"),
        ("are you open on Thursdays", "Mon-Fri: 11am to 10pm"),
        ("what time do they close today", "Mon-Fri: 11am to 10pm"),
        ("what are the opening hours", "Mon-Fri: 11am to 10pm Weekends: noon to 8pm"),
        ("how much is the large pizza", "Margherita, Large: $14 Funghi, Large: $16"),
        ("how much is the margherita", "Margherita: Small: $9, Large: $14"),
        ("can you tell me what a small funghi costs", "Funghi, Small: $10"),
        ("what's the phone number", "Call 617-555-0134"),
        ("what is their address", "12 Mill Street, Springfield"),
        ("do they deliver to Canada", "We ship our sauce to Canada."),
        ("are dogs allowed", "Dogs are welcome on the terrace."),
        ("what flour do they use", "Flour: Stone-ground spelt"),
        ("what toppings are there", "Toppings: Olives, Capers, Basil"),
    ],
)
def test_an_answer_quotes_the_page(talk, question, answer):
    assert told(talk, question) == answer


@pytest.mark.parametrize(
    "question",
    ["do they ship to Mexico", "how much is the large pepperoni", "who wrote this", "who ate my yoghurt", "who knows"],
)
def test_it_says_when_the_page_does_not(talk, question):
    assert told(talk, question).startswith(NOT_SAID)
    assert not talk.decision.passages


def test_a_day_that_is_not_listed_gets_no_other_days_hours():
    talk = Talk("<h1>Library</h1><p>Monday to Friday 9am - 5pm<br>Saturday 10am - 1pm</p>")
    assert told(talk, "when does it close on Saturday") == "Saturday 10am - 1pm"
    assert told(talk, "when does it close on Sunday") == NOT_SAID


def test_a_very_long_sentence_is_cut_to_the_answer():
    talk = Talk(f"<p>{'and on it went ' * 40}until the ferry left at 6pm {'and on it went ' * 40}</p>")
    said = told(talk, "what time did the ferry leave")
    assert "the ferry left at 6pm" in said
    assert len(said.split()) <= 50


def test_the_main_content_includes_its_tables_and_lists(talk):
    said = told(talk, "read the main content")
    assert "Margherita $9 $14" in said
    assert said.endswith("Olives Capers Basil")


def test_a_table_needs_no_header_markup():
    talk = Talk("<table><tr><td>Tent<td>Sleeps<td>Weight<tr><td>Ridge<td>2<td>3 kg<tr><td>Dome<td>4<td>5 kg</table>")
    assert told(talk, "how much does the dome weigh") == "Dome, Weight: 5 kg"


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Fri–Mon", "fri sat sun mon"),
        ("Tues. to Thurs.", "tue wed thu"),
        ("weekends", "sat sun"),
        ("sat in the sun", ""),
    ],
)
def test_ranges_of_days(text, days):
    assert {day[:3] for day in days_in(text)} == set(days.split())


def test_the_byline_is_the_articles_own():
    talk = news()
    assert told(talk, "who wrote this") == "By Ann Reed"
    assert told(talk, "when was this published") == "3 March 2027"


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("where is the search box", "Search, search field, blank. In the banner."),
        ("is there a phone number on this page", "Call 617-555-0134. In the footer."),
        ("where's the book a table button", "Book a table, button. Under the heading Toppings, in the main content."),
        ("where is the menu", "Menu, heading level 2. In the main content."),
        ("is there a swimming pool", NOT_FOUND),
    ],
)
def test_things_are_pointed_out_and_not_pressed(talk, words, answer):
    assert told(talk, words) == answer


def test_a_question_that_only_a_control_fits_uses_it(talk):
    talk.say("where can I reset my password")
    assert talk.decision.reply == "Clicked Reset your password"


def test_a_controls_name_wins():
    talk = Talk("<p>Sayward is a voice tool.</p><a id=a href=/a>What is Sayward?</a> <a id=b href=/b>Summary</a>")
    assert talk.steps("what is Sayward") == [("click", "#a")]
    assert talk.steps("summary") == [("click", "#b")]


@pytest.mark.parametrize("focus", ["#message", "#q"])
def test_a_dictated_question_is_text(focus):
    talk = Talk(PIZZERIA, focus)
    [step] = talk.say("do they ship to Canada").steps
    assert step.value.lower().startswith("do they ship to canada")
    assert told(talk, "ask the page do they ship to Canada") == "We ship our sauce to Canada."


def test_a_field_takes_a_name_but_not_a_question():
    markup = "<p>Ask for Will Smith on 617-555-0134.</p><label>Full name <input id=n autocomplete=name></label>"
    assert Talk(markup, "#n").steps("Will Smith") == [("fill", "#n", "Will Smith")]
    assert told(Talk(markup, "#n"), "what's the phone number") == "Ask for Will Smith on 617-555-0134."


def test_the_article_comes_without_clutter():
    talk = news()
    talk.say("read the article")
    assert [passage.text for passage in talk.decision.passages] == STORY
    assert told(news(landmarks=False), "read the main content") == " ".join(STORY)


@pytest.mark.parametrize("words", ["what's on this page", "describe this page", "summarise"])
def test_the_overview_is_short(talk, words):
    said = told(talk, words)
    assert said.startswith("Luigi's Pizzeria. 5 headings, 3 links, 2 forms, 2 tables. Headings: Menu; Opening hours")
    assert "“We have baked pizza in a wood oven since 1987.”" in said
    assert len(said.split()) <= 60


def test_an_open_dialog_comes_first():
    talk = Talk(PIZZERIA + "<div role=dialog aria-modal=true aria-label=Cookies><button>Accept</button></div>")
    said = told(talk, "what's on this page")
    assert said.startswith("A dialog is open: Cookies.")
    assert said.endswith("You can say: click Accept.")


def test_what_can_be_done_can_be_said(talk):
    talk.say("what can I do here")
    tips = talk.decision.tips
    assert "click Book a table" in tips
    assert all(Talk(PIZZERIA).say(tip).steps for tip in tips)


@pytest.mark.parametrize(
    "words", ["summarise", "what can I do here", "read the article", "where is the price", "who is it"]
)
def test_an_empty_page_gets_a_reply(words):
    assert told(Talk(""), words)


def test_a_request_that_fills_several_fields_is_no_question():
    talk = Talk((Path(__file__).parent / "pages" / "pizza.html").read_text(encoding="utf-8"), "#small")
    assert len(talk.steps("Can I have a large deep pan with olives")) == 3
