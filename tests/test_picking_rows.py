import pytest

from tests.support.talk import Talk

ROWS = [("Kettle", "$25.00", 4.5), ("Toaster", "$1,200.00", 3), ("Mixer", "$99.99", 4), ("Whisk", "$4.50", 2.5)]
TABLE = "<title>Shop</title><table><tr><th>Pick<th>Name<th>Price<th>Score{}</table>{}".format(
    "".join(
        f"<tr><td><input type=checkbox id=c{name} aria-label=Select><td><a id={name} href=/{name}>{name}</a>"
        f"<td>{price}<td>{score}"
        for name, price, score in ROWS
    ),
    "<nav aria-label=Pagination><a href=?p=1>1</a><a href=?p=2>2</a><a href=?p=2>Next</a></nav>",
)
ORDERS = """<label>Sort by <select id=sort><option>Featured<option>Price: low to high<option>Price (High-Low)
<option>Name Z-A</select></label>"""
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
