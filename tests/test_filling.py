import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from benchmarks.voices import speak
from sayward.engine import Engine
from sayward.filling.packs import SitePacks
from sayward.page.html import parse_html
from tests.support.talk import Talk

DETAILS, FLIGHTS, PIZZA = (
    (Path(__file__).parent / "pages" / f"{name}.html").read_text(encoding="utf-8")
    for name in ("details", "flights", "pizza")
)


def filled(talk, words):
    """Each element's new value, or its action where it has none."""
    return {step[1][1:]: step[-1] if len(step) > 2 else step[0] for step in talk.steps(words)}


def lone(field, language="en"):
    return Talk(f"<html lang={language}><form>{field}</form>", focus="#f")


@pytest.mark.parametrize(
    ("page", "field", "words", "value"),
    [
        (DETAILS, "first", "mary jane", "Mary Jane"),
        (DETAILS, "first", "Mike.", "Mike"),
        (DETAILS, "first", "my first name is Ada", "Ada"),
        (DETAILS, "last", "S-M-I-T-H.", "Smith"),
        (DETAILS, "last", "SM-ITH", "Smith"),
        (DETAILS, "last", "k e double l y", "Kelly"),
        (DETAILS, "last", "capital m c capital l e o d", "McLeod"),
        (DETAILS, "last", "lima echo echo", "Lee"),
        (DETAILS, "email", "Ann dot Lee at example dot com.", "ann.lee@example.com"),
        (DETAILS, "email", "J-O-E 99 at mail-box.co.uk", "joe99@mail-box.co.uk"),
        (DETAILS, "phone", "one eight hundred five five five oh one double two", "18005550122"),
        (DETAILS, "phone", "It's 555-0134.", "5550134"),
        (DETAILS, "born", "March third sixty eight", "1968-03-03"),
        (DETAILS, "born", "7/4/30", "1930-07-04"),
        (DETAILS, "born", "the 25th of December 2001", "2001-12-25"),
        (DETAILS, "born", "71461", "1961-07-14"),
        (DETAILS, "born", "25 12 99", "1999-12-25"),
        (DETAILS, "house", "fifty one fifty six", "5156"),
        (DETAILS, "house", "B 12", "B12"),
        (DETAILS, "street", "twelve oak street", "12 Oak Street"),
        (DETAILS, "city", "maple falls", "Maple Falls"),
        (DETAILS, "city", "B O S T O N", "Boston"),
        (DETAILS, "state", "Oregon", "OR"),
        (DETAILS, "zip", "one five to one for", "15214"),
        (DETAILS, "news", "yes", "check"),
        (FLIGHTS, "from", "Heathrow", "LHR"),
        (FLIGHTS, "from", "New York", "New York"),
        (FLIGHTS, "from", "S F O", "SFO"),
        (FLIGHTS, "depart", "next Friday", "2027-03-12"),
        (FLIGHTS, "depart", "the day after tomorrow", "2027-03-12"),
        (FLIGHTS, "depart", "January 5th", "2028-01-05"),
        (FLIGHTS, "depart", "This weekend.", "2027-03-13"),
        (FLIGHTS, "depart", "next weekend", "2027-03-20"),
        (FLIGHTS, "depart", "Christmas Day", "2027-12-25"),
        (FLIGHTS, "depart", "New Year’s Eve next year", "2028-12-31"),
        (FLIGHTS, "depart", "Good Friday", "2027-03-26"),
        (FLIGHTS, "depart", "Thanksgiving 2028", "2028-11-23"),
        (FLIGHTS, "depart", "the end of the month", "2027-03-31"),
        (DETAILS, "born", "Christmas Eve nineteen ninety", "1990-12-24"),
        (FLIGHTS, "adults", "For.", "4"),
        (FLIGHTS, "children", "too", "2"),
        (FLIGHTS, "cabin", "premium", "Premium economy"),
        (PIZZA, "time", "quarter to eight", "19:45"),
        (PIZZA, "time", "11:30 a.m.", "11:30"),
        (PIZZA, "tip", "two dollars and fifty cents", "2.50"),
        (PIZZA, "notes", "Ring twice, large dog.", "Ring twice, large dog."),
    ],
)
def test_a_focused_field_takes_its_value(page, field, words, value):
    assert filled(Talk(page, focus=f"#{field}"), words) == {field: value}


