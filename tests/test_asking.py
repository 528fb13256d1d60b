import pytest

from sayward.context.answers import ANSWERS, relevant_passages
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


@pytest.fixture
def talk():
    return Talk(PIZZERIA)


def test_relevant_passages_come_best_first(talk):
    (best, score), *others = relevant_passages(talk.prepared.scene, "how much is the large funghi")
    assert best.text == "Funghi, Large: $16"
    assert score >= ANSWERS
    assert others
    assert all(other <= score for _, other in others)
