"""Commands in real Chromium, with the extension and the server."""

import asyncio
import socket

import pytest

LOG = "<script>log = []; for (const type of ['click', 'input', 'change']) addEventListener(type, e => log.push([type, e.isTrusted]), true)</script>"  # noqa: E501


def test_clicks_and_typing_are_trusted_and_read_back(visit):
    driver = visit(f"{LOG}<button>Go</button><label>Town <input id=t value=Old oninput='value = value.toUpperCase()'>")
    driver.say("click go")
    assert driver.say("set town to Maple Falls").reply == "Town: MAPLE FALLS"
    assert driver.evaluate("log") == [["click", True], ["input", True], ["change", False]]


def test_a_refused_value_is_reported(visit):
    driver = visit(
        "<label>Age <input oninput=\"value = ''\"></label><label><input type=checkbox onclick='return false'>Agree"
    )
    assert "did not take" in driver.say("set age to 40").reply
    assert "would not change" in driver.say("check agree").reply


@pytest.mark.parametrize(
    "field",
    [
        "<input id=f aria-label=Note value='Dear Sam'>",
        "<textarea id=f aria-label=Note>Dear Sam</textarea>",
        "<div id=f contenteditable aria-label=Note>Dear <b>Sam</b></div>",
    ],
)
@pytest.mark.parametrize("verb", ["focus", "click"])
def test_typing_adds_to_what_is_there(visit, field, verb):
    driver = visit(f"<style>#f {{ width: 70px; white-space: nowrap }}</style>{field}")
    driver.say(f"{verb} note")
    driver.say("type hello")
    assert driver.evaluate("f.value ?? f.textContent").replace("\xa0", " ") == "Dear Sam hello"


def test_select_and_styled_checkbox(visit):
    driver = visit(
        f"{LOG}<label>Month <select id=m><option>May<option value=6>June</select></label>"
        "<input id=c type=checkbox style='display: none'><label for=c>Gift wrap</label>"
    )
    assert "May; June" in driver.say("click month").reply
    driver.say("june")
    assert driver.say("check gift wrap").reply == "Gift wrap: checked"
    assert driver.evaluate("[m.value, c.checked, log[1][0]]") == ["6", True, "change"]


def test_links_history_and_new_tabs(visit, publish):
    second = publish("<title>Second</title><button>Hello</button>")
    driver = visit(f"<title>First</title><a href={second}>Next</a> <a href={second} target=_blank>Terms</a>")
    assert "no page to go back" in driver.say("go back").reply
    assert driver.say("click next").reply == "Clicked Next. Now on Second"
    assert driver.say("go back").reply.endswith("First")
    assert driver.say("go forward").reply.endswith("Second")
    driver.say("go back")
    assert driver.say("click terms").reply.endswith("Second")
    assert driver.say("click hello").reply == "Clicked Hello"
    assert driver.say("go back").reply.endswith("First")


def test_scrolling_and_targets_out_of_sight(visit):
    driver = visit("<a href=#a>Near</a><div style='height: 3000px'></div><button onclick='hit = 1'>Far</button>")
    assert "Cannot scroll up" in driver.say("scroll up").reply
    assert len(driver.say("show numbers").choices) == 1
    driver.say("scroll down")
    assert 0.5 < driver.evaluate("scrollY / innerHeight") < 1
    driver.say("click far")
    assert driver.evaluate("hit") == 1


def test_scrolling_finds_an_inner_pane(visit):
    driver = visit("<main id=m style='position: fixed; inset: 0; overflow: auto'><p style='height: 4000px'>Long")
    driver.say("go to the bottom")
    assert driver.evaluate("m.scrollTop") > 3000


def test_a_covered_control_is_neither_numbered_nor_clicked(visit):
    driver = visit(
        f"{LOG}<button>Offers</button>"
        "<div style='position: fixed; inset: 0; background: #eee; z-index: 2147483647'><button id=r>Reject</button>"
    )
    assert driver.say("show numbers").choices == ["#r"]
    result = driver.say("click offers")
    assert "covering" in result.reply and not result.steps
    assert driver.evaluate("log") == []


