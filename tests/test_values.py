"""Spoken forms, value sets and the prebuilt models."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from sayward_lm.normalise import MOST_FORMS, spoken_forms
from sayward_lm.number_words import cardinal
from sayward_lm.prebuilt import PREBUILT_NAMES, prebuilt, with_known_aliases
from sayward_lm.values import Entry, ValueSet
from sayward_lm.walker import Walker, symbols
from sayward_lm.words import words_of

PIECES = ["St.", "1", "05", "2024", ",000", "-", "/", ":", ".", " ", "$", "pm", "kg", "(", ")", "USA", "é", "+", "May "]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30)


def values(*texts):
    return ValueSet(map(Entry, texts))


def exact(value_set, text):
    return [entry.value for entry in value_set.exact(text)]


def near(value_set, text):
    return {found.entry.value: found.likeness for found in value_set.lookup(text)}


def weight(value_set, text):
    walker = Walker({"value": value_set.automaton}, "value")
    step = walker.advance(walker.start, symbols(text, ""))
    ending = step and walker.ending(step[0])
    return None if ending is None else step[1] + ending


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("St. Louis", "saint louis"),
        ("12 Main St", "twelve main street"),
        ("21st Ave", "twenty first avenue"),
        ("1984", "nineteen eighty four"),
        ("2005", "two thousand five"),
        ("Room 101", "room one oh one"),
        ("02134", "oh two one three four"),
        ("2.75", "two point seven five"),
        ("1,500", "one thousand five hundred"),
        ("18-25", "eighteen to twenty five"),
        ("5+", "five or more"),
        ("-5°C", "minus five degrees"),
        ("2024-03-05", "march fifth twenty twenty four"),
        ("25/12/2020", "December 25th, 2020"),
        ("5 Sept", "fifth of september"),
        ("14:30", "two thirty p.m."),
        ("12:00 PM", "noon"),
        ("9am - 5pm", "nine a.m. to five p.m."),
        ("$9.99", "nine dollars and ninety nine cents"),
        ("£10-£20", "ten to twenty"),
        ("$50k", "fifty thousand dollars"),
        ('12"', "twelve inch"),
        ("1kg", "one kilogram"),
        ("64GB", "sixty four gigs"),
        ("3/4", "three quarters"),
        ("8x10", "eight by ten"),
        ("BBC News", "b b c news"),
        ("Café & Bar", "cafe and bar"),
        ("50% off", "fifty percent off"),
        ("O-", "o negative"),
        ("Large (serves 4)", "large"),
    ],
)
def test_a_value_is_known_by_how_it_is_said(written, said):
    assert words_of(said) in spoken_forms(written)
    assert exact(values(written, "Other"), said) == [written]


@given(awkward_text)
def test_any_text_has_a_few_forms_and_the_written_one_is_first(text):
    forms = spoken_forms(text)
    assert forms[0] == words_of(text)
    assert len(set(forms)) == len(forms) <= MOST_FORMS


@given(st.integers(0, 10**10))
def test_numbers_are_worded_as_num2words_words_them(number):
    assert words_of(cardinal(number)) == words_of(num2words(number))


@given(st.lists(awkward_text, max_size=6), awkward_text)
def test_any_options_can_be_modelled_and_find_themselves(texts, heard):
    value_set = values(*texts)
    assert all(0.7 < likeness <= 1 for likeness in near(value_set, heard).values())
    assert weight(value_set, "") is None
    for text in texts:
        if text.isascii() and words_of(text):
            assert text in exact(value_set, text)


@pytest.mark.parametrize(
    ("heard", "value"),
    [
        ("15.", "15"),
        ("Fifteen", "15"),
        ("1.5", "1.5"),
        ("One to five.", "1-5"),
        ("5", "5"),
        ("five plus", "5+"),
        ("minus five", "-5"),
        ("C", "C"),
        ("C sharp", "C#"),
        ("c++", "C++"),
        ("Large", "Large"),
        ("St. Paul", "Saint Paul"),
        ("SAO-PAULO!", "São Paulo"),
        ("2-4-6", "246"),
    ],
)
def test_options_that_differ_by_a_mark_stay_apart(heard, value):
    options = values(*"15|1.5|1-5|5|5+|-5|C|C#|C++|Large|Large (tall)|Saint Paul|São Paulo|246".split("|"))
    assert exact(options, heard) == [value]


def test_a_number_is_not_taken_for_another_with_the_same_digits():
    assert near(values("1-5", "6-10"), "15") == {}
    assert near(values("15", "20"), "1.5") == {}


def test_parts_and_sounds_are_found_with_less_certainty():
    options = values("Thin crust", "Deep crust", "Mushrooms", "Albuquerque")
    assert near(options, "thin") == {"Thin crust": 0.9}
    assert 0.9 <= near(options, "a mushroom")["Mushrooms"] < 1
    assert 0.7 < near(options, "Albukerkee")["Albuquerque"] <= 0.88
    assert near(options, "crust").keys() == {"Thin crust", "Deep crust"}
    assert near(options, "scroll down") == {}


@pytest.mark.parametrize(
    ("option", "heard"),
    [("Non-smoking", "smoking"), ("Unmarried", "married"), ("Model 128", "model 129"), ("Pay at the door", "the")],
)
def test_a_near_miss_with_another_meaning_is_not_found(option, heard):
    assert near(values(option, "Other"), heard) == {}


def test_real_values_are_cheap_and_made_up_ones_are_dear():
    towns = ValueSet([Entry("New York", count=9000), Entry("San Diego", count=90), Entry("Little Rock Falls")])
    weights = [weight(towns, text) for text in ("New York", "San Diego", "Little Rock Falls")]
    assert weights[0] == pytest.approx(0, abs=0.1)
    assert weights[0] > weights[1] > weights[2] > -2.7
    assert all(weight(towns, text) <= -3.4 for text in ("New Diego", "York", "San"))
    assert weight(towns, "Denver") is None


def test_the_same_options_are_modelled_once():
    assert values("Red", "Green").automaton is values("Red", "Green").automaton
    assert values("Red", "Green").automaton is not values("Red", "Blue").automaton


def test_a_long_list_finds_its_values():
    streets = values(*(f"{number} Elm St" for number in range(2000)))
    assert exact(streets, "One thousand two hundred and five Elm Street") == ["1205 Elm St"]
    assert weight(streets, "1205 Elm Street") > -2.7


@pytest.mark.parametrize("name", PREBUILT_NAMES)
def test_no_arc_of_a_prebuilt_model_is_a_bonus(name):
    states = prebuilt(name).automaton.states
    assert max(arc.weight for state in states for arcs in (state.silent, *state.words.values()) for arc in arcs) == 0


@pytest.mark.parametrize(
    ("name", "heard", "value"),
    [
        ("airports", "Boston", "BOS"),
        ("airports", "B-O-S", "BOS"),
        ("airports", "Logan", "BOS"),
        ("airports", "London", "LHR"),
        ("airports", "London Gatwick", "LGW"),
        ("airports", "O'Hare", "ORD"),
        ("airports", "Paris", "CDG"),
        ("airports", "Saint Louis", "STL"),
        ("airports", "Portland, Maine", "PWM"),
        ("airports", "Denver Airport", "DEN"),
        ("cities", "Springfield, Illinois", "Springfield"),
        ("cities", "New York City", "New York"),
        ("states", "N.Y.", "New York"),
        ("states", "Quebec", "Quebec"),
        ("states", "NSW", "New South Wales"),
        ("countries", "UK", "United Kingdom"),
        ("countries", "America", "United States"),
        ("countries", "Holland", "Netherlands"),
        ("months", "Sept.", "September"),
    ],
)
def test_prebuilt_models_put_the_likeliest_first(name, heard, value):
    assert exact(prebuilt(name), heard)[0] == value


def test_airports_say_which_city_they_share():
    heathrow, gatwick, *_ = prebuilt("airports").exact("London")
    assert (heathrow.label, heathrow.group) == ("London Heathrow (LHR)", gatwick.group)
    assert prebuilt("airports").exact("Centennial Airport") == []


def test_an_everyday_word_is_a_code_only_when_spelled():
    states = prebuilt("states")
    assert [exact(states, text) for text in ("or", "Or.", "OR", "o r")] == [[], [], ["Oregon"], ["Oregon"]]


def test_towns_of_one_name_are_one_value():
    assert exact(prebuilt("cities"), "Portland") == ["Portland"]


def test_an_unknown_prebuilt_model_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="airports, cities"):
        prebuilt("planets")


@pytest.mark.parametrize(
    ("name", "options", "heard", "found"),
    [
        ("states", ["CA", "OR", "WA"], "Oregon", ["OR"]),
        ("states", ["CA", "OR", "WA"], "Western Australia", []),
        ("states", ["NSW", "VIC", "WA"], "Western Australia", ["WA"]),
        ("states", ["TX - Texas", "Other"], "Texas", ["TX - Texas"]),
        ("months", ["01", "02"], "February", ["02"]),
        ("months", ["Jan", "Feb"], "two", ["Feb"]),
        ("months", ["01 - Jan", "02 - Feb"], "February", ["02 - Feb"]),
        ("countries", ["USA", "Other"], "America", ["USA"]),
        ("countries", ["USA", "Other"], "other", ["Other"]),
        ("countries", ["Korea, North", "Korea, Republic of"], "South Korea", ["Korea, Republic of"]),
        ("countries", ["England", "Scotland"], "Scotland", ["Scotland"]),
        ("countries", ["England", "Scotland"], "Wales", []),
        ("airports", ["Boston, MA (BOS)", "Denver, CO (DEN)"], "Logan", ["Boston, MA (BOS)"]),
        ("airports", ["Portland, ME", "Portland, OR"], "PDX", ["Portland, OR"]),
        ("airports", ["London", "Paris"], "Heathrow", []),
        ("cities", ["Portland, ME", "Portland, OR"], "Portland, Maine", ["Portland, ME"]),
    ],
)
def test_options_gain_the_names_of_what_they_stand_for(name, options, heard, found):
    assert exact(with_known_aliases(options, name), heard) == found


def test_a_plural_finds_its_value():
    for one, many in (("Monkey", "monkeys"), ("Pie", "pies"), ("City", "cities"), ("Box", "boxes")):
        assert near(values(one, "Other"), many) == {one: 0.95}
