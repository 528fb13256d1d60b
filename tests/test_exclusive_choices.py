import pytest

from tests.support.talk import Talk

DAYS = ("Mon", "Wed", "Fri", "Sat")
TERMS = "<label><input type=checkbox id=terms checked> Send me a receipt</label>"
LIST = f"""<label>Repeat on <select id=days multiple size=2><option selected>Mon<option>Wed<option selected>Fri
<option>Sat</select></label>{TERMS}<script>chosen = () => [...days.selectedOptions].map((o) => o.text)</script>"""
BOXES = "<fieldset><legend>Repeat on</legend>{}</fieldset>{}".format(
    "".join(
        f"<label><input type=checkbox name=day id={day} {'checked' * (day == 'Mon')}>{day}</label>" for day in DAYS
    ),
    TERMS,
)
WORDINGS = [
    "select just Wed and Sat",
    "just Wed and Sat",
    "only tick Wed and Sat",
    "pick Wed and Sat and nothing else",
    "choose nothing but Wed and Sat",
    "I only want Wed and Sat",
    "keep only Wed and Sat ticked",
    "under Repeat on, select Wed and Sat only",
    "set Repeat on to just Wed and Sat",
]


@pytest.mark.parametrize("words", WORDINGS)
def test_the_other_boxes_of_the_group_are_cleared(words):
    assert set(Talk(BOXES).steps(words)) == {("check", "#Wed"), ("check", "#Sat"), ("uncheck", "#Mon")}


@pytest.mark.parametrize("focus", [None, "#days"])
@pytest.mark.parametrize("words", WORDINGS)
def test_a_list_is_begun_afresh(words, focus):
    assert [step[0] for step in Talk(LIST, focus).steps(words)] == ["click", "select"]


@pytest.mark.parametrize(
    ("words", "chosen"),
    [
        ("select only Sat", ["Sat"]),
        ("select just Wed and Sat", ["Wed", "Sat"]),
        ("deselect Mon", ["Fri"]),
        ("choose Wed instead of Fri", ["Mon", "Wed"]),
        ("choose Wed", ["Mon", "Wed", "Fri"]),
    ],
)
def test_what_a_list_holds_afterwards(visit, words, chosen):
    driver = visit(LIST)
    driver.say(words)
    assert driver.evaluate("[chosen(), terms.checked]") == [chosen, True]


@pytest.mark.parametrize(
    ("holder", "item", "state"),
    [("role=listbox aria-multiselectable=true", "div role=option", "aria-selected"), ("", "button", "aria-pressed")],
)
def test_choices_that_the_page_draws_itself(visit, holder, item, state):
    flip = f"this.setAttribute('{state}', this.getAttribute('{state}') != 'true')"
    items = (f'<{item} {state}={str(day == "Mon").lower()} onclick="{flip}">{day}</{item.split()[0]}>' for day in DAYS)
    driver = visit(f"<div {holder}>{''.join(items)}</div>")
    driver.say("select just Wed and Sat")
    assert driver.evaluate(f"[...document.querySelectorAll('[{state}=true]')].map((e) => e.innerText)") == [
        "Wed",
        "Sat",
    ]


@pytest.mark.parametrize(
    ("field", "step"),
    [
        ("<label><input type=radio name=s>Small</label><label><input type=radio name=s id=l>Large</label>", "check"),
        ("<select id=l><option>Small<option>Large</select>", "select"),
    ],
)
def test_a_single_choice_clears_no_box(field, step):
    assert [found[:2] for found in Talk(field + TERMS).steps("choose just Large")] == [(step, "#l")]


def test_nothing_is_cleared_for_a_choice_that_is_missing():
    assert not any(step.action == "uncheck" for step in Talk(BOXES).say("select only Wed and pineapple").steps)


def test_a_closed_section_is_opened_first(visit):
    driver = visit(f"<details><summary>Days</summary>{BOXES}</details>")
    driver.say("tick only Wed and Sat")
    assert driver.evaluate("[Mon, Wed, Sat, terms].map((box) => box.checked)") == [False, True, True, True]