@pytest.mark.parametrize(
    ("page", "field", "words", "reason"),
    [
        (DETAILS, "born", "February thirtieth nineteen ninety", "February 1990 has no day 30"),
        (DETAILS, "born", "May 2nd 2031", "future"),
        (DETAILS, "zip", "one two three", "5 or 9 digits"),
        (DETAILS, "zip", "what a lovely day", "unchanged"),
        (DETAILS, "state", "banana", "Say one of"),
        (DETAILS, "first", "I think that we should leave now", "unchanged"),
        (DETAILS, "first", "click nowhere", "Nothing here fits"),
        (FLIGHTS, "adults", "twelve", "most allowed is 9"),
        (FLIGHTS, "adults", "we saw a big dog in Boston yesterday morning", "unchanged"),
        (PIZZA, "time", "9 a.m.", "earliest allowed is 11:00 AM"),
    ],
)
def test_impossible_values_are_refused_with_a_reason(page, field, words, reason):
    result = Talk(page, focus=f"#{field}").say(words)
    assert not result.steps and reason in result.reply


@pytest.mark.parametrize(
    ("page", "field", "words", "values"),
    [
        (
            FLIGHTS,
            "from",
            "from Boston to Denver next Friday, two adults",
            {"from": "Boston", "to": "Denver", "depart": "2027-03-12", "adults": "2"},
        ),
        (
            FLIGHTS,
            "adults",
            "I want to fly to Paris from San Francisco on April 3rd, returning Monday, in business class",
            {
                "to": "Paris",
                "from": "San Francisco",
                "depart": "2027-04-03",
                "return": "2027-04-05",
                "cabin": "Business",
            },
        ),
        (
            FLIGHTS,
            "from",
            "seattle to chicago for three adults and one child direct only",
            {"from": "Seattle", "to": "Chicago", "adults": "3", "children": "1", "direct": "check"},
        ),
        (FLIGHTS, "from", "adults 2 children 1", {"adults": "2", "children": "1"}),
        (FLIGHTS, "from", "set adults to two and cabin to business", {"adults": "2", "cabin": "Business"}),
        (
            PIZZA,
            "small",
            "I'd like a large thin crust with extra cheese",
            {"large": "check", "crust": "Thin crust", "cheese": "check"},
        ),
        (
            PIZZA,
            "crust",
            "Two medium pizzas with peppers and olives but no onions at 7pm.",
            {
                "quantity": "2",
                "medium": "check",
                "peppers": "check",
                "olives": "check",
                "onions": "uncheck",
                "time": "19:00",
            },
        ),
        (PIZZA, "cheese", "mushrooms and olives", {"mushrooms": "check", "olives": "check"}),
        (
            DETAILS,
            "first",
            "My name is Ada Lovelace and my email is ada at example dot org",
            {"first": "Ada", "last": "Lovelace", "email": "ada@example.org"},
        ),
        (
            DETAILS,
            "first",
            "first name ada last name king phone 617 555 0134 born June 1st 1990",
            {"first": "Ada", "last": "King", "phone": "6175550134", "born": "1990-06-01"},
        ),
        (
            DETAILS,
            "street",
            "12 Oak Street, Austin, Texas, 73301.",
            {"street": "12 Oak Street", "city": "Austin", "state": "TX", "zip": "73301"},
        ),
    ],
)
def test_one_sentence_fills_several_fields(page, field, words, values):
    assert filled(Talk(page, focus=f"#{field}"), words) == values


def options(name, label, texts):
    listed = "".join(f"<option>{text}" for text in ("Choose", *texts.split("|")))
    return f"<label>{label} <select id={name}>{listed}</select></label>"


BOOKING = f"""<html lang=en><form>
    <label>Full name <input id=name autocomplete=name></label> <label>Email <input id=email type=email></label>
    <label>Phone <input id=phone type=tel></label> <label>Date of birth <input id=born type=date></label>
    <label>Street address <input id=street autocomplete=street-address></label>
    <label>Check-in <input id=in type=date></label> <label>Arrival time <input id=time type=time></label>
    <label>Check-out <input id=out type=date></label> <label>Adults <input id=adults type=number min=1></label>
    <label>Children <input id=children type=number></label> <label>Budget <input id=budget type=number></label>
    {options("room", "Room", "Single|Double|Twin")} {options("age", "Age", "Under 18|18-24|25-34|35+")}
    <fieldset><legend>Extras</legend><label><input type=checkbox name=x id=cot checked> Cot</label>
      <label><input type=checkbox name=x id=parking checked> Parking</label></fieldset>
    <fieldset><legend>Do you need a receipt?</legend><label><input type=radio name=r id=yes> Yes</label>
      <label><input type=radio name=r id=no> No</label></fieldset></form>"""