def test_closed_shadow_roots(visit):
    driver = visit("""<div id=h><span slot=s>Save</span></div><script>
        const outer = h.attachShadow({mode: 'closed'}); outer.innerHTML = '<p><slot name=s></slot></p>';
        outer.firstChild.attachShadow({mode: 'closed'}).innerHTML = '<button onclick="hit = 1"><slot></slot></button>';
    </script>""")
    assert driver.say("click save").steps[0].selector == "#h >>> :host > p >>> :host > button"
    assert driver.evaluate("hit") == 1


def test_the_pages_alerts_are_answered_by_voice(visit):
    driver = visit("<button onclick=\"answer = confirm('Leave now?')\">Leave</button>")
    for words, answer in (("cancel", False), ("ok", True)):
        assert "Leave now?" in driver.say("click leave").reply
        assert "Say OK or cancel" in driver.say("scroll down").reply
        driver.say(words)
        assert driver.evaluate("answer") is answer


def test_a_restricted_page_is_explained_and_can_be_left(visit):
    driver = visit("<title>Home</title>")
    driver.run(driver.browser.go_to("chrome://version"))
    driver.run(driver.session.link.look("settled"))
    assert "does not let Sayward" in driver.say("show numbers").reply
    assert driver.say("go back").reply.endswith("Home")


def test_the_overlay_moves_nothing_and_survives_a_strict_policy(visit, tmp_path):
    driver = visit(
        """<meta http-equiv=Content-Security-Policy content="default-src 'none'; require-trusted-types-for 'script'">"""
        "<a href=#a>&lt;img src=x&gt;</a> <button>Two</button>"
    )
    layout = "JSON.stringify([document.body.outerHTML, ...[...document.body.children, document.documentElement].map(e => e.getBoundingClientRect())])"  # noqa: E501
    before = driver.evaluate(layout)
    driver.screenshot(tmp_path / "before.png")
    driver.say("show numbers")
    driver.wait(0.3)
    driver.screenshot(tmp_path / "after.png")
    assert driver.evaluate(layout) == before
    assert (tmp_path / "before.png").read_bytes() != (tmp_path / "after.png").read_bytes()


def test_stop_drops_commands_that_are_waiting(visit):
    driver = visit(
        "<button onclick='setInterval(() => document.title++, 20)'>Start</button><input aria-label=Town id=t>"
    )

    async def talk():
        first = asyncio.create_task(driver.session.respond("click start"))
        await asyncio.sleep(0.2)
        second = asyncio.create_task(driver.session.respond("set town to York"))
        await asyncio.sleep(0.1)
        await asyncio.gather(first, second, driver.session.respond("stop"))

    driver.run(talk())
    assert driver.evaluate("t.value") == ""


def test_sleep_waits_for_what_was_said_before_it(visit):
    driver = visit("<button>Start</button><input aria-label=Town id=t>")

    async def talk():
        await asyncio.gather(*map(driver.session.respond, ("click start", "set town to York", "go to sleep")))

    driver.run(talk())
    assert driver.say("wake up").reply == "Awake"
    assert driver.evaluate("t.value") == "York"


def test_a_stopped_service_worker_comes_back(visit):
    driver = visit("<button onclick='hits = (window.hits ?? 0) + 1'>Go</button>")
    targets = driver.run(driver.browser.call("Target.getTargets"))["targetInfos"]
    [worker] = [t for t in targets if t["url"].endswith("worker/main.js")]
    driver.run(driver.browser.call("Target.closeTarget", targetId=worker["targetId"]))
    driver.wait(0.5)
    driver.say("click go")
    assert driver.evaluate("hits") == 1


def test_a_click_never_lands_on_what_appears_under_the_pointer(visit):
    driver = visit(
        "<button onmouseover=\"x.style = 'position: fixed; inset: 0; width: 100%'\">Keep</button>"
        "<button id=x style='display: none' onclick='hit = 1'>Subscribe</button>"
    )
    assert "covering" in driver.say("click keep").reply
    assert driver.evaluate("window.hit") is None


def test_a_control_that_moves_is_aimed_at_again(visit):
    driver = visit("<button onmouseover=\"style.marginTop = '200px'\" onclick='hit = 1'>Keep</button>")
    assert driver.say("click keep").reply == "Clicked Keep"
    assert driver.evaluate("hit") == 1


