"""Cases that other voice and keyboard tools get wrong, in real Chromium."""

import numpy as np
import pytest

from benchmarks.driver import driving
from benchmarks.page_cost import large_page
from benchmarks.voices import silence, speak
from sayward.browser.find import find_browser
from sayward.live.launch import Launch
from sayward.page.page import Page
from sayward.speech.audio import RATE
from tests.support.live import listening, target_of

# Enough elements that the extension no longer reads each one on every look.
LARGE = 3000


def numbered(driver):
    outcome = driver.run(driver.session.respond("show numbers"))
    return [mention.name for mention in outcome.decision.dialogue.numbered]


def test_a_huge_page_has_numbers_only_on_what_is_in_view(visit):
    driver = visit(large_page(50_000))
    assert len(driver.page().tree.nodes) > 50_000
    assert numbered(driver) == [f"Topic {n}" for n in range(40)]
    driver.say("go to bottom")
    names = numbered(driver)
    assert names[-1] == "Read story 4999" and len(names) < 10


def test_numbers_follow_a_huge_page_whose_rows_have_all_moved(visit):
    bar = "<div style='height: 99px'><a href=#cart style='position: fixed; top: 20px; right: 0'>Cart</a></div>"
    driver = visit(bar + large_page(16_000))
    driver.evaluate("document.body.insertAdjacentHTML('afterbegin', '<div style=height:5000px></div>')")
    driver.evaluate("ticker.remove()")
    for top, look in ((9000, "noticed"), (12_000, "noticed"), (15_000, "now")):
        driver.evaluate(f"scrollTo(0, {top}); new Promise(requestAnimationFrame)")
        driver.run(driver.session.link.look(look))
        in_view = driver.evaluate("""[...document.links].filter((link) => {
            const { top, bottom } = link.getBoundingClientRect();
            return bottom > 1 && top < innerHeight - 1 }).map((link) => link.textContent)""")
        assert in_view[0] == "Cart" and in_view[1:] and numbered(driver) == in_view


def test_fields_out_of_sight_keep_their_captions_when_a_huge_page_moves(visit):
    cells = [f"<p style='top: {40 * n}px'>{name}</p>" for n, name in enumerate(["Town", "County", "Street"])]
    cells += [f"<input style='top: {40 * n}px; left: 110px'>" for n in range(3)]
    driver = visit(f"""{large_page(16_000)}<style>#form * {{ position: absolute; margin: 0; width: 100px }}</style>
        <div id=form style='position: relative; height: 200px'>{"".join(cells)}</div>""")
    driver.evaluate("rows.insertAdjacentHTML('afterbegin', '<div style=height:40px></div>')")
    page = driver.run(driver.session.link.look("noticed")).scene.page
    assert [control.label for control in page.controls[-3:]] == ["Town", "County", "Street"]


def test_a_node_reused_after_numbering_is_never_clicked(visit):
    driver = visit(f"<button>View</button><button id=b onclick='clicked = true'>Edit</button>{large_page(LARGE)}")
    assert numbered(driver)[1] == "Edit"
    driver.evaluate("b.firstChild.data = 'Delete'")
    assert "changed" in driver.say("click two").reply
    assert not driver.evaluate("window.clicked")


def test_closed_details_are_not_numbered_until_opened(visit):
    driver = visit("<details><summary>Caches</summary><a href=#clear>Clear all</a></details>")
    assert numbered(driver) == ["Caches"]
    driver.say("click caches")
    assert numbered(driver) == ["Caches", "Clear all"]


def test_a_list_that_grows_at_its_end_is_seen_to_have_grown(visit):
    driver = visit("""<main id=list></main><p id=end>End</p><script>
        const add = () => list.insertAdjacentHTML('beforeend',
            `<article style='height: 300px'><a href=#>Story ${list.children.length + 1}</a></article>`);
        const addTen = () => Array.from({length: 10}, add);
        addTen();
        new IntersectionObserver(([seen]) => seen.isIntersecting && addTen()).observe(end);
    </script><style>html { overflow-anchor: none }</style>""")
    driver.say("go to bottom")
    assert len(driver.session.link.latest.scene.page.controls) == 20
    assert "Story 10" in numbered(driver)


