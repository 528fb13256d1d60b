"""Frames from another origin, in real Chromium."""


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