@pytest.mark.parametrize(
    ("field", "words", "values"),
    [
        ("name", "June 10-14", {"in": "2027-06-10", "out": "2027-06-14"}),
        ("name", "from the 28th to the 2nd of June", {"in": "2027-05-28", "out": "2027-06-02"}),
        ("name", "from April 1st for three nights", {"in": "2027-04-01", "out": "2027-04-04"}),
        ("name", "from Christmas Eve to New Year's Day", {"in": "2027-12-24", "out": "2028-01-01"}),
        ("name", "this weekend, two adults", {"in": "2027-03-13", "adults": "2"}),
        ("name", "my name is Mary Christmas", {"name": "Mary Christmas"}),
        ("name", "Mary Christmas", {"name": "Mary Christmas"}),
        ("name", "April 3rd 12 adults", {"in": "2027-04-03", "adults": "12"}),
        ("born", "I was born on the fifth of June 1980", {"born": "1980-06-05"}),
        ("name", "tomorrow evening at seven", {"in": "2027-03-11", "time": "19:00"}),
        ("time", "twelve at night", {"time": "00:00"}),
        ("time", "around half seven", {"time": "07:30"}),
        ("name", "I don't want a cot or parking", {"cot": "uncheck", "parking": "uncheck"}),
        ("name", "not a double, a twin", {"room": "Twin"}),
        ("name", "two adults and no children", {"adults": "2", "children": "0"}),
        ("name", "I need a receipt", {"yes": "check"}),
        ("name", "I don't need a receipt", {"no": "check"}),
        ("yes", "Nope.", {"no": "check"}),
        ("age", "thirty", {"age": "25-34"}),
        ("budget", "1.2 million", {"budget": "1200000"}),
        ("budget", "about 85k", {"budget": "85000"}),
        ("email", "my email is bob at example dot com", {"email": "bob@example.com"}),
        ("street", "It's 42 Elm Street.", {"street": "42 Elm Street"}),
        ("name", "Ada King, 415 555 0132", {"name": "Ada King", "phone": "4155550132"}),
        ("name", "Thank you.", {}),
        ("name", "my address is wrong", {}),
        ("name", "hang on a second", {}),
        ("yes", "do I need a receipt", {}),
        ("street", "I'll be there in a minute", {}),
        ("born", "tomorrow", {}),
    ],
)
def test_everyday_ways_of_answering(field, words, values):
    assert filled(Talk(BOOKING, focus=f"#{field}"), words) == values


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("John Smith.", {"first": "John", "last": "Smith"}),
        ("Mary Jane Watson", {"first": "Mary Jane", "last": "Watson"}),
        ("Vincent van Gogh", {"first": "Vincent", "last": "Van Gogh"}),
        ("my first name is John Paul", {"first": "John Paul"}),
        ("set first name to John Paul", {"first": "John Paul"}),
    ],
)
def test_a_full_name_is_shared_among_its_boxes(words, values):
    assert filled(Talk(DETAILS, focus="#first"), words) == values


def test_a_shared_name_can_be_corrected_and_spares_a_surname_that_is_there():
    boxes = "<label>First name <input id=f></label><label>Last name <input id=l value='{}'></label>"
    assert filled(lone(boxes.format("Jones")), "John Paul") == {"f": "John Paul"}
    talk = lone(boxes.format(""))
    talk.say("John Smith")
    assert filled(talk, "no, I said Joan Smyth") == {"f": "Joan", "l": "Smyth"}


@pytest.mark.parametrize(
    "boxes",
    [
        "<label>Expiry <input id=f autocomplete=cc-exp placeholder=MM/YY></label>",
        "<label>Month <input id=f autocomplete=cc-exp-month></label><label>Year <input autocomplete=cc-exp-year>",
    ],
)
def test_a_card_that_has_expired_is_asked_about(boxes):
    talk = lone(boxes)
    assert talk.steps("March 2027")
    result = talk.say("February 2027")
    assert result.confirm and "has passed" in result.reply
    assert talk.steps("yes")


