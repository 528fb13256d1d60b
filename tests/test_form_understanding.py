"""Labels, groups, split answers and types, on forms written for these tests."""

import json
import sys

import pytest

from sayward.field_listing import list_fields
from sayward.filling.form import find_fields
from sayward.filling.models import model_fields
from sayward.filling.packs import SitePacks
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward_lm.field_network import SHIPPED_WEIGHTS, load_network
from sayward_lm.field_types import TYPES


def fields_of(markup):
    return find_fields(Page(parse_html(markup)))


def boxes(labels):
    return "".join(f"<p><label>{label} <input></label>" for label in labels.split(","))


def menu(options, attributes=""):
    return f"<select {attributes}>{''.join(f'<option>{option}' for option in options)}</select>"


MONTHS = menu(["Month", "January", "February", "March", "April", "May", "June", "July"])
DAYS = menu(["Day", *range(1, 32)])


@pytest.mark.parametrize(
    ("markup", "labels"),
    [
        ("<table><tr><td>Town: *<td><input> (required)<tr><td>County<td><input></table>", ["Town", "County"]),
        ("<table><tr><td>Town<td>County<tr><td><input><td><input></table>", ["Town", "County"]),
        ("<table><tr><td><th>Size<th>Count<tr><th>Hats<td><input><td><input></table>", ["Hats Size", "Hats Count"]),
        ("Town <input><br>County <input>", ["Town", "County"]),
        ("<h1>Join</h1><div><input><span>Town</span></div><div><input><span>County</span></div>", ["Town", "County"]),
        ("<div>Email:</div><div>We never share it.</div><input>", ["Email"]),
        ("<div>Arrival <input placeholder='MM/DD/YYYY'></div>", ["Arrival"]),
        ("<h1>Welcome</h1><input placeholder=Town>", ["Town"]),
        ("<fieldset><legend>Notes</legend><textarea></textarea></fieldset>", ["Notes"]),
        (menu(["Select a country…", "Peru"]), ["Country"]),
        ("<a href=/>Home</a><input name='ctl00$txtHomeTown'>", ["Home town"]),
        ("<p hidden>Wrong</p><input id=town>", ["Town"]),
        ("<input type=checkbox> I accept the <a href=/>terms</a>", ["I accept the terms"]),
        ("Yes <input type=radio name=a> No <input type=radio name=a><p>Thanks", ["Yes", "No"]),
    ],
)
def test_a_field_without_label_markup_gets_a_label(markup, labels):
    assert [c.label for c in Page(parse_html(markup)).controls if c.is_field] == labels


def test_the_name_stays_the_accessible_name():
    box, button = Page(parse_html("Town: <input><button>Go:</button>")).controls
    assert (box.name, box.label, button.label) == ("", "Town", "Go:")


def test_geometry_labels_fields_whose_text_is_elsewhere_in_the_markup(visit):
    def at(left, top):
        return f"style='position: absolute; left: {left}px; top: {top}px'"

    texts = f"<div {at(10, 60)}>County</div><div {at(400, 10)}>Notes</div><div {at(10, 10)}>Town</div>"
    page = visit(f"{texts}<input {at(90, 10)}><input {at(90, 60)}><input {at(400, 32)}>").page()
    assert [field.label for field in find_fields(page)] == ["Town", "County", "Notes"]


@pytest.mark.parametrize(
    ("markup", "shape"),
    [
        ("<p>Size:</p><input type=radio name=s>Small <input type=radio name=s>Large", "one"),
        (
            "<table><tr><td><th>Small<th>Large<tr><td>Size<td><input type=radio name=s><td><input type=radio name=s>",
            "one",
        ),
        ("<div role=radiogroup aria-label=Size><p role=radio>Small<p role=radio>Large</div>", "one"),
        ("<fieldset><legend>Size *</legend><input type=checkbox name=a>Small<input type=checkbox name=b>Large", "many"),
        ("Size <ul role=listbox><li role=option>Small<li role=option>Large</ul>", "one"),
        ("Size " + menu(["-- Choose --", "Small", "Large"]), "one"),
        ("Size " + menu(["Small", "Large"], "multiple"), "many"),
    ],
)
def test_choices_are_one_field_under_their_question(markup, shape):
    (field,) = fields_of(markup)
    assert (field.shape, field.label, [c.text for c in field.choices]) == (shape, "Size", ["Small", "Large"])


def test_consent_stays_apart_from_the_group_before_it():
    fields = fields_of("<p>Extras</p>" + "".join(f"<input type=checkbox>{t}<br>" for t in ("Ham", "Egg", "I agree")))
    assert [(f.shape, f.label) for f in fields] == [("many", "Extras"), ("switch", "I agree")]


