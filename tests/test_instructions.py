import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.voices import speak
from sayward.planning.instruction import MOST_PARTS, parts_of
from sayward.planning.quoting import quotation_in
from tests.support.talk import Talk

NAMES = st.sampled_from(["Red", "Export", "Advanced", "Weekly digest", "Quay Street"])
CLAUSES = st.tuples(st.sampled_from(["click", "tick", "open", "choose", "untick"]), NAMES).map(" ".join)
JOINTS = st.sampled_from([" and ", ", then ", "; ", ". ", " and then ", ", after that "])


def texts(instruction):
    return [part.text for part in parts_of(instruction)]


@given(st.lists(st.tuples(CLAUSES, JOINTS), min_size=1, max_size=6))
def test_parts_keep_the_order_in_which_they_are_joined(joined):
    instruction = "".join(clause + joint for clause, joint in joined[:-1]) + joined[-1][0]
    assert texts(f"Please {instruction}.") == [clause for clause, _ in joined]


@given(CLAUSES, CLAUSES, st.sampled_from(["{1} after you {0}", "before you {1}, {0}", "{1}, but first {0}"]))
def test_words_of_time_turn_the_order_round(first, second, shape):
    assert texts(shape.format(first, second)) == [first, second]


@given(st.lists(st.one_of(CLAUSES, JOINTS, st.just(" before "), st.text("aé1 ,.>'", max_size=4)), min_size=1))
def test_a_quotation_is_never_cut_or_reworded(pieces):
    quoted = " ".join("".join(pieces).split())
    typing, sending = parts_of(f'type "{quoted}" and submit')
    assert (quotation_in(typing.words), sending.verb) == (quoted, "submit")


@given(st.lists(st.one_of(CLAUSES, JOINTS, st.sampled_from([" twice", " 99 times", '"', " after "]), st.text())))
def test_any_words_give_a_bounded_plan(pieces):
    assert len(parts_of("".join(pieces))) <= MOST_PARTS


@pytest.mark.parametrize(
    ("instruction", "plain"),
    [
        ('Go through the tabs until you find "Fees", and click it', ["find Fees", "click it"]),
        ("Use the text box to enter 5 and submit", ["enter 5 into the text box", "submit"]),
        ("switch alerts off, but save first", ["save", "switch off alerts"]),
    ],
)
def test_roundabout_wordings(instruction, plain):
    assert texts(instruction) == plain


NOTE = "<textarea id=t aria-label=Note></textarea><label><input type=checkbox>Red</label><button>Submit</button>"


@pytest.mark.parametrize(
    "prose",
    [
        "Open the window and then close the door.",
        "We went out, and then Ann said to press submit.",
        "Take the red one and put it in the box.",
        "Find a pen, then write to me.",
    ],
)
def test_prose_in_a_text_area_stays_prose(prose):
    assert Talk(NOTE, "#t").steps(prose) == [("fill", "#t", prose)]


def test_a_hidden_field_comes_before_a_similar_one_in_sight():
    talk = Talk(
        "<label>Email <input></label><details><summary id=more>More</summary><label>Backup email <input></label>"
    )
    assert talk.steps('Enter "a@example.org" as the backup email') == [("click", "#more")]


def test_a_hidden_action_is_not_sought_when_two_rows_fit():
    menu = "<button aria-haspopup=menu>More</button><ul hidden><li><a href=#>Mute</a></ul>"
    rows = "".join(f"<article><b>{user}</b>{menu}</article>" for user in ("@bo", "@ana", "@ana"))
    result = Talk(rows).say('For the user @ana, click "Mute"')
    assert not result.steps
    assert result.reply.startswith("2 rows fit")


def test_the_number_that_is_named_decides_the_largest():
    cards = "".join(
        f"<li><div>£{price}</div><div>Capacity {litres} L</div><button id={name}>Choose</button>"
        for name, price, litres in (("a", 90, 1), ("b", 20, 2), ("c", 30, 1.5))
    )
    assert Talk(f"<ul>{cards}</ul>").steps("choose the one with the largest capacity") == [("click", "#b")]