FROM_AND_TO = "<label>From <input id=f></label><label>To <input id=t></label><label>Date <input id=d type=date></label>"


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("Manchester Piccadilly", {"f": "Manchester Piccadilly"}),
        ("Heathrow", {"f": "Heathrow"}),
        ("K G X", {"f": "KGX"}),
        ("ann at example dot org", {"f": "ann@example.org"}),
        ("April 3rd", {"f": "04/03/2027"}),
        ("from ann@example.org to bob@example.org", {"f": "ann@example.org", "t": "bob@example.org"}),
        ("to Leeds tomorrow", {"t": "Leeds", "d": "2027-03-11"}),
        ("from New York to Milton Keynes Central", {"f": "New York", "t": "Milton Keynes Central"}),
        ("125", {"f": "125"}),
        ("from York to Didcot Parkway tomorrow", {"f": "York", "t": "Didcot Parkway", "d": "2027-03-11"}),
    ],
)
def test_from_and_to_take_anything_where_nothing_speaks_of_flying(words, values):
    assert filled(lone(FROM_AND_TO), words) == values


def test_from_and_to_alone_take_two_places_or_two_dates():
    talk = lone(FROM_AND_TO.partition("<label>Date")[0])
    assert filled(talk, "from Leeds to York") == {"f": "Leeds", "t": "York"}
    assert filled(talk, "from April 3rd to April 9th") == {"f": "04/03/2027", "t": "04/09/2027"}
    assert talk.say("to Leeds tomorrow").confirm


def test_from_and_to_are_airports_where_something_does():
    assert filled(lone(f"{FROM_AND_TO}<button>Search flights</button>"), "Heathrow") == {"f": "LHR"}


def test_a_changed_site_pack_is_used_without_a_restart(tmp_path):
    engine, pack = Engine(lambda: None, SitePacks.load(tmp_path)), tmp_path / "packs" / "stops.json"

    def stop_called_tree():
        scene = engine.prepare(parse_html("<input name=stop aria-label=Stop>", url="https://example.com/")).scene
        values = scene.forms.models[0].values
        return [entry.value for entry in values.exact("tree")] if values else []

    assert stop_called_tree() == []
    pack.parent.mkdir()
    for stop in ("Elm", "Birch"):
        rule = {"match": {"name": "stop"}, "values": [{"value": stop, "aliases": ["Tree"]}]}
        pack.write_text(json.dumps({"version": 1, "site": "example.com", "fields": [rule]}))
        assert stop_called_tree() == [stop]
    pack.write_text("{")
    assert stop_called_tree() == [] and pack in engine.packs.current().problems


@pytest.mark.parametrize("words", ["Boston", "next Friday", "to Denver next Friday"])
def test_words_that_do_not_name_several_fields_fill_none_while_the_focus_is_elsewhere(words):
    assert Talk(FLIGHTS).steps(words) == []


def test_day_and_month_follow_the_page():
    assert filled(lone("<label>Start <input id=f type=date></label>", "en-GB"), "3/4/2028") == {"f": "2028-04-03"}
    assert filled(lone("<label>Start date <input id=f placeholder=DD.MM.YY></label>"), "May 6th 2028") == {
        "f": "06.05.28"
    }


def test_digits_that_could_be_two_dates_are_asked_about():
    talk = Talk(DETAILS, focus="#born")
    assert talk.say("11257").confirm
    assert filled(talk, "no, I said November second fifty seven") == {"born": "1957-11-02"}


def test_patterns_lengths_and_check_digits():
    phone = r"<label>Phone <input id=f type=tel pattern='\d{3}-\d{3}-\d{4}'></label>"
    assert filled(lone(phone), "6175550134") == {"f": "617-555-0134"}
    assert "form that the page asks" in lone(phone).say("5550134").reply
    card = "<label>Card number <input id=f autocomplete=cc-number></label>"
    assert filled(lone(card), "4111 1111 1111 1111") == {"f": "4111111111111111"}
    assert "not a valid card" in lone(card).say("4111 1111 1111 1112").reply
    assert filled(lone("<label>Postcode <input id=f></label>"), "SW1A 1AA") == {"f": "SW1A 1AA"}


def test_half_a_phone_number_earns_a_longer_wait():
    talk = Talk(DETAILS, focus="#phone")
    talk.say("six one seven")
    assert talk.decision.wait == "long"