def test_a_large_page_kept_by_changes_is_the_page_read_afresh(visit):
    driver = visit(f"""{large_page(LARGE)}<style>#switch.on ~ #veiled {{ visibility: hidden }}</style>
        <p id=switch></p><a id=veiled href=#>Veiled</a><div id=host></div><input id=far><p id=note>Old</p>
        <div id=folded hidden><p><a href=#>Folded</a></div><div id=card><p><b>Card</b></div>
        <script>host.attachShadow({{mode: 'open'}}).innerHTML = '<button>In</button>'</script>""")
    for change in (
        "note.firstChild.data = 'New'",
        "document.getElementById('switch').className = 'on'",
        "host.shadowRoot.firstChild.textContent = 'Out'",
        "far.value = 'set by a script'",
        "card.style.cursor = 'pointer'",
        "document.styleSheets[0].insertRule('#folded { display: block }')",
        "rows.firstChild.remove(); rows.append(rows.firstChild)",
        "scrollTo(0, 5000)",
    ):
        driver.evaluate(change)
        kept = driver.page()
        # A changed attribute on the root has every element read again.
        driver.evaluate("document.documentElement.toggleAttribute('data-again')")
        assert kept.tree == driver.page().tree, change
        assert [vars(c) for c in kept.controls] == [vars(c) for c in Page(kept.tree).controls], change


def tab_titles(driver):
    targets = driver.run(driver.browser.call("Target.getTargets"))["targetInfos"]
    return sorted(target["title"] for target in targets if target["type"] == "page")


def test_a_button_deep_in_open_shadow_roots_is_pressed_once(visit):
    driver = visit("""<div id=h></div><script>hits = 0;
        h.attachShadow({mode: 'open'}).innerHTML = '<p></p>';
        h.shadowRoot.firstChild.attachShadow({mode: 'open'}).innerHTML = '<button onclick="hits++">Save</button>';
    </script>""")
    driver.say("click save")
    assert driver.evaluate("hits") == 1


@pytest.mark.parametrize("raised", ["", "banner.popover = 'manual'; banner.showPopover()"])
def test_numbers_are_drawn_over_a_banner_that_comes_late(visit, raised):
    driver = visit("<a href=#a style='position: absolute; top: 100px; left: 100px'>Offers</a>")
    assert numbered(driver) == ["Offers"]
    driver.say("hide numbers")
    driver.evaluate(f"""document.documentElement.insertAdjacentHTML('beforeend', `<div id=banner style='position: fixed;
        inset: 0; margin: 0; width: 100%; height: 300px; background: white; z-index: 2147483647'>
        <button style='margin: 100px'>Reject</button></div>`); {raised}""")

    corner = {"x": 0, "y": 50, "width": 300, "height": 150, "scale": 1}

    def picture():
        return driver.devtools("Page.captureScreenshot", clip=corner)["data"]

    bare = picture()
    assert numbered(driver) == ["Reject"]
    driver.wait_until(lambda: picture() != bare, 5)


def test_a_page_that_keeps_its_own_state_receives_the_value(visit):
    driver = visit("""<label>Login <input oninput="state = value"></label><button onclick="sent = state">Next</button>
        <script>state = ''</script>""")
    driver.say("set login to maple")
    driver.say("click next")
    assert driver.evaluate("sent") == "maple"


def test_a_mask_that_regroups_digits_gets_them_in_order(visit):
    driver = visit(r"""<label>Card number <input id=c pattern="(\d{4} ){3}\d{4}" maxlength=19
        oninput="value = value.replace(/\D/g, '').replace(/(\d{4})(?=\d)/g, '$1 ')"></label>""")
    driver.say("set card number to 4012888888881881")
    assert driver.evaluate("[c.value, c.validity.valid]") == ["4012 8888 8888 1881", True]


def test_edits_to_a_text_area_are_announced(visit):
    driver = visit("<textarea aria-label=Note></textarea>")
    driver.say("focus note")
    assert driver.say("type good morning").reply == "Typed “good morning”"
    assert driver.say("delete last word").reply == "Deleted “morning”"


