import pytest

from sayward.sites.harm import may_act
from tests.support.talk import Talk

ROWS = [("Kettle", "$25.00", 4.5), ("Toaster", "$1,200.00", 3), ("Mixer", "$99.99", 4), ("Whisk", "$4.50", 2.5)]
TABLE = "<title>Shop</title><table><tr><th>Pick<th>Name<th>Price<th>Score<th>{}</table>{}".format(
    "".join(
        f"<tr><td><input type=checkbox id=c{name} aria-label=Select><td><a id={name} href=/{name}>{name}</a>"
        f"<td>{price}<td>{score}<td><button id=d{name}>Delete</button>"
        for name, price, score in ROWS
    ),
    "<nav aria-label=Pagination><a href=?p=1>1</a><a href=?p=2>2</a><a href=?p=2>Next</a></nav>",
)
ORDERS = """<label>Sort by <select id=sort><option>Featured<option>Price: low to high<option>Price (High-Low)
<option>Name Z-A<option>Newest</select></label>"""
STARS = "".join(f"<label><input type=radio name=r id=r{count}>{count} stars</label>" for count in range(1, 6))
TOPPINGS = "<fieldset><legend>Toppings</legend>{}</fieldset>".format(
    "".join(f"<label><input type=checkbox name=t id={name} checked>{name}</label>" for name in ("Olives", "Onions"))
)


@pytest.mark.parametrize(
    ("bound", "first"),
    [
        ("a price over $1,000", "Toaster"),
        ("a price between $50 and $100", "Mixer"),
        ("a score above 3 and below 4.5", "Mixer"),
        ("a score of 3 or less", "Toaster"),
        ("a score no more than 3", "Toaster"),
        ("a score not below 4", "Kettle"),
        ("a score under three", "Whisk"),
        ("a price over 30 dollars", "Toaster"),
    ],
)
def test_a_comparison_is_read_whole(bound, first):
    assert Talk(TABLE).steps(f"Tick every item with {bound}.") == [("check", f"#c{first}")]


@pytest.mark.parametrize(("rank", "item"), [("second cheapest", "#Kettle"), ("most expensive", "#Toaster")])
def test_rows_are_ranked(rank, item):
    assert Talk(ORDERS + TABLE).steps(f"Open the {rank} item.") == [("click", item)]


@pytest.mark.parametrize(
    ("order", "option"),
    [
        ("price, highest first", "Price (High-Low)"),
        ("price, low-to-high", "Price: low to high"),
        ("name, descending", "Name Z-A"),
        ("newest first", "Newest"),
    ],
)
def test_a_drop_down_sorts(order, option):
    assert Talk(ORDERS + TABLE).steps(f"Sort by {order}.") == [("select", "#sort", option)]


@pytest.mark.parametrize("page", [TABLE, ORDERS + TABLE])
@pytest.mark.parametrize("order", ["price", "oldest", "weight, highest first"])
def test_an_unclear_order_opens_no_row_and_turns_no_page(page, order):
    assert Talk(page).steps(f"Sort by {order}.") == []


@pytest.mark.parametrize("words", ["Give it two stars.", "Give it 2 out of 5 stars.", "Rate it 2 out of 5."])
def test_named_stars_rate(words):
    assert Talk(TABLE + STARS).steps(words) == [("check", "#r2")]


def test_the_exception_is_the_one_that_is_kept():
    assert Talk(TOPPINGS).steps("Untick everything except olives.") == [("uncheck", "#Onions")]


@pytest.mark.parametrize("words", ["without olives", "excluding olives", ", not olives"])
def test_other_words_for_an_exception(words):
    talk = Talk(TOPPINGS.replace(" checked", ""))
    assert talk.steps(f"Tick all the toppings {words}.".replace(" ,", ",")) == [("check", "#Onions")]


def test_some_of_a_group_are_not_all_of_it():
    assert Talk(TOPPINGS.replace(" checked", "")).steps("Tick all the spicy toppings.") == []


@pytest.mark.parametrize("words", ["not from Ana", "that aren't from Ana"])
def test_rows_that_are_ruled_out_are_spared(words):
    rows = (f"<li><span>{name}</span> <button id={name}>Archive</button>" for name in ("Ana", "Ben", "Cy"))
    assert Talk(f"<ul>{''.join(rows)}</ul>").steps(f"Archive all the messages {words}.") == [("click", "#Ben")]


def test_a_question_says_which_row_or_how_many():
    assert "Whisk" in Talk(TABLE).say("Delete the cheapest item.").reply
    assert "on 2 rows" in Talk(TABLE).say("Delete the two cheapest items.").reply


def test_a_comparison_that_no_row_meets_turns_no_page():
    assert Talk(TABLE).steps("Delete all items over $5,000.") == []


@pytest.mark.parametrize("words", ["Don't untick olives.", "Don't click publish.", "Do not publish."])
def test_what_is_forbidden_is_not_done(words):
    assert not Talk(f"{TOPPINGS}<button>Publish</button>").say(words).steps


def test_no_clears_a_box():
    talk = Talk(TOPPINGS)
    talk.say("No onions, please.")
    assert talk.steps("Yes.") == [("uncheck", "#Onions")]


def test_a_box_that_is_not_here_is_no_reason_to_leave():
    talk = Talk(f"<a href=/recipes>Ham recipes</a><a href=/menu>Menu</a>{TOPPINGS}<button>Save</button>")
    assert not talk.say("Tick prawns and press Save.").steps


def test_a_search_leaves_a_link_that_acts_after_a_question():
    page = Talk(
        "<a href=/form>Wrong details? Clear the form</a><a href=/form>Wrong details? See why</a>"
    ).prepared.scene.page
    assert [may_act(link, link.label, page) for link in page.controls] == [True, False]


def test_anything_but_one_box_leaves_that_box():
    assert Talk(TOPPINGS.replace(" checked", "")).steps("Tick anything but olives.") == [("check", "#Onions")]


def test_a_forbidden_journey_fills_no_form():
    trip = "<form><label>From <input id=a></label><label>To <input id=b></label></form>"
    assert Talk(trip).steps("From Boston to Denver.") == [("fill", "#a", "Boston"), ("fill", "#b", "Denver")]
    assert Talk(trip).steps("Don't go from Boston to Denver.") == []