@pytest.mark.parametrize(
    ("label", "markup", "whole", "parts"),
    [
        ("Date of birth", f"{MONTHS}{DAYS}<input placeholder=YYYY>", "bday", "bday-month bday-day bday-year"),
        ("Arrival", f"{DAYS}{MONTHS}", "date", "date-day date-month"),
        ("Card expiry", MONTHS + menu(range(2027, 2037)), "cc-exp", "cc-exp-month cc-exp-year"),
        ("Phone", "(<input size=3>) <input size=3>-<input size=4>", "tel", "tel-part " * 3),
        ("Card number", "<input maxlength=4>" * 4, "cc-number", "cc-number " * 4),
        ("Verification code", "<input maxlength=1>" * 6, "one-time-code", "one-time-code " * 6),
        (
            "Time",
            menu(range(1, 13)) + menu(["00", "30"]) + menu(["AM", "PM"]),
            "time",
            "time-hour time-minute time-half",
        ),
    ],
)
def test_an_answer_over_several_boxes_is_one_field(label, markup, whole, parts):
    field, after = fields_of(f"<p>{label}: {markup}<p>Town <input>")
    assert (field.shape, field.label, field.type, after.label) == ("split", label, whole, "Town")
    assert list(field.control_types) == parts.split()


def test_two_whole_phone_numbers_stay_apart():
    assert [field.shape for field in fields_of(boxes("Home phone,Mobile phone"))] == ["text", "text"]


@pytest.mark.parametrize(
    ("labels", "types"),
    [
        (
            "Title,Surname,House number,Town,Postcode",
            "honorific-prefix family-name house-number address-level2 postal-code",
        ),
        ("Date of birth,Quantity,ZIP,Amount,Delivery time", "bday number postal-code money time"),
        ("From,To,Departure date,Adults", "airport airport date number"),
        ("From,To,Date", "airport airport date"),
        ("From,To,Subject,Message", "email email other comment"),
    ],
)
def test_types_follow_labels_and_neighbours(labels, types):
    assert [field.type for field in fields_of(boxes(labels))] == types.split()


def test_a_price_range_is_money():
    assert [f.type for f in fields_of("From <input name=min_price> To <input name=max_price>")] == ["money"] * 2


def test_markup_is_trusted_unless_it_is_misused():
    fields = fields_of(
        "<input autocomplete='shipping postal-code'><input type=time aria-label=Town>"
        "<input aria-label=City autocomplete=new-password>"
    )
    assert [field.type for field in fields] == ["postal-code", "time", "address-level2"]


def test_suggestions_come_from_a_datalist_or_a_listbox():
    fields = fields_of(
        "<input list=a><datalist id=a><option value=Oslo></datalist>"
        "<input role=combobox aria-controls=b><ul id=b role=listbox><li role=option>Lima</ul>"
    )
    assert [field.suggestions for field in fields] == [("Oslo",), ("Lima",)]


def test_forms_are_told_apart_without_form_tags():
    fields = fields_of("<input><button>Search</button><input required>Town * <input><form><input></form>")
    assert [(f.form, f.required) for f in fields] == [(0, False), (1, True), (1, True), (2, False)]


def test_hidden_fields_are_found_on_request():
    page = Page(parse_html("<div hidden>Town <input></div><p>County <input>"))
    assert [f.label for f in find_fields(page)] == ["County"]
    assert [f.label for f in find_fields(page, with_hidden=True)] == ["Town", "County"]


def test_the_listing_has_a_line_for_each_control(tmp_path):
    radios = "<input type=radio name=s id=a>Small <input type=radio name=s id=b>Large"
    page = Page(parse_html(f"<p>Size: {radios}<p>Arrival: {DAYS}{MONTHS}"))
    models = model_fields(page, find_fields(page), SitePacks.load(tmp_path))
    _, large, day, month = map(json.loads, list_fields("p.html", page, models, as_json=True))
    assert large == {"page": "p.html", "selector": "#b", "label": "Size", "type": "other", "values": ["Small", "Large"]}
    assert (day["type"], month["type"], month["values"][0]) == ("date-day", "date-month", "January")
    assert "  Size (other): Small, Large  [#a]" in list_fields("p.html", page, models, as_json=False)


def test_weights_for_other_types_are_refused():
    with pytest.raises(ValueError, match="another version"):
        load_network(SHIPPED_WEIGHTS, TYPES[1:])


def test_work_grows_in_step_with_the_page():
    def calls(rows):
        tree = parse_html("<table>" + "<tr><td>Town<td><input><td><input type=checkbox name=a>Keep" * rows)
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            find_fields(Page(tree))
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(400) < 4.4 * calls(100)
