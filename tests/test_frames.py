"""Frames from another origin, in real Chromium."""

import pytest


def elsewhere(url):
    return url.replace("127.0.0.1", "localhost")


def test_numbers_and_fields_span_frames(visit, publish):
    inner = elsewhere(publish("<label>Email <input id=e type=email></label>"))
    driver = visit(
        f"<a id=top href=#a>Home</a><iframe id=f src={inner} style='margin: 90px; border: 9px solid'></iframe>"
    )
    assert driver.say("show numbers").choices == ["#top", "#f >>> #e"]
    driver.say("two")
    assert driver.page().focused.name == "Email"
    assert driver.say("ann at example dot org").reply == "Email: ann@example.org"


def test_a_nested_frame_out_of_sight_is_not_numbered_but_can_be_clicked(visit, publish):
    deepest = publish('<button onclick="top.hits++">Deep</button>' + "<button>Other</button>" * 19)
    middle = elsewhere(publish(f"<p>Text</p><iframe src={deepest}></iframe>"))
    driver = visit(
        "<script>hits = 0</script><a href=#a>One</a> <a href=#b>Two</a>"
        f"<iframe src={middle} height=300 style='display: block; margin-top: 3000px'></iframe>"
    )
    assert len(driver.say("show numbers").choices) == 2
    driver.say("click deep")
    assert driver.evaluate("hits") == 1


def test_an_editor_in_a_frame_with_no_address(visit):
    driver = visit("<iframe id=f srcdoc='<body contenteditable aria-label=Message></body>'></iframe>")
    driver.say("focus message")
    driver.say("Check emails later.")
    assert driver.evaluate("f.contentDocument.body.textContent") == "Check emails later."


@pytest.mark.parametrize("place", [str, elsewhere], ids=["same origin", "cross origin"])
def test_frames_in_shadow_roots(visit, publish, place):
    # One address for both, so that only the element tells them apart.
    inner = place(publish("<button onclick='this.textContent = window.name'>Which</button>"))
    frames = f"<iframe id=f name=first src={inner}></iframe><iframe id=g name=second src={inner}></iframe>"
    driver = visit(f"""<div id=host><template shadowrootmode=closed>{frames}</template></div>
        <iframe id=light src={place(publish("<label>Email <input id=e type=email></label>"))}></iframe>""")
    holders = [choice.rpartition(" >>> ")[0] for choice in driver.say("show numbers").choices]
    assert holders == ["#host >>> #f", "#host >>> #g", "#light"]
    driver.say("two")
    driver.say("set email to ann at example dot org")
    assert [c.value or c.name for c in driver.page().controls] == ["Which", "second", "ann@example.org"]


def test_frames_that_come_go_and_move_on(visit, publish):
    one, two, three = (publish(f"<button>{name}</button>") for name in ("One", "Two", "Three"))
    driver = visit(f"<iframe id=f src={one}></iframe><iframe id=g sandbox src={two}></iframe>")

    def names_after(script):
        driver.evaluate(f"new Promise(loaded => {{ {script}; f.onload = loaded }}).then(() => 0)")
        return [control.name for control in driver.page().controls]

    assert [control.name for control in driver.page().controls] == ["One", "Two"]
    assert names_after(f"f.src = '{elsewhere(three)}'") == ["Three", "Two"]
    assert names_after(f"f.remove(); g.insertAdjacentHTML('afterend', '<iframe id=f src={one}>')") == ["Two", "One"]


def test_frames_within_frames_in_shadow_roots(visit, publish):
    inner = [publish(f"<iframe src={publish(f'<button>{name}</button>')}></iframe>") for name in ("One", "Two")]
    frames = "".join(f"<iframe src={elsewhere(url)}></iframe>" for url in inner)
    driver = visit(f"<div><template shadowrootmode=open>{frames}</template></div>")
    assert [control.name for control in driver.page().controls] == ["One", "Two"]
