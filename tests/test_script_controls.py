"""Controls that only scripts and style rules know about."""

import pytest

from sayward.phrasing import called

ICONS = """<style>i { display: inline-block; width: 16px; height: 16px; background: gray }</style>
    <script>const log = []; const on = (selector, type = 'click') => document.querySelectorAll(selector).forEach((e) =>
        e.addEventListener(type, (event) => { event.stopPropagation(); log.push(e.id || e.className) }))</script>"""
SLIDER = """<div><div id=track style="position: relative; width: 200px; height: 8px; background: gray">
    <span id=knob tabindex=0 style="position: absolute; top: -4px; width: 16px; height: 16px; background: red"></span>
    </div><span id=shown>3</span></div>
    <script>knob.onkeydown = (e) => shown.textContent -= {ArrowLeft: 1, ArrowRight: -1}[e.key] ?? 0</script>"""


def names(driver):
    return [called(control) for control in driver.page().controls]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<span id=a>Save</span> <b id=b>Drag</b> <u id=c>Set</u> <s id=d>Hover</s>"
            "<script>on('#a'); on('#b', 'pointerdown'); c.onclick = () => {}; on('#d', 'mouseover')</script>",
            ["Save", "Drag", "Set"],
        ),
        (
            "<style>@media screen { .item:hover { cursor: pointer } }</style>"
            "<div id=list><p class=item>Tea<p class=item>Milk</div><script>on('#list')</script>",
            ["Tea", "Milk"],
        ),
        ("<ul style='cursor: pointer'><li>Tea<li>Milk</ul>", ["Tea", "Milk"]),
        (
            "<svg><circle class=sun cx=20 cy=20 r=9 /><text x=50 y=20>Seven</text><rect width=5 height=5 /></svg>"
            "<script>on('svg, circle, text')</script>",
            ["the sun button", "Seven"],
        ),
        (
            "<ul><li><i class=expander></i><span>Fruit</span><ul hidden><li><span>Fig</span></ul></ul>"
            "<script>on('i, span')</script>",
            ["the expander button", "Fruit"],
        ),
        (
            "<div role=tab>Notes <i class=close></i></div><button><i class=ripple></i>Go</button>"
            "<script>on('i')</script>",
            ["Notes", "the close button", "Go"],
        ),
        (
            "<div><span>Once</span></div><p><button>Only</button></p><script>on('div, span, p')</script>",
            ["Once", "Only"],
        ),
        (
            f"<div id=app><h1>News</h1><ul><li>One<li>Two</ul></div><p>{'Long story. ' * 40}</p>"
            "<script>on('body, #app, ul, p')</script>",
            [],
        ),
        (
            "<div style='cursor: pointer'>Invoice <button>Pay</button></div><script>on('div')</script>",
            ["Invoice Pay", "Pay"],
        ),
        (
            "<style>.row, .pin { cursor: pointer }</style><p class=row><i class=avatar></i>Ann <i class=pin></i></p>",
            ["Ann", "the pin button"],
        ),
        (
            "<p id=host></p><script>host.attachShadow({mode: 'open'}).innerHTML = '<b>Inside</b> out';"
            "host.shadowRoot.firstChild.onclick = () => {}</script>",
            ["Inside"],
        ),
    ],
    ids="listeners hover list svg tree nested wrappers containers row delegated shadow".split(),
)
def test_what_counts_as_a_control(visit, markup, expected):
    assert names(visit(ICONS + markup)) == expected


def test_a_row_and_its_icons_are_clicked_apart(visit):
    driver = visit(f"""{ICONS}<div id=row style="cursor: pointer; width: 300px; position: relative">Lunch plans
        <i class=star style="position: absolute; left: 142px"></i><i class=trash style="float: right"></i></div>
        <script>on('#row, i')</script>""")
    assert names(driver) == ["Lunch plans", "the star button", "the trash button"]
    assert driver.say("click star").reply == "Clicked the star button"
    driver.say("click lunch plans")
    if driver.say("click trash").confirm:
        driver.say("yes")
    assert driver.evaluate("log") == ["star", "row", "trash"]


def test_an_icon_is_found_by_its_picture(visit):
    driver = visit(f"""{ICONS}<i id=a style="background: url(art/printer.png?v=2)"></i>
        <i id=b style="mask-image: url(art/calendar.svg)"></i><script>on('i')</script>""")
    assert [control.node.picture for control in driver.page().controls] == ["printer.png", "calendar.svg"]
    driver.say("click the calendar icon")
    assert driver.evaluate("log") == ["b"]


def test_listeners_in_a_frame(visit):
    driver = visit("<iframe srcdoc='<p id=a>Framed<p>Plain<script>a.onclick = () => {}</script>'></iframe>")
    assert names(driver) == ["Framed"]


def test_listeners_that_come_later(visit):
    driver = visit(f"{ICONS}<p id=late>Late</p>")
    assert names(driver) == []
    driver.evaluate("late.insertAdjacentHTML('afterend', '<p>Added</p>'); on('p')")
    assert names(driver) == ["Late", "Added"]


def test_a_large_page_is_asked_about_what_is_in_view(visit):
    driver = visit(f"{ICONS}<p>First</p>{'<div>Filler</div>' * 2500}<p>Last</p><script>on('p')</script>")
    assert names(driver) == ["First"]
    driver.say("scroll to the bottom")
    assert names(driver) == ["First", "Last"]


def test_a_slider_without_aria(visit):
    driver = visit(SLIDER)
    (slider,) = driver.page().controls
    assert (slider.role, slider.value, slider.is_bare_slider) == ("slider", "3", True)
    driver.evaluate("knob.focus()")
    driver.say("press right arrow")
    assert driver.page().control(slider.id).value == "4"