COLOURS = """<form onsubmit="sent = [red.checked, blue.checked, green.checked]; return false">
<label><input type=checkbox id=red> Red</label><label><input type=checkbox id=blue> Blue</label>
<label><input type=checkbox id=green> Green</label><button>Submit</button></form>"""
MENUS = """<script>deeds = []</script>
<button role=menuitem aria-haspopup=menu onclick="m.hidden = !m.hidden">File</button>
<div role=menu class=dropdown id=m hidden><div role=menuitem onclick="deeds.push('New')">New</div>
<div role=menuitem onclick="deeds.push('Export')">Export</div></div>"""
MAIL = """<ul id=list></ul><button onclick="finished = true">Finish</button><script>
mail = ["Ann Rent", "Bob Lunch", "Ann Keys"];
(draw = () => list.innerHTML = mail.map((m, n) => `<li><b>${m.replace(" ", "</b> ")}
  <button onclick="mail.splice(${n}, 1); draw()">Delete</button>`).join(""))()</script>"""


def test_two_spoken_instructions(visit):
    driver = visit(COLOURS)
    driver.say(speak("tick red and blue and submit"))
    assert driver.evaluate("sent") == [True, True, False]
    visit(MENUS).say(speak("choose export in the file menu"))
    assert driver.evaluate("deeds") == ["Export"]


def test_looking_for_an_item_uses_no_other(visit):
    driver = visit(MENUS)
    driver.say('choose "Mail merge" from the File menu')
    assert driver.evaluate("deeds") == []


def test_one_yes_covers_rows_that_are_drawn_afresh_and_the_plan_goes_on(visit):
    driver = visit(MAIL)
    assert "on 2 rows?" in driver.say("delete all the messages from Ann and click finish").reply
    driver.say("no")
    assert driver.evaluate("[mail.length, window.finished]") == [3, None]
    driver.say("delete all the messages from Ann and click finish")
    assert not driver.say("yes").confirm
    assert driver.evaluate("[mail, finished]") == [["Bob Lunch"], True]


def test_stop_halts_a_plan_between_steps(visit):
    driver = visit("<button onclick='hits = (window.hits ?? 0) + 1'>Knock</button>")

    async def talk():
        plan = asyncio.create_task(driver.session.respond("click knock ten times"))
        while not driver.session.presenter.shown.reply.startswith("Clicked Knock"):
            await asyncio.sleep(0.005)
        await asyncio.gather(plan, driver.session.respond("stop"))

    driver.run(asyncio.wait_for(talk(), 60))
    assert 0 < driver.evaluate("hits") < 10


@pytest.mark.parametrize("field", ["<label>Password <input type=password id=p></label>", ""])
def test_a_password_is_not_shown_or_remembered(visit, field):
    driver = visit(f"<label>User <input id=u></label>{field}<button>Log in</button>")
    driver.say("focus user")
    result = driver.say('Enter the user "ann" and the password "hunter2" and press log in')
    assert driver.evaluate("[u.value, window.p?.value]") == ["ann", "hunter2" if field else None]
    assert "hunter2" not in f"{result.reply} {driver.session.presenter.shown!r}"
    assert "nothing to remember" in driver.say("remember that as let me in").reply


def test_steps_are_told_then_taken_then_kept_as_a_command(visit, engine):
    driver, settings = visit(MENUS), engine.settings.value
    assert driver.say("how do I export").reply.startswith("Click “File”, then click “Export”.")
    assert driver.evaluate("deeds") == []
    driver.say("do it")
    assert driver.evaluate("deeds") == ["Export"]
    try:
        driver.say("remember that as ship out")
        visit(MENUS).say("ship out")
        assert driver.evaluate("deeds") == ["Export"]
    finally:
        engine.settings.replace(settings)


def test_a_route_is_learnt_and_forgotten(visit, publish):
    privacy = publish("<title>Privacy</title><h1>Privacy</h1>")
    more = publish(f"<title>Odds</title><h1>Odds</h1><a href={privacy}>Privacy</a>")
    home = f"<title>Home</title><h1>Home</h1><a href={more}>Odds</a>"
    driver = visit(home)
    start = driver.page().view.url
    for words in ("click odds", "click privacy"):
        driver.say(words)
    driver.open(start)
    assert "“Odds”, then click “Privacy”" in driver.say("how do I get to privacy").reply
    driver.say("forget this site")
    assert "Privacy" not in driver.say("how do I get to privacy").reply