def test_split_answers():
    months = "".join(f"<option>{name}" for name in "Month Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split())
    page = f"""<form><p>Date of birth <select id=m name=month>{months}</select>
        <input id=d name=day maxlength=2> <input id=y name=year maxlength=4>
        <p>Phone <input id=a name=phone1 maxlength=3> - <input id=b name=phone2 maxlength=3> -
        <input id=c name=phone3 maxlength=4></form>"""
    assert filled(Talk(page, focus="#m"), "June ninth eighty") == {"m": "Jun", "d": "09", "y": "1980"}
    assert filled(Talk(page, focus="#m"), "June") == {"m": "Jun"}
    assert filled(Talk(page), "set phone to 617 555 0134") == {"a": "617", "b": "555", "c": "0134"}


NUMBER = lone("<label>Quantity <input id=f type=number></label>")
BIRTH = Talk(DETAILS, focus="#born")


@given(st.integers(0, 999_999_999))
def test_any_number_in_words(number):
    assert filled(NUMBER, num2words(number).replace(",", "")) == {"f": str(number)}


@given(st.dates(date(1930, 1, 1), date(2026, 12, 31)), st.integers(0, 3))
def test_any_date_however_it_is_said(day, style):
    ordinal, year = num2words(day.day, to="ordinal"), num2words(day.year, to="year")
    ways = [
        f"{day:%B} {ordinal} {year}",
        f"the {ordinal} of {day:%B} {year}",
        f"{day:%b} {day.day}, {day:%y}",
        f"{day}",
    ]
    assert filled(BIRTH, ways[style]) == {"born": day.isoformat()}


FORMS = [Talk(DETAILS, focus="#zip"), Talk(FLIGHTS, focus="#depart"), Talk(PIZZA, focus="#time")]
PIECES = "to from 0 31 99 - / : . , may the first name is at dot no large hundred half past in days ago @ $ é".split()


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from(FORMS))
def test_any_words_in_a_form_get_a_reply(words, talk):
    assert talk.say(" ".join(words)).reply


def test_spoken_values(recogniser):
    talk = Talk(FLIGHTS, focus="#from", recogniser=recogniser)
    values = filled(talk, speak("From Boston to Denver next Friday, two adults"))
    assert values == {"from": "Boston", "to": "Denver", "depart": "2027-03-12", "adults": "2"}
    talk = Talk(DETAILS, focus="#zip", recogniser=recogniser)
    assert filled(talk, speak("nine four one oh seven")) == {"zip": "94107"}
    assert filled(talk, speak("I wonder what there is for dinner")) == {}


def test_walking_through_a_form(visit):
    driver = visit("""<form onsubmit="sent = [...new FormData(this).values()]; return false">
        <label>First name <input name=first required></label>
        <label>Nickname <input name=nick></label>
        <label>Username <input name=user aria-describedby=note
          onblur="note.hidden = value !== 'ada'; ariaInvalid = String(!note.hidden)"></label>
        <p id=note hidden>That name is taken.</p>
        <fieldset><legend>Size</legend><label><input type=radio name=s value=s> Small</label>
          <label><input type=radio name=s value=l> Large</label></fieldset>
        <label>Start <input name=start type=date></label> <button>Join</button></form>""")
    conversation = [
        ("fill in this form", "First name, required?"),
        ("Ava", "First name: Ava. Nickname?"),
        ("no, I said Ada", "First name: Ada. Nickname?"),
        ("skip", "Username?"),
        ("back", "Nickname?"),
        ("skip", "Username?"),
        ("ada", "The page says: Username: That name is taken. Username, now ada?"),
        ("lovelace", "Size? Say one of: Small; Large"),
        ("large", "Start?"),
        ("March third twenty twenty five", "Size: Large. Start: Monday, March 3, 2025. Click Join? Say yes or no."),
    ]
    for words, reply in conversation:
        assert driver.say(words).reply.endswith(reply)
    assert driver.evaluate("window.sent") is None
    driver.say("yes")
    assert driver.evaluate("sent") == ["Ada", "", "lovelace", "l", "2025-03-03"]


def test_undo_and_the_browsers_own_validation(visit):
    driver = visit("<form><label>City <input id=c value=Leeds></label><label>Email <input required></label><button>Go")
    driver.say("set city to York")
    driver.say("undo that")
    assert driver.evaluate("c.value") == "Leeds"
    assert "The page says: Email: Please fill" in driver.say("click go").reply


@pytest.mark.parametrize(
    ("said", "value"), [("Portland, Maine.", "Portland, Maine"), ("Washington, D.C.", "Washington")]
)
def test_a_city_keeps_its_state_and_becomes_no_airport(said, value):
    talk = Talk("<label>Departure airport <input id=from></label>", "#from")
    assert talk.steps(said) == [("fill", "#from", value)]