def test_a_link_opens_one_new_tab_which_tap_then_closes(visit, publish):
    terms = publish("<title>Terms</title><button onclick='document.title = `Agreed`'>Agree</button>")
    driver = visit(f"<title>Home</title><a href={terms} target=_blank>Terms</a><form><input type=search name=q></form>")
    assert driver.evaluate("window.open() === null"), "The pop-up blocker is off."
    driver.say("click terms")
    assert tab_titles(driver) == ["Home", "Terms"]
    driver.say("click agree")
    assert driver.page().view.title == "Agreed"
    driver.say("close tap")
    driver.wait_until(lambda: tab_titles(driver) == ["Home"], 5)
    driver.say("search for tap")
    assert driver.evaluate("location.search") == "?q=tap"


def test_a_restricted_page_can_be_left_for_the_next_tab(visit):
    driver = visit("<title>Home</title>")
    target = driver.run(driver.browser.call("Target.createTarget", url="chrome://version"))["targetId"]
    driver.wait_until(lambda: driver.session.link.restricted, 10)
    refusal, arrival = driver.say("show numbers").reply, driver.say("next tab").reply
    driver.run(driver.browser.call("Target.closeTarget", targetId=target))
    assert "does not let Sayward" in refusal and arrival.endswith("Home")


def test_other_words_press_nothing(visit):
    driver = visit(
        "<p onclick='hits++'><button>Teeth</button><button>Nose</button><button>Hair</button><script>hits = 0</script>"
    )
    for words in ("Click cheek", "We could go there tomorrow", "Who knows"):
        driver.say(speak(words))
    assert driver.evaluate("hits") == 0
    driver.say(speak("Click teeth"))
    assert driver.evaluate("hits") == 1


def test_a_minute_of_noise_presses_and_types_nothing(visit):
    driver = visit("<textarea id=t aria-label=Note></textarea><button onclick='hit = 1'>Delete</button>")
    driver.say("focus note")
    random, time = np.random.default_rng(0), np.arange(20 * RATE) / RATE
    fan = np.convolve(random.normal(0, 0.3, len(time)), np.ones(20) / 20, "same") + 0.05 * np.sin(
        2 * np.pi * 110 * time
    )
    # Synthetic coughs: every two seconds, a burst of breath and voice that dies away.
    coughs = np.exp(-14 * (time % 2)) * (random.normal(0, 0.25, len(time)) + 0.3 * (time * 170 % 1 - 0.5))
    with listening(driver) as play:
        play(np.concatenate([silence(20), fan, coughs, silence(2), speak("Type hello"), silence(2)]))
        # Utterances are taken in order, so the noise is done with once these words arrive.
        driver.wait_until(lambda: driver.evaluate("t.value"))
    assert driver.evaluate("[t.value.toLowerCase().replace('.', ''), window.hit]") == ["hello", None]


LONG = "<p style='height: 9000px'>Long"


def scrolls_once(driver):
    driver.say("scroll down")
    return 0.5 < driver.evaluate("scrollY / innerHeight") < 1


def test_a_stopped_service_worker_scrolls_once(visit):
    driver = visit(LONG)
    driver.run(driver.browser.call("Target.closeTarget", targetId=target_of(driver, "worker/main.js")))
    driver.wait(0.5)
    assert scrolls_once(driver)


def test_a_browser_restarted_in_another_locale_scrolls_and_takes_dates(engine, publish, tmp_path, monkeypatch):
    page = publish(f"<label>Start <input id=d type=date></label>{LONG}")
    for locale in ("en-US", "de-DE"):
        # Linux takes the browser's language from the environment.
        monkeypatch.setenv("LANGUAGE", locale.replace("-", "_"))
        flags = [f"--lang={locale}", f"--accept-lang={locale}"]
        with driving(
            Launch(find_browser(), page, tmp_path, True, microphone=False, browser_flags=flags), engine
        ) as driver:
            assert driver.evaluate("navigator.language") == locale
            assert scrolls_once(driver)
            driver.say("set start to March fourth twenty twenty five")
            assert driver.evaluate("d.value") == "2025-03-04"