@pytest.mark.parametrize(
    ("instruction", "plain"),
    [
        ("Open Fees, though first tick Red", ["tick Red", "open Fees"]),
        ("Submit, having first chosen Red", ["choose Red", "submit"]),
        ("Prior to saving, tick Red", ["tick Red", "save"]),
        ("switch the size to Large and bring the speed down to 3", ["set the size to Large", "set the speed to 3"]),
        ("open the top result that comes up when you search for tea", ["search for tea", "open the top result"]),
        ("book whichever room costs least", ["book the cheapest room"]),
    ],
)
def test_other_joining_words_and_verbs(instruction, plain):
    assert texts(instruction) == plain


CREW = "<title>Crew</title><table>{}</table>".format(
    "".join(
        f"<tr><td><input type=checkbox id={name}></td><td>{name}</td><td>{deck}</td></tr>"
        for name, deck in [("Ida", "Galley"), ("Omar", "Bridge"), ("Pia", "Galley"), ("Rui", "Bridge")]
    )
)


@pytest.mark.parametrize(
    ("instruction", "first"),
    [
        ("select everyone in Bridge", "#Omar"),
        ("tick the third checkbox from the bottom", "#Omar"),
        ("tick rows three and four", "#Pia"),
    ],
)
def test_only_the_rows_that_are_meant_are_ticked(instruction, first):
    assert Talk(CREW).steps(instruction) == [("check", first)]


STOCK = "<title>Stock</title><table><tr><th>Item<th>Keeper<th>Weight<th>{}</table>".format(
    "".join(
        f"<tr><td>{item}<td>{keeper}<td>{weight}<td><button id=w{item}>Weigh</button>"
        f"<button id=r{item}>Request count</button>"
        for item, keeper, weight in [("Oats", "Ida", 40), ("Rice", "Omar", 95), ("Salt", "Pia", 7)]
    )
)


@pytest.mark.parametrize(
    ("instruction", "button"),
    [
        ("weigh the item with the highest weight", "#wRice"),
        ("weigh every item with a weight under 10", "#wSalt"),
        ("request a count for Omar", "#rRice"),
    ],
)
def test_a_rows_buttons_lend_their_verbs(instruction, button):
    assert Talk(STOCK).steps(instruction) == [("click", button)]


def test_a_comparison_that_no_row_meets_presses_nothing():
    assert Talk(STOCK).steps("weigh every item with a weight over 100") == []


def test_a_file_in_a_closed_folder_is_no_address():
    talk = Talk("<details><summary id=docs>Docs</summary><a href=/notes>notes.md</a></details>")
    assert talk.steps("open notes.md") == [("click", "#docs")]
    assert talk.steps("open example.org") == [("open", "https://example.org")]


def test_an_item_of_the_verbs_menu_is_used_once(visit):
    item = "<div style=cursor:pointer onclick='deeds.push(this.innerText); m.hidden = true'>{}</div>"
    driver = visit(
        "<script>deeds = []</script><button aria-haspopup=true onclick='m.hidden = !m.hidden'>Align</button>"
        f"<div id=m hidden>{item.format('Left edge')}{item.format('Top edge')}</div>"
    )
    driver.say("align the top edge")
    assert driver.evaluate("[deeds, m.hidden]") == [["Top edge"], True]


@pytest.mark.parametrize(("order", "weights"), [("biggest first", "95 40 7"), ("in ascending order", "7 40 95")])
def test_a_header_is_clicked_until_the_order_is_right(visit, order, weights):
    driver = visit("""<table><thead><tr><th>Item<th onclick="sort()">Weight<tbody id=rows>
<tr><td>Oats<td>40<tr><td>Rice<td>95<tr><td>Salt<td>7</table><script>way = -1; size = (row) => row.cells[1].innerText
sort = () => { way = -way; rows.append(...[...rows.rows].sort((a, b) => way * (size(a) - size(b)))) }</script>""")
    driver.say(f"sort by weight, {order}")
    assert driver.evaluate("[...rows.rows].map(size).join(' ')") == weights


def test_stars_are_counted_from_the_left(visit):
    stars = "".join(f"<span onclick='given = {count}'>☆</span>" for count in (5, 4, 3, 2, 1))
    driver = visit(f"<div style='display:flex;flex-direction:row-reverse'>{stars}</div>")
    driver.say("please rate it two stars")
    assert driver.evaluate("given") == 2


def test_an_item_with_another_verb_is_not_used(visit):
    driver = visit(MENUS.replace("New", "Flatten chart"))
    driver.say("add a chart and then click file")
    assert driver.evaluate("deeds") == []