def test_a_card_is_clicked_beside_the_button_that_it_holds(visit):
    driver = visit(
        "<div role=button aria-label=Card style='display: inline-block' onclick='hit = event.target.localName'>"
        "<button style='margin: 20px'>Like</button></div>"
    )
    driver.say("click card")
    assert driver.evaluate("hit") == "div"


@pytest.mark.parametrize(("place", "typed"), [("", ""), ("position: absolute; left: 8px", "York")])
def test_text_follows_a_stolen_focus_only_to_a_twin(visit, place, typed):
    driver = visit(
        f"<input aria-label=Town onfocus='setTimeout(() => o.focus())'><input aria-label=Notes id=o style='{place}'>"
        "<script>addEventListener('select', () => o.focus(), true)</script>"
    )
    driver.say("set town to York")
    assert driver.evaluate("o.value") in ("", typed)


def test_a_step_that_an_alert_cuts_short_is_not_claimed(visit):
    driver = visit("<label>Town <input onfocus='onfocus = null; alert(1)'></label>")
    result = driver.say("set town to York")
    driver.say("ok")
    assert result.reply.startswith("Interrupted") and not result.steps
    assert driver.say("set town to York").reply == "Town: York"


def test_nothing_behind_a_modal_dialog_is_changed(visit):
    driver = visit(
        "<label>Month <select id=m><option>May<option>June</select></label>"
        "<dialog id=d><label>Town <input></label></dialog><script>d.showModal()</script>"
    )
    assert "covering" in driver.say("select June from month").reply
    assert driver.evaluate("m.value") == "May"
    assert driver.say("set town to York").reply == "Town: York"


def test_a_control_is_brought_out_from_under_a_tall_header(visit):
    driver = visit(
        "<style>html { scroll-behavior: smooth } p { height: 2000px }</style>"
        "<div style='position: fixed; inset: 0 0 40%'></div><p></p><button>Far</button><p></p>"
    )
    assert driver.say("click far").reply == "Clicked Far"


def test_refusals_are_seen_through_a_new_address_and_a_similar_value(visit):
    driver = visit(
        "<label>Quantity <input value=15 oninput='value = 15'></label>"
        "<label><input type=checkbox onclick=\"history.pushState(0, '', '?a'); return false\">Agree</label>"
    )
    assert "did not take" in driver.say("set quantity to 5").reply
    assert "would not change" in driver.say("check agree").reply


def test_a_link_that_fails_to_open_is_reported(visit):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        driver = visit(f"<a href=http://127.0.0.1:{unheard.getsockname()[1]}/>News</a>")
        assert "did not open" in driver.say("click news").reply


def test_an_old_notice_is_repeated_only_after_another_try_at_a_form(visit):
    driver = visit("<p role=alert>Too short</p><input aria-label=Town><a href=#a>News</a><button>Check</button>")
    assert driver.say("click news").reply == "Clicked News"
    assert "Too short" in driver.say("click check").reply


def test_a_field_masked_by_its_style_is_secret(visit):
    driver = visit("<input aria-label=Word value=hunter style='-webkit-text-security: disc'>")
    assert [control.value for control in driver.page().controls] == ["••••••"]


def test_a_load_that_never_ends_is_reported_and_waited_for_once(visit):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        driver = visit(f"<a href=http://127.0.0.1:{silent.getsockname()[1]}/>News</a><button>Menu</button>")
        assert driver.say("click news").reply == "Clicked News. The page is still loading."
        # Short of the ten seconds that a load is given.
        driver.run(asyncio.wait_for(driver.session.respond("click menu"), 9))


def test_a_script_that_redirects_is_followed_without_a_stall(visit, publish):
    end = publish("<title>End</title>")
    middle = publish(f"<script>setTimeout(() => location = '{end}', 50)</script>")
    driver = visit(f"<a href={middle}>Next</a>")
    # Short of the eight seconds that a call into a page is given.
    outcome = driver.run(asyncio.wait_for(driver.session.respond("click next"), 7))
    assert outcome.decision.reply == "Clicked Next. Now on End"


def test_the_question_about_leaving_a_page_is_put_into_words(visit, publish):
    driver = visit(f"<a href={publish('')}>Next</a><script>onbeforeunload = e => e.preventDefault()</script>")
    reply = driver.say("click next").reply
    driver.say("ok")
    assert "Leave this page?" in reply
